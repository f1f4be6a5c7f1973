// Where a chain starts and ends, and which side takes it.

// DEFINE: %{check} = FileCheck %s --implicit-check-not='{{linalg\.(transpose|broadcast|copy)|tensor\.(pad|concat|[a-z]+_shape|[a-z]+_slice)|rota\.(gather|scatter)}}'
// RUN: rota-opt %s --rota-combine-source-layouts | %{check} --check-prefixes=CHECK,GATHERS,ALONE,SOURCE
// RUN: rota-opt %s --rota-combine-result-layouts | %{check} --check-prefixes=CHECK,SCATTERS,ALONE,RESULT
// RUN: rota apply %s -s combine-layouts | %{check} --check-prefixes=CHECK,GATHERS,SCATTERS,BOTH
// RUN: %python -m against_numpy %s %t.so -s combine-layouts
// RUN: %python -m against_numpy %s %t.so -s auto

// CHECK-LABEL: func @three_chains(
// GATHERS: rota.gather
// RESULT: linalg.transpose
// CHECK: math.absf
// ALONE: linalg.transpose
// BOTH: rota.gather
// CHECK: arith.negf
// SOURCE: tensor.collapse_shape
// SOURCE: tensor.extract_slice
// SCATTERS: rota.scatter
// NUMPY: lambda x: -np.abs(x.T).T.reshape(6)[::-1]
func.func @three_chains(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %tall = tensor.empty() : tensor<3x2xf32>
  %first = linalg.transpose ins(%x : tensor<2x3xf32>) outs(%tall : tensor<3x2xf32>) permutation = [1, 0]
  %positive = math.absf %first : tensor<3x2xf32>
  %wide = tensor.empty() : tensor<2x3xf32>
  %between = linalg.transpose ins(%positive : tensor<3x2xf32>) outs(%wide : tensor<2x3xf32>) permutation = [1, 0]
  %negative = arith.negf %between : tensor<2x3xf32>
  %flat = tensor.collapse_shape %negative [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %last = tensor.extract_slice %flat[5] [6] [-1] : tensor<6xf32> to tensor<6xf32>
  return %last : tensor<6xf32>
}

// Only a gather can repeat elements or have several sources, so such a chain starts anywhere.
// CHECK-LABEL: func @broadcast_and_concat(
// CHECK: %[[COMPUTED:.+]] = arith.negf
// GATHERS: rota.gather ins(%[[COMPUTED]], %arg1 :
// RESULT: linalg.broadcast
// RESULT: tensor.concat
// RESULT: rota.scatter
// NUMPY: lambda x, y: np.concatenate([np.tile(-x, (2, 1)), y]).ravel()
// SHAPES: (3,), (4, 3)
// SHAPES: (3,), (0, 3)
func.func @broadcast_and_concat(%x: tensor<3xf32>, %y: tensor<?x3xf32>) -> tensor<?xf32> {
  %computed = arith.negf %x : tensor<3xf32>
  %e = tensor.empty() : tensor<2x3xf32>
  %twice = linalg.broadcast ins(%computed : tensor<3xf32>) outs(%e : tensor<2x3xf32>) dimensions = [0]
  %joined = tensor.concat dim(0) %twice, %y : (tensor<2x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %flat = tensor.collapse_shape %joined [[0, 1]] : tensor<?x3xf32> into tensor<?xf32>
  return %flat : tensor<?xf32>
}

// The scatter updates a computed tensor in place.
// CHECK-LABEL: func @insert(
// CHECK: %[[PART:.+]] = arith.negf
// CHECK: %[[WHOLE:.+]] = math.absf
// SOURCE: tensor.collapse_shape
// SOURCE: tensor.insert_slice
// SCATTERS: rota.scatter ins(%[[PART]] : tensor<2x3xf32>) outs(%[[WHOLE]] :
// NUMPY: lambda x, y: np.stack([np.abs(y[::2]), -x.ravel()], 1).ravel()
func.func @insert(%x: tensor<2x3xf32>, %y: tensor<12xf32>) -> tensor<12xf32> {
  %part = arith.negf %x : tensor<2x3xf32>
  %whole = math.absf %y : tensor<12xf32>
  %flat = tensor.collapse_shape %part [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %inserted = tensor.insert_slice %flat into %whole[1] [6] [2] : tensor<6xf32> into tensor<12xf32>
  return %inserted : tensor<12xf32>
}

// CHECK-LABEL: func @converting_copies(
// GATHERS: rota.gather
// RESULT: linalg.transpose
// CHECK-COUNT-2: linalg.copy
// SOURCE: tensor.collapse_shape
// SCATTERS: rota.scatter
// NUMPY: lambda x: (x.T.astype(np.int8).astype(np.int32).ravel())
// INPUTS: rand(2, 3) * 9999
func.func @converting_copies(%x: tensor<2x3xi32>) -> tensor<6xi32> {
  %e32 = tensor.empty() : tensor<3x2xi32>
  %e8 = tensor.empty() : tensor<3x2xi8>
  %turned = linalg.transpose ins(%x : tensor<2x3xi32>) outs(%e32 : tensor<3x2xi32>) permutation = [1, 0]
  %narrow = linalg.copy ins(%turned : tensor<3x2xi32>) outs(%e8 : tensor<3x2xi8>) -> tensor<3x2xi8>
  %wide = linalg.copy ins(%narrow : tensor<3x2xi8>) outs(%e32 : tensor<3x2xi32>) -> tensor<3x2xi32>
  %flat = tensor.collapse_shape %wide [[0, 1]] : tensor<3x2xi32> into tensor<6xi32>
  return %flat : tensor<6xi32>
}

// A value that depends on the index ends the chain. One that is only computed in the region does not.
// CHECK-LABEL: func @computed_padding(
// GATHERS: rota.gather
// RESULT: tensor.extract_slice
// CHECK: %[[NUMBERED:.+]] = tensor.pad
// CHECK: %[[SQUARE:.+]] = arith.muli %arg1, %arg1
// SOURCE: tensor.pad
// SCATTERS: rota.gather ins(%[[SQUARE]] :
// SCATTERS: rota.scatter ins(%[[NUMBERED]] :
// NUMPY: lambda x, v: np.concatenate([[v * v, 0, 1], x[1:], [5]])
func.func @computed_padding(%x: tensor<4xi64>, %value: i64) -> tensor<7xi64> {
  %tail = tensor.extract_slice %x[1] [3] [1] : tensor<4xi64> to tensor<3xi64>
  %numbered = tensor.pad %tail low[2] high[1] {
  ^bb0(%i: index):
    %number = arith.index_cast %i : index to i64
    tensor.yield %number : i64
  } : tensor<3xi64> to tensor<6xi64>
  %y = tensor.pad %numbered low[1] high[0] {
  ^bb0(%i: index):
    %square = arith.muli %value, %value : i64
    tensor.yield %square : i64
  } : tensor<6xi64> to tensor<7xi64>
  return %y : tensor<7xi64>
}

// CHECK-LABEL: func @other_user(
// GATHERS: %[[TURNED:.+]] = rota.gather
// RESULT: %[[TURNED:.+]] = linalg.transpose
// CHECK: arith.negf %[[TURNED]]
// GATHERS: rota.gather ins(%[[TURNED]] :
// RESULT: rota.scatter ins(%[[TURNED]] :
// NUMPY: lambda x: (-x.T, x.T.ravel()[1:5])
func.func @other_user(%x: tensor<2x3xf32>) -> (tensor<3x2xf32>, tensor<4xf32>) {
  %e = tensor.empty() : tensor<3x2xf32>
  %turned = linalg.transpose ins(%x : tensor<2x3xf32>) outs(%e : tensor<3x2xf32>) permutation = [1, 0]
  %other = arith.negf %turned : tensor<3x2xf32>
  %flat = tensor.collapse_shape %turned [[0, 1]] : tensor<3x2xf32> into tensor<6xf32>
  %part = tensor.extract_slice %flat[1] [4] [1] : tensor<6xf32> to tensor<4xf32>
  return %other, %part : tensor<3x2xf32>, tensor<4xf32>
}

// CHECK-LABEL: func @loaded_and_stored(
// CHECK: %[[LOADED:.+]] = bufferization.to_tensor
// GATHERS: rota.gather ins(%[[LOADED]] :
// RESULT: linalg.transpose
// SOURCE: tensor.collapse_shape
// SOURCE: tensor.pad
// SCATTERS: rota.gather ins(%{{.+}} : f32) outs(%arg1 : memref<7xf32>)
// SCATTERS: rota.scatter {{.*}} outs(%arg1 : memref<7xf32>)
// SCATTERS-NOT: materialize_in_destination
// NUMPY: lambda a, b: (a, np.pad(-a.T.ravel(), (1, 0)))
func.func @loaded_and_stored(%from: memref<2x3xf32>, %to: memref<7xf32>) {
  %zero = arith.constant 0.0 : f32
  %x = bufferization.to_tensor %from restrict : memref<2x3xf32> to tensor<2x3xf32>
  %e = tensor.empty() : tensor<3x2xf32>
  %turned = linalg.transpose ins(%x : tensor<2x3xf32>) outs(%e : tensor<3x2xf32>) permutation = [1, 0]
  %computed = arith.negf %turned : tensor<3x2xf32>
  %flat = tensor.collapse_shape %computed [[0, 1]] : tensor<3x2xf32> into tensor<6xf32>
  %padded = tensor.pad %flat low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<6xf32> to tensor<7xf32>
  bufferization.materialize_in_destination %padded in restrict writable %to : (tensor<7xf32>, memref<7xf32>) -> ()
  return
}

// The transpose reads the buffer before the fill, and so must what replaces it.
// CHECK-LABEL: func @written_meanwhile(
// GATHERS: %[[TURNED:.+]] = rota.gather
// RESULT: %[[TURNED:.+]] = linalg.transpose
// CHECK: linalg.fill
// GATHERS: rota.gather ins(%[[TURNED]] :
// RESULT: rota.scatter ins(%[[TURNED]] :
// NUMPY: lambda a: (a.T.ravel(), np.zeros((2, 3)))
func.func @written_meanwhile(%buffer: memref<2x3xf32>) -> tensor<6xf32> {
  %zero = arith.constant 0.0 : f32
  %x = bufferization.to_tensor %buffer restrict : memref<2x3xf32> to tensor<2x3xf32>
  %e = tensor.empty() : tensor<3x2xf32>
  %turned = linalg.transpose ins(%x : tensor<2x3xf32>) outs(%e : tensor<3x2xf32>) permutation = [1, 0]
  linalg.fill ins(%zero : f32) outs(%buffer : memref<2x3xf32>)
  %flat = tensor.collapse_shape %turned [[0, 1]] : tensor<3x2xf32> into tensor<6xf32>
  return %flat : tensor<6xf32>
}

// Without `restrict`, the buffer that is stored to may be the one that was loaded.
// CHECK-LABEL: func @stored_where_loaded(
// GATHERS: %[[TURNED:.+]] = rota.gather
// RESULT: %[[TURNED:.+]] = rota.scatter
// CHECK: materialize_in_destination %[[TURNED]]
// NUMPY: lambda a: a.T
func.func @stored_where_loaded(%buffer: memref<3x3xf32>) {
  %x = bufferization.to_tensor %buffer restrict : memref<3x3xf32> to tensor<3x3xf32>
  %e = tensor.empty() : tensor<3x3xf32>
  %turned = linalg.transpose ins(%x : tensor<3x3xf32>) outs(%e : tensor<3x3xf32>) permutation = [1, 0]
  bufferization.materialize_in_destination %turned in writable %buffer : (tensor<3x3xf32>, memref<3x3xf32>) -> ()
  return
}

// CHECK-LABEL: func @forall(
// CHECK: shared_outs(%[[OUT:.+]] =
// GATHERS: rota.gather ins(%arg0 :
// RESULT: tensor.extract_slice %arg0
// SOURCE: linalg.transpose
// SOURCE: tensor.collapse_shape
// SOURCE: %[[ROW:.+]] = tensor.pad
// SCATTERS: %[[PLACE:.+]] = tensor.extract_slice %[[OUT]][%{{.+}}, 0] [1, 8]
// SCATTERS: %[[PADDING:.+]] = rota.gather ins(%{{.+}} : f32) outs(%[[PLACE]] :
// SCATTERS: %[[ROW:.+]] = rota.scatter {{.*}} outs(%[[PADDING]] :
// CHECK: tensor.parallel_insert_slice %[[ROW]] into %[[OUT]]
// NUMPY: lambda x: np.pad(-x.transpose(0, 2, 1).reshape(4, 6), [(0, 0), (2, 0)])
func.func @forall(%x: tensor<4x2x3xf32>) -> tensor<4x8xf32> {
  %zero = arith.constant 0.0 : f32
  %init = tensor.empty() : tensor<4x8xf32>
  %y = scf.forall (%n) in (4) shared_outs(%out = %init) -> tensor<4x8xf32> {
    %tile = tensor.extract_slice %x[%n, 0, 0] [1, 2, 3] [1, 1, 1] : tensor<4x2x3xf32> to tensor<2x3xf32>
    %computed = arith.negf %tile : tensor<2x3xf32>
    %e = tensor.empty() : tensor<3x2xf32>
    %turned = linalg.transpose ins(%computed : tensor<2x3xf32>) outs(%e : tensor<3x2xf32>) permutation = [1, 0]
    %flat = tensor.collapse_shape %turned [[0, 1]] : tensor<3x2xf32> into tensor<6xf32>
    %row = tensor.pad %flat low[2] high[0] {
    ^bb0(%i: index):
      tensor.yield %zero : f32
    } : tensor<6xf32> to tensor<8xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%n, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
    }
  }
  return %y : tensor<4x8xf32>
}

// A loop would repeat the transpose. Its update of a tile in place stays too.
// CHECK-LABEL: func @serial_loop(
// GATHERS: %[[TURNED:.+]] = rota.gather
// RESULT: %[[TURNED:.+]] = linalg.transpose
// CHECK: iter_args(%[[SUMS:.+]] =
// GATHERS: rota.gather ins(%[[TURNED]] :
// RESULT: tensor.extract_slice %[[TURNED]]
// CHECK: tensor.extract_slice %[[SUMS]]
// CHECK: tensor.insert_slice %{{.+}} into %[[SUMS]]
// NUMPY: lambda x, y: x.T + y
func.func @serial_loop(%x: tensor<2x3xf32>, %init: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %e = tensor.empty() : tensor<3x2xf32>
  %turned = linalg.transpose ins(%x : tensor<2x3xf32>) outs(%e : tensor<3x2xf32>) permutation = [1, 0]
  %y = scf.for %i = %c0 to %c3 step %c1 iter_args(%sums = %init) -> tensor<3x2xf32> {
    %row = tensor.extract_slice %turned[%i, 0] [1, 2] [1, 1] : tensor<3x2xf32> to tensor<2xf32>
    %old = tensor.extract_slice %sums[%i, 0] [1, 2] [1, 1] : tensor<3x2xf32> to tensor<2xf32>
    %new = linalg.generic {indexing_maps = [affine_map<(j) -> (j)>, affine_map<(j) -> (j)>], iterator_types = ["parallel"]}
        ins(%row : tensor<2xf32>) outs(%old : tensor<2xf32>) {
    ^bb0(%a: f32, %b: f32):
      %sum = arith.addf %a, %b : f32
      linalg.yield %sum : f32
    } -> tensor<2xf32>
    %next = tensor.insert_slice %new into %sums[%i, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<3x2xf32>
    scf.yield %next : tensor<3x2xf32>
  }
  return %y : tensor<3x2xf32>
}
