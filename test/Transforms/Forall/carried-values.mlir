// Serial loops that carry several values, with a staged tile that each of them reads.
// RUN: rota apply %s -s fuse-and-hoist -t sm_80 | FileCheck %s --implicit-check-not="scf.forall (" --implicit-check-not=rota.collective
// RUN: %python -m check_each %s -s fuse-and-hoist
// RUN: %if cuda %{ %python -m check_each %s -s fuse-and-hoist -t sm_80 --device=sim %}

#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>

// The sum reads the old maximum and the new one, which another forall finds.
// CHECK-LABEL: func @online_softmax
// CHECK: scf.forall (
// CHECK: scf.for {{.*}} -> (tensor<2xf32>, tensor<2xf32>)
// CHECK: rota.collective
// CHECK: arith.maximumf
// CHECK: math.exp
func.func @online_softmax(%x: tensor<16x32xf32>) -> (tensor<16xf32>, tensor<16xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  %zero = arith.constant 0.0 : f32
  %least = arith.constant -1.0e30 : f32
  %rows = tensor.empty() : tensor<16xf32>
  %stage = tensor.empty() : tensor<16x8xf32>
  %max0 = linalg.fill ins(%least : f32) outs(%rows : tensor<16xf32>) -> tensor<16xf32>
  %sum0 = linalg.fill ins(%zero : f32) outs(%rows : tensor<16xf32>) -> tensor<16xf32>
  %0:2 = scf.for %k = %c0 to %c32 step %c8 iter_args(%max = %max0, %sum = %sum0) -> (tensor<16xf32>, tensor<16xf32>) {
    %staged = scf.forall (%i, %j) in (16, 8) shared_outs(%d = %stage) -> (tensor<16x8xf32>) {
      %at = arith.addi %k, %j : index
      %in = tensor.extract_slice %x[%i, %at] [1, 1] [1, 1] : tensor<16x32xf32> to tensor<1x1xf32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %in into %d[%i, %j] [1, 1] [1, 1] : tensor<1x1xf32> into tensor<16x8xf32>
      }
    } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
    %max1 = scf.forall (%i) = (0) to (16) step (2) shared_outs(%d = %max) -> (tensor<16xf32>) {
      %in = tensor.extract_slice %staged[%i, 0] [2, 8] [1, 1] : tensor<16x8xf32> to tensor<2x8xf32>
      %own = tensor.extract_slice %d[%i] [2] [1] : tensor<16xf32> to tensor<2xf32>
      %tile = linalg.reduce { arith.maximumf } ins(%in : tensor<2x8xf32>) outs(%own : tensor<2xf32>) dimensions = [1]
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %tile into %d[%i] [2] [1] : tensor<2xf32> into tensor<16xf32>
      }
    } {mapping = [#gpu.thread<x>]}
    %sum1 = scf.forall (%i) = (0) to (16) step (2) shared_outs(%d = %sum) -> (tensor<16xf32>) {
      %in = tensor.extract_slice %staged[%i, 0] [2, 8] [1, 1] : tensor<16x8xf32> to tensor<2x8xf32>
      %old = tensor.extract_slice %max[%i] [2] [1] : tensor<16xf32> to tensor<2xf32>
      %new = tensor.extract_slice %max1[%i] [2] [1] : tensor<16xf32> to tensor<2xf32>
      %own = tensor.extract_slice %d[%i] [2] [1] : tensor<16xf32> to tensor<2xf32>
      %scaled = linalg.map ins(%own, %old, %new : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) outs(%own : tensor<2xf32>)
          (%s: f32, %a: f32, %b: f32, %unused: f32) {
        %gap = arith.subf %a, %b : f32
        %factor = math.exp %gap : f32
        %product = arith.mulf %s, %factor : f32
        linalg.yield %product : f32
      }
      %tile = linalg.generic {indexing_maps = [#all, #row, #row], iterator_types = ["parallel", "reduction"]}
          ins(%in, %new : tensor<2x8xf32>, tensor<2xf32>) outs(%scaled : tensor<2xf32>) {
      ^bb0(%a: f32, %b: f32, %s: f32):
        %gap = arith.subf %a, %b : f32
        %term = math.exp %gap : f32
        %total = arith.addf %s, %term : f32
        linalg.yield %total : f32
      } -> tensor<2xf32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %tile into %d[%i] [2] [1] : tensor<2xf32> into tensor<16xf32>
      }
    } {mapping = [#gpu.thread<x>]}
    scf.yield %max1, %sum1 : tensor<16xf32>, tensor<16xf32>
  }
  return %0#0, %0#1 : tensor<16xf32>, tensor<16xf32>
}

// CHECK-LABEL: func @argmax
// CHECK: scf.forall (
// CHECK: scf.for {{.*}} -> (tensor<2xf32>, tensor<2xi32>)
// CHECK: rota.collective
func.func @argmax(%x: tensor<16x32xf32>, %best0: tensor<16xf32>, %place0: tensor<16xi32>) -> (tensor<16xf32>, tensor<16xi32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  %stage = tensor.empty() : tensor<16x8xf32>
  %0:2 = scf.for %k = %c0 to %c32 step %c8 iter_args(%best = %best0, %place = %place0) -> (tensor<16xf32>, tensor<16xi32>) {
    %staged = scf.forall (%j, %i) in (8, 16) shared_outs(%d = %stage) -> (tensor<16x8xf32>) {
      %at = arith.addi %k, %j : index
      %in = tensor.extract_slice %x[%i, %at] [1, 1] [1, 1] : tensor<16x32xf32> to tensor<1x1xf32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %in into %d[%i, %j] [1, 1] [1, 1] : tensor<1x1xf32> into tensor<16x8xf32>
      }
    } {mapping = [#gpu.thread<linear_dim_0>, #gpu.thread<linear_dim_1>]}
    %1:2 = scf.forall (%i) = (0) to (16) step (2) shared_outs(%d = %best, %e = %place) -> (tensor<16xf32>, tensor<16xi32>) {
      %in = tensor.extract_slice %staged[%i, 0] [2, 8] [1, 1] : tensor<16x8xf32> to tensor<2x8xf32>
      %values = tensor.extract_slice %d[%i] [2] [1] : tensor<16xf32> to tensor<2xf32>
      %places = tensor.extract_slice %e[%i] [2] [1] : tensor<16xi32> to tensor<2xi32>
      %tile:2 = linalg.generic {indexing_maps = [#all, #row, #row], iterator_types = ["parallel", "reduction"]}
          ins(%in : tensor<2x8xf32>) outs(%values, %places : tensor<2xf32>, tensor<2xi32>) {
      ^bb0(%a: f32, %value: f32, %where: i32):
        %j = linalg.index 1 : index
        %at = arith.addi %k, %j : index
        %here = arith.index_cast %at : index to i32
        %wins = arith.cmpf ogt, %a, %value : f32
        %larger = arith.select %wins, %a, %value : f32
        %its = arith.select %wins, %here, %where : i32
        linalg.yield %larger, %its : f32, i32
      } -> (tensor<2xf32>, tensor<2xi32>)
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %tile#0 into %d[%i] [2] [1] : tensor<2xf32> into tensor<16xf32>
        tensor.parallel_insert_slice %tile#1 into %e[%i] [2] [1] : tensor<2xi32> into tensor<16xi32>
      }
    } {mapping = [#gpu.thread<x>]}
    scf.yield %1#0, %1#1 : tensor<16xf32>, tensor<16xi32>
  }
  return %0#0, %0#1 : tensor<16xf32>, tensor<16xi32>
}

// The products are independent, but for the operand that is staged once for both.
// CHECK-LABEL: func @two_products
// CHECK: scf.forall (
// CHECK: scf.for {{.*}} -> (tensor<4x4xf32>, tensor<4x4xf32>)
// CHECK: rota.collective
// CHECK-COUNT-2: linalg.matmul
func.func @two_products(%x: tensor<16x32xf32>, %u: tensor<32x8xf32>, %v: tensor<32x8xf32>, %init: tensor<16x8xf32>) -> (tensor<16x8xf32>, tensor<16x8xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  %stage = tensor.empty() : tensor<16x8xf32>
  %0:2 = scf.for %k = %c0 to %c32 step %c8 iter_args(%xu = %init, %xv = %init) -> (tensor<16x8xf32>, tensor<16x8xf32>) {
    %staged = scf.forall (%i) in (16) shared_outs(%d = %stage) -> (tensor<16x8xf32>) {
      %in = tensor.extract_slice %x[%i, %k] [1, 8] [1, 1] : tensor<16x32xf32> to tensor<8xf32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %in into %d[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<16x8xf32>
      }
    } {mapping = [#gpu.thread<x>]}
    %1 = scf.forall (%i, %j) = (0, 0) to (16, 8) step (4, 4) shared_outs(%d = %xu) -> (tensor<16x8xf32>) {
      %a = tensor.extract_slice %staged[%i, 0] [4, 8] [1, 1] : tensor<16x8xf32> to tensor<4x8xf32>
      %b = tensor.extract_slice %u[%k, %j] [8, 4] [1, 1] : tensor<32x8xf32> to tensor<8x4xf32>
      %own = tensor.extract_slice %d[%i, %j] [4, 4] [1, 1] : tensor<16x8xf32> to tensor<4x4xf32>
      %tile = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<8x4xf32>) outs(%own : tensor<4x4xf32>) -> tensor<4x4xf32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %tile into %d[%i, %j] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<16x8xf32>
      }
    } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
    %2 = scf.forall (%i, %j) = (0, 0) to (16, 8) step (4, 4) shared_outs(%d = %xv) -> (tensor<16x8xf32>) {
      %a = tensor.extract_slice %staged[%i, 0] [4, 8] [1, 1] : tensor<16x8xf32> to tensor<4x8xf32>
      %b = tensor.extract_slice %v[%k, %j] [8, 4] [1, 1] : tensor<32x8xf32> to tensor<8x4xf32>
      %own = tensor.extract_slice %d[%i, %j] [4, 4] [1, 1] : tensor<16x8xf32> to tensor<4x4xf32>
      %tile = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<8x4xf32>) outs(%own : tensor<4x4xf32>) -> tensor<4x4xf32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %tile into %d[%i, %j] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<16x8xf32>
      }
    } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
    scf.yield %1, %2 : tensor<16x8xf32>, tensor<16x8xf32>
  }
  return %0#0, %0#1 : tensor<16x8xf32>, tensor<16x8xf32>
}
