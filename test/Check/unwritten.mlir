// Results are poisoned first, so a zero that is never written does not pass.

// DEFINE: %{f32} = sed 's/TYPE/f32/g; s/ZERO/0.0/' %s
// DEFINE: %{i8} = sed 's/TYPE/i8/g; s/ZERO/0/' %s
// RUN: %{f32} | not %{check-instead} - 2>&1 | FileCheck %s
// RUN: %{i8} | not %{check-instead} - 2>&1 | FileCheck %s

// CHECK:      error: mismatch: 'result0' differs from the unscheduled payload in 2 of 6 elements
// CHECK-NEXT: [0, 2]: never written, expected 0
// CHECK-NEXT: [1, 2]: never written, expected 0

// What the payload itself leaves undefined is not compared.
// RUN: %{f32} | rota check - -s none --function instead 2>&1 | FileCheck %s --check-prefix=UNDEFINED
// UNDEFINED: warning: the payload leaves 2 elements of 'result0' undefined
// UNDEFINED: ok: @instead matches the unscheduled payload in 4 of its 6 output elements

// A right answer may have the poison's bits.
// RUN: %{i8} | rota check - -s none --function poison 2>&1 | FileCheck %s --check-prefix=POISON --implicit-check-not=warning
// POISON: ok: @poison matches the unscheduled payload in all 2 output elements

func.func @f(%a: tensor<2x2xTYPE>) -> tensor<2x3xTYPE> {
  %zeros = arith.constant dense<ZERO> : tensor<2x3xTYPE>
  %padded = tensor.insert_slice %a into %zeros[0, 0] [2, 2] [1, 1] : tensor<2x2xTYPE> into tensor<2x3xTYPE>
  return %padded : tensor<2x3xTYPE>
}

func.func @instead(%a: tensor<2x2xTYPE>) -> tensor<2x3xTYPE> {
  %empty = tensor.empty() : tensor<2x3xTYPE>
  %padded = tensor.insert_slice %a into %empty[0, 0] [2, 2] [1, 1] : tensor<2x2xTYPE> into tensor<2x3xTYPE>
  return %padded : tensor<2x3xTYPE>
}

func.func @poison() -> tensor<2xi8> {
  %both = arith.constant dense<[0xA5, 0x5A]> : tensor<2xi8>
  return %both : tensor<2xi8>
}
