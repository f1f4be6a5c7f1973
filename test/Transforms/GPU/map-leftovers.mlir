// RUN: rota apply %s -t sm_80 | FileCheck %s --implicit-check-not=linalg.
// DEFINE: %{check} = rota check %s -t sm_80 --device=sim --function
// RUN: %if cuda %{ %{check} structured %}
// RUN: %if cuda %{ %{check} in_a_host_loop %}
// RUN: %if cuda %{ %{check} serial %}

// Threads run along the result's rows, and each takes a whole sum.
// CHECK-LABEL: func @structured
// CHECK: scf.forall (%[[N:.+]], %[[M:.+]]) in (9, 40)
// CHECK: scf.for
// CHECK: memref.store %{{.+}}, %arg1[%[[N]], %[[M]]]
// CHECK: mapping = [#rota.threads, #rota.threads]
func.func @structured(%a: memref<40x9x5xf32>, %b: memref<9x40xf32>) {
  linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, n floordiv 2, k)>, affine_map<(m, n, k) -> (n, m)>],
                  iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a : memref<40x9x5xf32>) outs(%b : memref<9x40xf32>) {
  ^bb0(%v: f32, %sum: f32):
    %next = arith.addf %v, %sum : f32
    linalg.yield %next : f32
  }
  return
}

// CHECK-LABEL: func @in_a_host_loop
// CHECK: scf.for
// CHECK: scf.forall (%{{.+}}) in (300)
// CHECK: scf.forall (%{{.+}}) in (300)
func.func @in_a_host_loop(%a: memref<300xf32>, %b: memref<300xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c299 = arith.constant 299 : index
  %c300 = arith.constant 300 : index
  scf.for %k = %c0 to %c3 step %c1 {
    scf.parallel (%i) = (%c0) to (%c300) step (%c1) {
      %mirrored = arith.subi %c299, %i : index
      %v = memref.load %a[%mirrored] : memref<300xf32>
      %w = arith.addf %v, %v : f32
      memref.store %w, %b[%i] : memref<300xf32>
    }
    memref.copy %b, %a : memref<300xf32> to memref<300xf32>
  }
  return
}

// The value passes between the two ops, so they share a kernel.
// CHECK-LABEL: func @serial
// CHECK: scf.forall (%{{.+}}) in (1)
// CHECK-NEXT: scf.for
// CHECK: memref.store
// CHECK-NEXT: mapping = [#rota.threads]
func.func @serial(%a: memref<50xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c50 = arith.constant 50 : index
  %zero = arith.constant 0.0 : f32
  %total = scf.for %i = %c0 to %c50 step %c1 iter_args(%sum = %zero) -> f32 {
    %v = memref.load %a[%i] : memref<50xf32>
    %next = arith.addf %sum, %v : f32
    scf.yield %next : f32
  }
  memref.store %total, %a[%c0] : memref<50xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op {transform.readonly}) {
    transform.rota.map_leftovers %payload : !transform.any_op
    transform.apply_patterns to %payload { transform.apply_patterns.canonicalization } : !transform.any_op
    transform.yield
  }
}
