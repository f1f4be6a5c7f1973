// RUN: rota apply %s | FileCheck %s
// RUN: %python -m against_numpy %s %t.so
// RUN: rota check %s --function panels

!op = !transform.any_op
!m = tensor<?x?xf32>
!t = tensor<?x?x?xf32>

// CHECK-LABEL: func @panels
// CHECK: bufferization.alloc_tensor({{.*}}) : tensor<?x?x8xf32>
// CHECK: linalg.fill
// CHECK: scf.for
// CHECK: linalg.copy
// CHECK-COUNT-2: scf.for
// CHECK: linalg.matmul
// NUMPY: lambda a, b, c: a @ b + c
// SHAPES: (13, 9), (9, 21), (13, 21)
// SHAPES: (8, 8), (8, 16), (8, 16)
// SHAPES: (1, 1), (1, 1), (1, 1)
// SHAPES: (5, 0), (0, 3), (5, 3)
// SHAPES: (0, 4), (4, 3), (0, 3)
// SHAPES: (5, 4), (4, 0), (5, 0)
func.func @panels(%a: !m, %b: !m, %c: !m) -> !m {
  %0 = linalg.matmul {panels} ins(%a, %b : !m, !m) outs(%c : !m) -> !m
  return %0 : !m
}

// Both inputs, one transposed. The buffers are allocated outside the loop over blocks.
// CHECK-LABEL: func @blocks
// CHECK-NOT: scf.for
// CHECK: bufferization.alloc_tensor({{.*}}) : tensor<?x5x4xf32>
// CHECK-NOT: scf.for
// CHECK: bufferization.alloc_tensor({{.*}}) : tensor<?x5x8xf32>
// CHECK: linalg.transpose
// CHECK: linalg.copy
// CHECK: linalg.generic
// NUMPY: lambda a, b, c: a @ b + c
// SHAPES: (13, 9), (9, 21), (13, 21)
// SHAPES: (8, 8), (8, 16), (8, 16)
// SHAPES: (1, 1), (1, 1), (1, 1)
// SHAPES: (5, 0), (0, 3), (5, 3)
// SHAPES: (0, 4), (4, 3), (0, 3)
// SHAPES: (5, 4), (4, 0), (5, 0)
func.func @blocks(%a: !m, %b: !m, %c: !m) -> !m {
  %0 = linalg.matmul {blocks} ins(%a, %b : !m, !m) outs(%c : !m) -> !m
  return %0 : !m
}

// Three loops choose the tile, and the layout is not its own inverse.
// CHECK-LABEL: func @batch
// CHECK: bufferization.alloc_tensor({{.*}}) : tensor<?x?x?x4x5x2xf32>
// CHECK: linalg.transpose {{.*}} permutation = [1, 2, 0]
// NUMPY: lambda a, b, c: a @ b + c
// SHAPES: (3, 7, 9), (3, 9, 11), (3, 7, 11)
// SHAPES: (1, 1, 1), (1, 1, 1), (1, 1, 1)
// SHAPES: (2, 3, 0), (2, 0, 5), (2, 3, 5)
func.func @batch(%a: !t, %b: !t, %c: !t) -> !t {
  %0 = linalg.batch_matmul {batch} ins(%a, %b : !t, !t) outs(%c : !t) -> !t
  return %0 : !t
}

// Tiles overlap, and the last is short.
// CHECK-LABEL: func @window
// CHECK: bufferization.alloc_tensor() : tensor<5x8xf32>
// NUMPY: lambda x, w: np.correlate(x, w)
func.func @window(%x: tensor<23xf32>, %w: tensor<5xf32>) -> tensor<19xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<19xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<19xf32>) -> tensor<19xf32>
  %0 = linalg.conv_1d {window} ins(%x, %w : tensor<23xf32>, tensor<5xf32>) outs(%start : tensor<19xf32>) -> tensor<19xf32>
  return %0 : tensor<19xf32>
}

// A loop that never runs may name a slice that does not exist.
// CHECK-LABEL: func @never_read
// CHECK: %[[RUNS:.*]] = arith.cmpi sgt, %arg3, %c0
// CHECK: scf.if %[[RUNS]]
// CHECK: linalg.copy
// CHECK: else
// NUMPY: lambda a, sum, start, n: sum + n * a[start:start + 4].sum()
// INPUTS: rand(9), 1, 2, 3
// INPUTS: rand(9), 1, 2 ** 40, 0
func.func @never_read(%a: tensor<9xf32>, %sum: tensor<f32>, %start: index, %n: index) -> tensor<f32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %i = %c0 to %n step %c1 iter_args(%t = %sum) -> tensor<f32> {
    %part = tensor.extract_slice %a[%start] [4] [1] : tensor<9xf32> to tensor<4xf32>
    %1 = linalg.reduce { arith.addf } ins(%part : tensor<4xf32>) outs(%t : tensor<f32>) dimensions = [0] {never_read}
    scf.yield %1 : tensor<f32>
  }
  return %0 : tensor<f32>
}

// The operand's type hides its sizes, and its elements have no signless zero.
// CHECK-LABEL: func @cast
// CHECK: bufferization.alloc_tensor() : tensor<3x2xui8>
// NUMPY: lambda a, b: a
func.func @cast(%a: tensor<2x3xui8>, %b: tensor<2x3xui8>) -> tensor<2x3xui8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %any = tensor.cast %a : tensor<2x3xui8> to tensor<?x?xui8>
  %0 = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %b) -> tensor<2x3xui8> {
    %1 = linalg.copy {hidden} ins(%any : tensor<?x?xui8>) outs(%t : tensor<2x3xui8>) -> tensor<2x3xui8>
    scf.yield %1 : tensor<2x3xui8>
  }
  return %0 : tensor<2x3xui8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %panels = transform.structured.match attributes {panels} in %payload : (!op) -> !op
    %0:3 = transform.rota.tile %panels [4, 8] : (!op) -> (!op, !op, !op)
    %1:3 = transform.rota.pack_operand %0#0 operand 1 before %0#1 : (!op, !op) -> (!op, !op, !op)

    %blocks = transform.structured.match attributes {blocks} in %payload : (!op) -> !op
    %2:2 = transform.rota.tile %blocks [0, 0, 5] : (!op) -> (!op, !op)
    %3:3 = transform.rota.tile %2#0 [4, 8] : (!op) -> (!op, !op, !op)
    %4:3 = transform.rota.pack_operand %3#0 operand 0 before %3#1 layout [1, 0] : (!op, !op) -> (!op, !op, !op)
    %5:3 = transform.rota.pack_operand %4#0 operand 1 before %3#1 : (!op, !op) -> (!op, !op, !op)

    %batch = transform.structured.match attributes {batch} in %payload : (!op) -> !op
    %6:5 = transform.rota.tile %batch [2, 3, 5, 4] : (!op) -> (!op, !op, !op, !op, !op)
    %7:3 = transform.rota.pack_operand %6#0 operand 1 before %6#1 layout [1, 2, 0] : (!op, !op) -> (!op, !op, !op)

    %window = transform.structured.match attributes {window} in %payload : (!op) -> !op
    %8:2 = transform.rota.tile %window [4] : (!op) -> (!op, !op)
    %9:3 = transform.rota.pack_operand %8#0 operand 0 before %8#1 : (!op, !op) -> (!op, !op, !op)

    %never_read = transform.structured.match attributes {never_read} in %payload : (!op) -> !op
    %maybe = transform.get_parent_op %never_read : (!op) -> !op
    %guarded:3 = transform.rota.pack_operand %never_read operand 0 before %maybe : (!op, !op) -> (!op, !op, !op)

    %hidden = transform.structured.match attributes {hidden} in %payload : (!op) -> !op
    %loop = transform.get_parent_op %hidden : (!op) -> !op
    %10:3 = transform.rota.pack_operand %hidden operand 0 before %loop layout [1, 0] : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
}
