// The register tile follows the target, and knobs override it.

// RUN: rota apply %{workloads}/matmul_dynamic.mlir -t x86-64-v3 | FileCheck %s -D#SUMS=12 -DLANES=8
// RUN: rota apply %{workloads}/matmul_dynamic.mlir -t znver4 | FileCheck %s -D#SUMS=24 -DLANES=16
// RUN: rota apply %{workloads}/matmul_dynamic.mlir -t neoverse-v2 | FileCheck %s -D#SUMS=20 -DLANES=4
// RUN: rota apply %{workloads}/matmul_dynamic.mlir -t x86-64-v3 -D mr=4 -D nr=24 | FileCheck %s -D#SUMS=12 -DLANES=8

// CHECK: scf.forall
// CHECK: rota.prefetch
// CHECK: %{{.+}}:[[#SUMS]] = scf.for {{.*}} -> (vector<[[LANES]]xf32>
// CHECK-NOT: {{mask|transfer_write|scf.}}
// CHECK: vector.fma {{.*}} : vector<[[LANES]]xf32>
// CHECK-NOT: {{mask|transfer_write|scf.if}}
// CHECK: scf.yield
// CHECK-NOT: linalg.matmul
// CHECK: mapping = [#rota.threads, #rota.threads]

// The only buffer is one block of B for each thread, whatever the size of the matrices. No tile of C is copied.
// RUN: rota apply %{workloads}/matmul_1024.mlir -t znver3 -s %s | FileCheck %s --check-prefix=BUFFERS --implicit-check-not=memref.alloc --implicit-check-not=memref.copy
// BUFFERS: scf.forall
// BUFFERS-NOT: scf.for {{%}}
// BUFFERS: memref.alloc() {{.*}} : memref<8x512x16xf32>
// BUFFERS: memref.copy {{.*}} to memref<1x16xf32, strided<[16, 1]

// RUN: rota compile %{workloads}/matmul_ragged.mlir -t neoverse-v2 --emit=asm -o - | FileCheck %s --check-prefix=NEON
// NEON-COUNT-20: fmla v{{[0-9]+}}.4s

// RUN: rota check %{workloads}/matmul_64.mlir
// RUN: rota check %{workloads}/matmul_wide.mlir

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.consumed}) {
    transform.include @"cpu/matmul.__transform_main" failures(propagate) (%payload) : (!op) -> ()
    transform.include @"finish.to_buffers" failures(propagate) (%payload) : (!op) -> !op
    transform.yield
  }
}
