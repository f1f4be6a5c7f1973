// A sum of 4096 terms may be reordered in any float type, but lose no term.

// DEFINE: %{type} =
// DEFINE: %{skipping} = sed -e s/TYPE/%{type}/g %s -e s/SKIPPED/
// DEFINE: %{test} = \
// DEFINE:   %{skipping}-1/ | %{check-instead} - | FileCheck %s --check-prefix=REORDERED && \
// DEFINE:   %{skipping}2345/ | not %{check-instead} - 2>&1 | FileCheck %s --check-prefix=DROPPED
// REDEFINE: %{type} = f64
// RUN: %{test}
// REDEFINE: %{type} = f32
// RUN: %{test}
// REDEFINE: %{type} = f16
// RUN: %{test}
// REDEFINE: %{type} = bf16
// RUN: %{test}

// REORDERED:      ok: @f matches the unscheduled payload in all 3 output elements
// REORDERED-NEXT: random inputs: within a relative tolerance of
// REORDERED-NEXT: small integers: exact

// DROPPED: error: mismatch: 'result0' differs from the unscheduled payload

func.func @f(%a: tensor<3x4096xTYPE>, %b: tensor<4096xTYPE>) -> tensor<3xTYPE> {
  %zeros = arith.constant dense<0.0> : tensor<3xTYPE>
  %sums = linalg.matvec ins(%a, %b : tensor<3x4096xTYPE>, tensor<4096xTYPE>) outs(%zeros : tensor<3xTYPE>) -> tensor<3xTYPE>
  return %sums : tensor<3xTYPE>
}

// Visits the terms in steps of 1237, and passes over one of them.
func.func private @instead(%a: tensor<3x4096xTYPE>, %b: tensor<4096xTYPE>) -> tensor<3xTYPE> {
  %skipped = arith.constant SKIPPED : index
  %zeros = arith.constant dense<0.0> : tensor<3xTYPE>
  %sums = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
                          iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x4096xTYPE>) outs(%zeros : tensor<3xTYPE>) {
  ^bb0(%unused: TYPE, %sum: TYPE):
    %i = linalg.index 0 : index
    %visit = linalg.index 1 : index
    %k = affine.apply affine_map<(n) -> ((n * 1237) mod 4096)>(%visit)
    %x = tensor.extract %a[%i, %k] : tensor<3x4096xTYPE>
    %y = tensor.extract %b[%k] : tensor<4096xTYPE>
    %term = arith.mulf %x, %y : TYPE
    %added = arith.addf %sum, %term : TYPE
    %is_skipped = arith.cmpi eq, %k, %skipped : index
    %next = arith.select %is_skipped, %sum, %added : TYPE
    linalg.yield %next : TYPE
  } -> tensor<3xTYPE>
  return %sums : tensor<3xTYPE>
}
