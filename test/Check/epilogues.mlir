// An activation after a long sum of halves does not hide a dropped term.

// DEFINE: %{type} =
// DEFINE: %{skipping} = sed -e s/TYPE/%{type}/g %s -e s/SKIPPED/
// DEFINE: %{test} = \
// DEFINE:   %{skipping}-1/ | %{check-instead} - 2>&1 | FileCheck %s --check-prefix=REORDERED --implicit-check-not=warning && \
// DEFINE:   %{skipping}2345/ | not %{check-instead} - 2>&1 | FileCheck %s --check-prefix=DROPPED
// REDEFINE: %{type} = f16
// RUN: %{test}
// REDEFINE: %{type} = bf16
// RUN: %{test}

// REORDERED: small integers: exact
// DROPPED: error: mismatch: {{.*}} on small integers

// Where no input makes a long sum exact, the check admits to being weak.
// RUN: %{skipping}-1/ | rota check - -s none --function softmax 2>&1 | FileCheck %s --check-prefix=WEAK
// WEAK: warning: the payload's sums are so long for their type {{.*}} the check shows little

!matrix = tensor<32x4096xTYPE>
!vector = tensor<4096xTYPE>
!sums = tensor<32xTYPE>

func.func private @activate(%sums: !sums) -> !sums {
  %scale = arith.constant dense<0.3> : !sums
  %scaled = arith.mulf %sums, %scale : !sums
  %activated = math.tanh %scaled : !sums
  return %activated : !sums
}

func.func @f(%a: !matrix, %b: !vector) -> !sums {
  %zeros = arith.constant dense<0.0> : !sums
  %sums = linalg.matvec ins(%a, %b : !matrix, !vector) outs(%zeros : !sums) -> !sums
  %activated = call @activate(%sums) : (!sums) -> !sums
  return %activated : !sums
}

// Sums backwards, and passes over one term.
func.func private @instead(%a: !matrix, %b: !vector) -> !sums {
  %skipped = arith.constant SKIPPED : index
  %zeros = arith.constant dense<0.0> : !sums
  %sums = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
                          iterator_types = ["parallel", "reduction"]}
      ins(%a : !matrix) outs(%zeros : !sums) {
  ^bb0(%unused: TYPE, %sum: TYPE):
    %i = linalg.index 0 : index
    %visit = linalg.index 1 : index
    %k = affine.apply affine_map<(n) -> (4095 - n)>(%visit)
    %x = tensor.extract %a[%i, %k] : !matrix
    %y = tensor.extract %b[%k] : !vector
    %term = arith.mulf %x, %y : TYPE
    %added = arith.addf %sum, %term : TYPE
    %is_skipped = arith.cmpi eq, %k, %skipped : index
    %next = arith.select %is_skipped, %sum, %added : TYPE
    linalg.yield %next : TYPE
  } -> !sums
  %activated = call @activate(%sums) : (!sums) -> !sums
  return %activated : !sums
}

func.func @softmax(%a: !vector) -> !vector {
  %empty = tensor.empty() : !vector
  %result = linalg.softmax dimension(0) ins(%a : !vector) outs(%empty : !vector) -> !vector
  return %result : !vector
}
