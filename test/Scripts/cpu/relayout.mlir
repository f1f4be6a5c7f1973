// `cpu/relayout` on small versions of the relayout workloads.

// RUN: sed 's/4000/160/g; s/3996/156/g; s/3998/158/g; s/15625/25/g; s/125/5/g' %{workloads}/relayout_source.mlir > %t.source.mlir
// RUN: sed 's/500/5/g; s/512/17/g; s/1024/512/g; s/64/32/g' %{workloads}/relayout_result.mlir > %t.result.mlir
// RUN: sed 's/4096/67/g' %{workloads}/transpose.mlir > %t.transpose.mlir
// RUN: cat %t.source.mlir %t.result.mlir %t.transpose.mlir > %t.all.mlir

// Each is one loop nest, with no temporary. Interior tiles have no masks.
// RUN: rota apply %t.all.mlir -s %s -t x86-64-v3 -D stream_above=1000000 -o %t.buffers.mlir
// RUN: FileCheck %s --implicit-check-not='{{memref\.(alloc|copy)|linalg\.|rota\.(gather|scatter)}}' < %t.buffers.mlir

// CHECK-LABEL: func @relayout_source
// CHECK: scf.forall
// CHECK: scf.if
// CHECK-COUNT-4: vector.transfer_read %{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true]} : {{.*}} vector<8xf32>
// CHECK-COUNT-4: vector.transfer_write %{{[^ ]+}}, %{{[^ ]+}}] {in_bounds
// CHECK-NEXT: } else {

// CHECK-LABEL: func @relayout_result
// CHECK: scf.forall
// CHECK: arith.addf {{.*}} : vector<8xf32>

// CHECK-LABEL: func @transpose
// CHECK-COUNT-8: vector.transfer_read %{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true]} : {{.*}} vector<8xf32>
// CHECK-COUNT-24: vector.shuffle
// CHECK-COUNT-8: vector.transfer_write %{{[^ ]+}}, %{{[^ ]+}}] {in_bounds

// The two chains reshape, but keep a contiguous run, so their loops neither divide nor take a remainder.
// RUN: FileCheck %s --check-prefix=RUNS < %t.buffers.mlir
// RUNS-NOT: {{floordiv| mod }}
// RUNS: func @relayout_source
// RUNS-NOT: {{arith\.[a-z]*(div|rem)|linearize}}
// RUNS: func @transpose

// A large result is streamed from one strip's buffer, on threads.
// RUN: rota apply %{workloads}/transpose.mlir -s %s -t x86-64-v3 | FileCheck %s --check-prefix=LARGE --implicit-check-not=memref.alloc
// LARGE: scf.forall
// LARGE: rota.streaming if %true
// LARGE: memref.alloc() {{.*}}: memref<{{[0-9]?[0-9][0-9][0-9]}}xf32>
// LARGE: rota.stream %
// LARGE: mapping = [#rota.threads

// RUN: rota compile %t.transpose.mlir -s cpu/relayout -t x86-64-v3 --emit=asm -o - | FileCheck %s --check-prefix=AVX
// AVX: vunpcklps {{.*}}%ymm
// RUN: rota compile %t.all.mlir -s cpu/relayout -t neoverse-v2 --emit=asm -o - | FileCheck %s --check-prefix=NEON
// NEON: fadd v{{[0-9]+}}.4s
// NEON: zip1 v{{[0-9]+}}.4s

// RUN: rota check %t.source.mlir -s cpu/relayout
// RUN: rota check %t.result.mlir -s cpu/relayout -D stream_above=0 -D thread_bytes=1 --threads 2
// RUN: rota check %t.transpose.mlir -s cpu/relayout -D stream_above=0

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.consumed}) {
    transform.include @"cpu/relayout.__transform_main" failures(propagate) (%payload) : (!op) -> ()
    transform.include @"finish.to_buffers" failures(propagate) (%payload) : (!op) -> !op
    transform.yield
  }
}
