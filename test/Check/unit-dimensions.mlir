// Once the offset is fixed, stock canonicalization would have the reference read a row for the column.
// RUN: rota check %s -s none --shape 3x300x300 --sample=always | FileCheck %s
// CHECK: ok: @f matches the unscheduled payload in a sample

func.func @f(%a: tensor<?x300x300xi32>) -> tensor<1x300xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?x300x300xi32>
  %last = arith.subi %n, %c1 : index
  %column = tensor.extract_slice %a[%last, 0, 0] [1, 300, 1] [1, 1, 1] : tensor<?x300x300xi32> to tensor<1x300xi32>
  %empty = tensor.empty() : tensor<1x300xi32>
  %twice = linalg.add ins(%column, %column : tensor<1x300xi32>, tensor<1x300xi32>) outs(%empty : tensor<1x300xi32>) -> tensor<1x300xi32>
  return %twice : tensor<1x300xi32>
}
