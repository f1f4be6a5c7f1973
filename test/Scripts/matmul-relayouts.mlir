// Relayout ops around a matmul become its packing or staging, and its epilogue.

// DEFINE: %{fused} = --implicit-check-not=rota.gather --implicit-check-not=rota.scatter \
// DEFINE:   --implicit-check-not=linalg.matmul --implicit-check-not=linalg.transpose --implicit-check-not=linalg.add
// RUN: rota apply %s -t x86-64-v3 -D kc=16 -D nc=16 -D mc=12 | FileCheck %s --check-prefixes=CHECK,CPU %{fused}
// RUN: rota apply %s -t sm_80 -s gpu/matmul | FileCheck %s --check-prefixes=CHECK,GPU %{fused}

// Small blocks give every loop several iterations, and the larger results are streamed.
// The runs above have verified each step.
// RUN: env -u ROTA_VERIFY_EACH %python -m against_numpy %s %t.so -D kc=16 -D nc=16 -D mc=12 -D mb=24 -D grain=1000 -D stream_above=4096
// RUN: %if cuda %{ env -u ROTA_VERIFY_EACH %{use-simulator} %python -m against_numpy %s %t.gpu.so -t sm_80 %}
// RUN: rota-opt %S/Inputs/timed-matmuls.mlir -o /dev/null

// CHECK-LABEL: func @operands
// CHECK-NOT: tensor.empty() : tensor<{{70x40|40x36|2800|1440}}xf32>
// CPU-DAG: bufferization.alloc_tensor({{.*}}) : tensor<{{.*}}x14xf32>
// CPU-DAG: bufferization.alloc_tensor() : tensor<1x14x16xf32>
// GPU: rota.collective {{.*}} -> (tensor<64x36xf32>)
// CHECK: vector.transfer_read
// NUMPY: lambda a, b, c: a.T @ np.concatenate([b.reshape(17, 36), c[::2, 1:37]])
func.func @operands(%a: tensor<40x70xf32>, %b: tensor<17x4x9xf32>, %c: tensor<46x38xf32>) -> tensor<70x36xf32> {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<70x40xf32>
  %left = linalg.transpose ins(%a : tensor<40x70xf32>) outs(%e : tensor<70x40xf32>) permutation = [1, 0]
  %top = tensor.collapse_shape %b [[0], [1, 2]] : tensor<17x4x9xf32> into tensor<17x36xf32>
  %bottom = tensor.extract_slice %c[0, 1] [23, 36] [2, 1] : tensor<46x38xf32> to tensor<23x36xf32>
  %right = tensor.concat dim(0) %top, %bottom : (tensor<17x36xf32>, tensor<23x36xf32>) -> tensor<40x36xf32>
  %empty = tensor.empty() : tensor<70x36xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%empty : tensor<70x36xf32>) -> tensor<70x36xf32>
  %d = linalg.matmul ins(%left, %right : tensor<70x40xf32>, tensor<40x36xf32>) outs(%fill : tensor<70x36xf32>) -> tensor<70x36xf32>
  return %d : tensor<70x36xf32>
}

// Neither the start nor the product has a tensor of its own.
// CHECK-LABEL: func @start_and_result
// CHECK-NOT: tensor.empty() : tensor<{{20x24|480}}xf32>
// CHECK: rota.update
// CHECK-NOT: tensor.empty() : tensor<{{20x24|480}}xf32>
// NUMPY: lambda a, b, bias: (a @ b + bias).reshape(20, 3, 8).transpose(1, 0, 2)
func.func @start_and_result(%a: tensor<20x9xf32>, %b: tensor<9x24xf32>, %bias: tensor<24xf32>) -> tensor<3x20x8xf32> {
  %empty = tensor.empty() : tensor<20x24xf32>
  %c = linalg.broadcast ins(%bias : tensor<24xf32>) outs(%empty : tensor<20x24xf32>) dimensions = [0]
  %d = linalg.matmul ins(%a, %b : tensor<20x9xf32>, tensor<9x24xf32>) outs(%c : tensor<20x24xf32>) -> tensor<20x24xf32>
  %split = tensor.expand_shape %d [[0], [1, 2]] output_shape [20, 3, 8] : tensor<20x24xf32> into tensor<20x3x8xf32>
  %e = tensor.empty() : tensor<3x20x8xf32>
  %heads = linalg.transpose ins(%split : tensor<20x3x8xf32>) outs(%e : tensor<3x20x8xf32>) permutation = [1, 0, 2]
  return %heads : tensor<3x20x8xf32>
}

// The padding comes first. Then no loop has a tensor to insert into.
// CHECK-LABEL: func @dynamic
// CHECK: rota.update
// CHECK: scf.forall
// CHECK: rota.update
// CHECK-NOT: scf.forall {{.*}} shared_outs
// CHECK: vector.fma
// CPU-NOT: vector.transfer_read %collapsed{{.*}} vector<1xf32>
// CHECK-NOT: scf.forall {{.*}} shared_outs
// CPU: rota.stream
// CHECK: return
// NUMPY: lambda a, b, c, bias: np.pad((a @ np.pad(b, ((0, 0), (1, 0)), constant_values=2).T + c + bias).T, ((1, 2), (3, 0)), constant_values=2)
// SHAPES: (70, 35), (133, 34), (70, 133), (133,)
// SHAPES: (3, 1), (2, 0), (3, 2), (2,)
// SHAPES: (0, 5), (4, 4), (0, 4), (4,)
func.func @dynamic(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>, %bias: tensor<?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %two = arith.constant 2.0 : f32
  %wide = tensor.pad %b low[0, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %two : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  %columns = tensor.dim %wide, %c0 : tensor<?x?xf32>
  %k = tensor.dim %wide, %c1 : tensor<?x?xf32>
  %kn = tensor.empty(%k, %columns) : tensor<?x?xf32>
  %right = linalg.transpose ins(%wide : tensor<?x?xf32>) outs(%kn : tensor<?x?xf32>) permutation = [1, 0]
  %d = linalg.matmul ins(%a, %right : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>

  %m = tensor.dim %d, %c0 : tensor<?x?xf32>
  %n = tensor.dim %d, %c1 : tensor<?x?xf32>
  %mn = tensor.empty(%m, %n) : tensor<?x?xf32>
  %rows = linalg.broadcast ins(%bias : tensor<?xf32>) outs(%mn : tensor<?x?xf32>) dimensions = [0]
  %sum = linalg.add ins(%d, %rows : tensor<?x?xf32>, tensor<?x?xf32>) outs(%mn : tensor<?x?xf32>) -> tensor<?x?xf32>
  %nm = tensor.empty(%n, %m) : tensor<?x?xf32>
  %turned = linalg.transpose ins(%sum : tensor<?x?xf32>) outs(%nm : tensor<?x?xf32>) permutation = [1, 0]
  %padded = tensor.pad %turned low[1, 3] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %two : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  return %padded : tensor<?x?xf32>
}
