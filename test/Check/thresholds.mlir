// A reordered sum may tip a value over the edge between two integers. That is
// no mismatch, but rounding every value another way is one.

// RUN: sed 's/ROUND/math.floor/' %s | %{check-instead} - | FileCheck %s --check-prefix=REORDERED
// RUN: sed 's/ROUND/math.trunc/' %s | not %{check-instead} - 2>&1 | FileCheck %s --check-prefix=WRONG
// REORDERED: ok: @f matches
// WRONG: error: mismatch: 'result0'

!matrix = tensor<256x256xf32>
!rows = tensor<256xf32>
!integers = tensor<256x256xi32>

// Divides each row by the sum of its exponentials, on a fine scale.
func.func private @normalize(%a: !matrix, %sums: !rows) -> !matrix {
  %scale = arith.constant dense<1.0e6> : !matrix
  %empty = tensor.empty() : !matrix
  %divisors = linalg.broadcast ins(%sums : !rows) outs(%empty : !matrix) dimensions = [1]
  %shares = arith.divf %a, %divisors : !matrix
  %scaled = arith.mulf %shares, %scale : !matrix
  return %scaled : !matrix
}

func.func @f(%a: !matrix) -> (!integers, !matrix) {
  %zeros = arith.constant dense<0.0> : !rows
  %terms = math.exp %a : !matrix
  %sums = linalg.reduce { arith.addf } ins(%terms : !matrix) outs(%zeros : !rows) dimensions = [1]
  %scaled = call @normalize(%a, %sums) : (!matrix, !rows) -> !matrix
  %rounded = math.floor %scaled : !matrix
  %integers = arith.fptosi %rounded : !matrix to !integers
  return %integers, %rounded : !integers, !matrix
}

func.func private @instead(%a: !matrix) -> (!integers, !matrix) {
  %zeros = arith.constant dense<0.0> : !rows
  %backwards = tensor.generate {
  ^bb0(%i: index, %j: index):
    %mirrored = affine.apply affine_map<(j) -> (255 - j)>(%j)
    %element = tensor.extract %a[%i, %mirrored] : !matrix
    tensor.yield %element : f32
  } : !matrix
  %terms = math.exp %backwards : !matrix
  %sums = linalg.reduce { arith.addf } ins(%terms : !matrix) outs(%zeros : !rows) dimensions = [1]
  %scaled = call @normalize(%a, %sums) : (!matrix, !rows) -> !matrix
  %rounded = ROUND %scaled : !matrix
  %integers = arith.fptosi %rounded : !matrix to !integers
  return %integers, %rounded : !integers, !matrix
}
