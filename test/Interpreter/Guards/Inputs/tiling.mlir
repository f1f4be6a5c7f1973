// The payloads of the guards of tiling, fusion and sizes.

func.func @matmul(%a: tensor<8x12xf32>, %b: tensor<12x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %size = arith.constant {size} 4 : index
  %r = linalg.matmul {target} ins(%a, %b : tensor<8x12xf32>, tensor<12x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}

func.func @filled(%a: tensor<8x12xf32>, %b: tensor<12x6xf32>, %c: tensor<8x6xf32>, %d: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %zero = arith.constant 0.0 : f32
  %first = linalg.fill ins(%zero : f32) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  %r = linalg.matmul {target} ins(%a, %b : tensor<8x12xf32>, tensor<12x6xf32>) outs(%first : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}

func.func @buffers(%a: memref<8x12xi32>, %b: memref<12xi32>, %c: memref<8xi32>) {
  linalg.matvec {target} ins(%a, %b : memref<8x12xi32>, memref<12xi32>) outs(%c : memref<8xi32>)
  return
}

func.func @softmax(%a: tensor<4x8xf32>, %o: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %r = linalg.softmax {target} dimension(1) ins(%a : tensor<4x8xf32>) outs(%o : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}

func.func @repeat(%a: tensor<40xf32>, %o: tensor<12xf32>) -> tensor<12xf32> {
  %p = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 3)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<40xf32>) outs(%o : tensor<12xf32>) attrs = {target} {
  ^bb0(%x: f32, %unused: f32):
    linalg.yield %x : f32
  } -> tensor<12xf32>
  %r = linalg.negf {consumer} ins(%p : tensor<12xf32>) outs(%o : tensor<12xf32>) -> tensor<12xf32>
  return %r : tensor<12xf32>
}

func.func @weighted(%a: tensor<4x12xi32>, %table: tensor<12xi32>, %o: tensor<4xi32>) -> tensor<4xi32> {
  %four = arith.constant 4 : i32
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x12xi32>) outs(%o : tensor<4xi32>) attrs = {target} {
  ^bb0(%x: i32, %sum: i32):
    %index = linalg.index 1 : index
    %number = arith.index_cast %index : index to i32
    %weight = arith.addi %number, %four : i32
    %term = arith.muli %x, %weight : i32
    %next = arith.addi %term, %sum : i32
    linalg.yield %next : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

func.func @masked(%a: tensor<8x4xf32>, %b: tensor<4x8xf32>, %c: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %zero = arith.constant 0.0 : f32
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
                       iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<8x4xf32>, tensor<4x8xf32>) outs(%c : tensor<8x8xf32>) attrs = {target} {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %row = linalg.index 0 : index
    %column = linalg.index 1 : index
    %below = arith.cmpi ule, %column, %row : index
    %product = arith.mulf %x, %y : f32
    %term = arith.select %below, %product, %zero : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<8x8xf32>
  return %r : tensor<8x8xf32>
}

func.func @horner(%a: tensor<3x4xi32>, %o: tensor<i32>) -> tensor<i32> {
  %two = arith.constant 2 : i32
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<3x4xi32>) outs(%o : tensor<i32>) attrs = {target} {
  ^bb0(%x: i32, %acc: i32):
    %scaled = arith.muli %acc, %two : i32
    %next = arith.addi %scaled, %x : i32
    linalg.yield %next : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

func.func @last(%a: tensor<4x12xi16>, %extents: tensor<4x6xi16>, %o: tensor<4xi16>) -> tensor<4xi16> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(m, n) -> (m, n floordiv 3)>, affine_map<(i, j) -> (i)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%extents, %a : tensor<4x6xi16>, tensor<4x12xi16>) outs(%o : tensor<4xi16>) attrs = {target} {
  ^bb0(%unused: i16, %x: i16, %acc: i16):
    %next = arith.addi %x, %x : i16
    linalg.yield %next : i16
  } -> tensor<4xi16>
  return %r : tensor<4xi16>
}

func.func @sliced(%a: tensor<16xf32>, %b: tensor<16xf32>, %o: tensor<16xf32>) -> (tensor<16xf32>, tensor<16xf32>) {
  %p = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<16xf32>) outs(%b : tensor<16xf32>) attrs = {target} {
  ^bb0(%x: f32, %old: f32):
    %y = arith.addf %x, %x : f32
    linalg.yield %y : f32
  } -> tensor<16xf32>
  %r = scf.forall (%i) in (4) shared_outs(%s = %o) -> tensor<16xf32> {
    %from = affine.apply affine_map<(d) -> (d * 4)>(%i)
    %to = affine.apply affine_map<(e) -> (e * 4)>(%i)
    %tile = tensor.extract_slice %p[%from] [4] [1] : tensor<16xf32> to tensor<4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %s[%to] [4] [1] : tensor<4xf32> into tensor<16xf32>
    }
  } {loop}
  return %r, %a : tensor<16xf32>, tensor<16xf32>
}

func.func @copy(%a: memref<64x64xf32>, %b: memref<64x64xf32>) {
  linalg.copy {target} ins(%a : memref<64x64xf32>) outs(%b : memref<64x64xf32>)
  return
}
