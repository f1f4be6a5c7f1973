// RUN: rota apply %s -s finish | FileCheck %s
// RUN: %python -m against_numpy %s %t.so -s none

// CHECK-LABEL: func @backwards
// CHECK: %[[OFFSET:.*]] = llvm.mul {{.*}} overflow<nsw> :
// CHECK: llvm.getelementptr inbounds %{{.*}}[%[[OFFSET]]]
// NUMPY: lambda x: np.pad(x, (1, 2), constant_values=5)[6:0:-2] * 2
func.func @backwards(%x: tensor<4xf32>) -> tensor<3xf32> {
  %five = arith.constant 5.0 : f32
  %padded = tensor.pad %x low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %five : f32
  } : tensor<4xf32> to tensor<7xf32>
  %slice = tensor.extract_slice %padded[6] [3] [-2] : tensor<7xf32> to tensor<3xf32>
  %empty = tensor.empty() : tensor<3xf32>
  %sum = linalg.add ins(%slice, %slice : tensor<3xf32>, tensor<3xf32>) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  return %sum : tensor<3xf32>
}
