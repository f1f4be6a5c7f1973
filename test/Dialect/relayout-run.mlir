// Gathers, scatters and updates that no rewrite made, against NumPy.

// DEFINE: %{simulate} = env %{use-simulator} %python -m against_numpy %s %t.gpu.so -t sm_80
// RUN: %python -m against_numpy %s %t.so -s none
// RUN: %python -m against_numpy %s %t.so -s auto
// RUN: %if cuda %{ %{simulate} -s none && %{simulate} -s auto %}

// The examples of the ops' reference.
// NUMPY: lambda x: (np.pad(x.T, [(1, 0), (0, 0)]), x.T[1:])
func.func @static(%x: tensor<4x8xf32>) -> (tensor<9x4xf32>, tensor<7x4xf32>) {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %longer = tensor.empty() : tensor<9x4xf32>
  %gathered = rota.gather ins(%x, %zero : tensor<4x8xf32>, f32) outs(%longer : tensor<9x4xf32>) {
  ^bb0(%i: index, %j: index):
    %column = arith.subi %i, %c1 : index
    %inside = arith.cmpi sge, %i, %c1 : index
    rota.choose input 0[%j, %column] if %inside, input 1
  } -> tensor<9x4xf32>
  %shorter = tensor.empty() : tensor<7x4xf32>
  %scattered = rota.scatter ins(%x : tensor<4x8xf32>) outs(%shorter : tensor<7x4xf32>) {
  ^bb0(%i: index, %j: index):
    %row = arith.subi %j, %c1 : index
    %kept = arith.cmpi sge, %j, %c1 : index
    rota.choose dest[%row, %i] if %kept, skip
  } -> tensor<7x4xf32>
  return %gathered, %scattered : tensor<9x4xf32>, tensor<7x4xf32>
}

// The first choice that holds wins, and the index of one that does not may be out of bounds.
// NUMPY: lambda a, b, v, d: np.concatenate([a[::-1], b, [v], d[len(a) + len(b) + 1 :]])[: len(d)]
// SHAPES: (37,), (41,), (), (90,)
// SHAPES: (0,), (3,), (), (4,)
// SHAPES: (3,), (0,), (), (0,)
func.func @several_sources(%a: tensor<?xi64>, %b: tensor<?xi64>, %value: i64, %dest: tensor<?xi64>) -> tensor<?xi64> {
  %c0 = arith.constant 0 : index
  %m = tensor.dim %a, %c0 : tensor<?xi64>
  %n = tensor.dim %b, %c0 : tensor<?xi64>
  %y = rota.gather ins(%a, %b, %value : tensor<?xi64>, tensor<?xi64>, i64) outs(%dest : tensor<?xi64>) {
  ^bb0(%i: index):
    %back = affine.apply affine_map<(i)[m] -> (m - 1 - i)>(%i)[%m]
    %rest = arith.subi %i, %m : index
    %in_a = arith.cmpi slt, %i, %m : index
    %in_b = arith.cmpi slt, %rest, %n : index
    %at_end = arith.cmpi eq, %rest, %n : index
    rota.choose input 0[%back] if %in_a, input 1[%rest] if %in_b, input 2 if %at_end, skip
  } -> tensor<?xi64>
  return %y : tensor<?xi64>
}

// Conditions that are no conjunctions of inequalities, and an index that is not affine.
// NUMPY: lambda x, p: (lambda i: (np.where((i < 3) | (i > 30), x, 7), np.where((i != 5) ^ bool(p), x[i * i % 37], x), np.where((i < 3) | (i > 30), x, x[::-1])[::-1]))(np.arange(37))
// INPUTS: rand(37), 0
// INPUTS: rand(37), 1
func.func @other_conditions(%x: tensor<37xf32>, %p: i1) -> (tensor<37xf32>, tensor<37xf32>, tensor<37xf32>) {
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c30 = arith.constant 30 : index
  %c36 = arith.constant 36 : index
  %c37 = arith.constant 37 : index
  %seven = arith.constant 7.0 : f32
  %ends = rota.gather ins(%x, %seven : tensor<37xf32>, f32) outs(%x : tensor<37xf32>) {
  ^bb0(%i: index):
    %low = arith.cmpi slt, %i, %c3 : index
    %high = arith.cmpi ugt, %i, %c30 : index
    %either = arith.ori %low, %high : i1
    rota.choose input 0[%i] if %either, input 1
  } -> tensor<37xf32>
  %squares = rota.gather ins(%x : tensor<37xf32>) outs(%x : tensor<37xf32>) {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    %wrapped = arith.remui %square, %c37 : index
    %other = arith.cmpi ne, %i, %c5 : index
    %flipped = arith.xori %other, %p : i1
    rota.choose input 0[%wrapped] if %flipped, skip
  } -> tensor<37xf32>
  %swapped = rota.scatter ins(%x : tensor<37xf32>) outs(%x : tensor<37xf32>) {
  ^bb0(%i: index):
    %low = arith.cmpi slt, %i, %c3 : index
    %high = arith.cmpi sgt, %i, %c30 : index
    %either = arith.ori %low, %high : i1
    %back = arith.subi %c36, %i : index
    rota.choose dest[%back] if %either, skip
  } -> tensor<37xf32>
  return %ends, %squares, %swapped : tensor<37xf32>, tensor<37xf32>, tensor<37xf32>
}

// A scatter with two places to go, which leaves the last row alone.
// NUMPY: lambda x, d: np.concatenate([np.roll(x.T, -1, 0), d[-1:]])
// SHAPES: (11, 13), (14, 11)
// SHAPES: (0, 2), (3, 0)
func.func @dynamic_scatter(%x: tensor<?x?xf64>, %dest: tensor<?x?xf64>) -> tensor<?x?xf64> {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c1 : tensor<?x?xf64>
  %y = rota.scatter ins(%x : tensor<?x?xf64>) outs(%dest : tensor<?x?xf64>) {
  ^bb0(%i: index, %j: index):
    %previous = arith.subi %j, %c1 : index
    %last = arith.subi %n, %c1 : index
    %has_previous = arith.cmpi sge, %j, %c1 : index
    rota.choose dest[%previous, %i] if %has_previous, dest[%last, %i]
  } -> tensor<?x?xf64>
  return %y : tensor<?x?xf64>
}

// The gather reads its buffer before the first scatter writes it, and the second reads it after.
// NUMPY: lambda x, a, b: (a.T, x.T, np.stack([x[:, 0], b[1], x[:, 1], b[3], x[:, 2], b[5]]))
func.func @buffers(%x: tensor<5x3xi16>, %a: memref<3x5xi16>, %b: memref<6x5xi16>) -> tensor<5x3xi16> {
  %old = rota.gather ins(%a : memref<3x5xi16>) outs(%x : tensor<5x3xi16>) {
  ^bb0(%i: index, %j: index):
    rota.choose input 0[%j, %i]
  } -> tensor<5x3xi16>
  rota.scatter ins(%x : tensor<5x3xi16>) outs(%a : memref<3x5xi16>) {
  ^bb0(%i: index, %j: index):
    rota.choose dest[%j, %i]
  }
  %even_rows = memref.subview %b[0, 0] [3, 5] [2, 1] : memref<6x5xi16> to memref<3x5xi16, strided<[10, 1]>>
  rota.scatter ins(%a : memref<3x5xi16>) outs(%even_rows : memref<3x5xi16, strided<[10, 1]>>) {
  ^bb0(%i: index, %j: index):
    rota.choose dest[%i, %j]
  }
  return %old : tensor<5x3xi16>
}

// The old tensor keeps its values.
// NUMPY: lambda x, s: (np.where(np.arange(8) == 2, s, x), x + np.where(np.arange(8) == 2, s, x))
func.func @update(%x: tensor<8xf32>, %scalar: tensor<f32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %c2 = arith.constant 2 : index
  %y = rota.update %x : tensor<8xf32> {
  ^bb0(%buffer: memref<8xf32, strided<[?], offset: ?>>):
    rota.scatter ins(%scalar : tensor<f32>) outs(%buffer : memref<8xf32, strided<[?], offset: ?>>) {
      rota.choose dest[%c2]
    }
  }
  %sum = linalg.add ins(%x, %y : tensor<8xf32>, tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %y, %sum : tensor<8xf32>, tensor<8xf32>
}
