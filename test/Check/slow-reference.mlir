// A reference that would take minutes is sampled unasked. The payload adds up
// 2^36 products, which the kernel does with one multiplication an element.

// RUN: %{check-instead} %s | FileCheck %s
// CHECK: ok: @f matches the unscheduled payload in a sample of

func.func @f(%a: tensor<1024x1024xi32>, %b: tensor<65536xi32>) -> tensor<1024x1024xi32> {
  %zeros = arith.constant dense<0> : tensor<1024x1024xi32>
  %sums = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (k)>, affine_map<(i, j, k) -> (i, j)>],
                          iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<1024x1024xi32>, tensor<65536xi32>) outs(%zeros : tensor<1024x1024xi32>) {
  ^bb0(%x: i32, %y: i32, %sum: i32):
    %term = arith.muli %x, %y : i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<1024x1024xi32>
  return %sums : tensor<1024x1024xi32>
}

func.func private @instead(%a: tensor<1024x1024xi32>, %b: tensor<65536xi32>) -> tensor<1024x1024xi32> {
  %zero = arith.constant dense<0> : tensor<i32>
  %reduced = linalg.reduce { arith.addi } ins(%b : tensor<65536xi32>) outs(%zero : tensor<i32>) dimensions = [0]
  %sum = tensor.extract %reduced[] : tensor<i32>
  %factor = tensor.splat %sum : tensor<1024x1024xi32>
  %sums = arith.muli %a, %factor : tensor<1024x1024xi32>
  return %sums : tensor<1024x1024xi32>
}
