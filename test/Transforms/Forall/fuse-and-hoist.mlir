// RUN: rota apply %s -s fuse-and-hoist -t sm_80 | FileCheck %s --implicit-check-not="scf.forall (" --implicit-check-not=tensor.insert_slice
// RUN: %python -m check_each %s -s fuse-and-hoist %if cuda %{ -t sm_80 --device=sim %}

// A window that is the whole tensor would stand between the fill and the loop.
// CHECK-LABEL: func @whole_window
// CHECK-NOT: {{linalg.fill|tensor.extract_slice}}
// CHECK: scf.forall (
// CHECK: linalg.fill
// CHECK: scf.for %
func.func @whole_window(%x: tensor<?xi32>, %value: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %start = linalg.fill ins(%value : i32) outs(%x : tensor<?xi32>) -> tensor<?xi32>
  %0 = scf.for %k = %c0 to %c3 step %c1 iter_args(%all = %start) -> (tensor<?xi32>) {
    %window = tensor.extract_slice %all[0] [%n] [1] : tensor<?xi32> to tensor<?xi32>
    %1 = scf.forall (%i) in (%n) shared_outs(%d = %window) -> (tensor<?xi32>) {
      %own = tensor.extract_slice %d[%i] [1] [1] : tensor<?xi32> to tensor<1xi32>
      %tile = linalg.add ins(%own, %own : tensor<1xi32>, tensor<1xi32>) outs(%own : tensor<1xi32>) -> tensor<1xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %tile into %d[%i] [1] [1] : tensor<1xi32> into tensor<?xi32>
      }
    } {mapping = [#gpu.block<x>]}
    %next = tensor.insert_slice %1 into %all[0] [%n] [1] : tensor<?xi32> into tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %0 : tensor<?xi32>
}

// Once it holds the slice, the forall starts from the carried value and not from its padded copy.
// CHECK-LABEL: func @padded_accumulator
// CHECK: scf.forall ({{.*}} = %arg0) -> (tensor<10xi32>)
// CHECK: scf.for %
// CHECK: tensor.pad
func.func @padded_accumulator(%x: tensor<10xi32>, %value: i32) -> tensor<10xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = scf.for %k = %c0 to %c3 step %c1 iter_args(%all = %x) -> (tensor<10xi32>) {
    %padded = tensor.pad %all low[0] high[2] {
    ^bb0(%at: index):
      tensor.yield %value : i32
    } : tensor<10xi32> to tensor<12xi32>
    %1 = scf.forall (%i) = (0) to (12) step (4) shared_outs(%d = %padded) -> (tensor<12xi32>) {
      %own = tensor.extract_slice %d[%i] [4] [1] : tensor<12xi32> to tensor<4xi32>
      %tile = linalg.add ins(%own, %own : tensor<4xi32>, tensor<4xi32>) outs(%own : tensor<4xi32>) -> tensor<4xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %tile into %d[%i] [4] [1] : tensor<4xi32> into tensor<12xi32>
      }
    } {mapping = [#gpu.thread<x>]}
    %next = tensor.extract_slice %1[0] [10] [1] : tensor<12xi32> to tensor<10xi32>
    scf.yield %next : tensor<10xi32>
  }
  return %0 : tensor<10xi32>
}

// The same follows the fusion of a pad, and holds for a window of the carried value.
// CHECK-LABEL: func @padded_start_in_a_window
// CHECK: %[[WINDOW:.*]] = tensor.extract_slice %arg0[2] [12]
// CHECK: %[[NEW:.*]] = scf.forall ({{.*}} = %[[WINDOW]])
// CHECK: scf.for %
// CHECK: tensor.pad
// CHECK: tensor.insert_slice %[[NEW]] into %arg0[2] [12]
func.func @padded_start_in_a_window(%x: tensor<16xi32>, %y: tensor<10xi32>, %value: i32) -> tensor<16xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = scf.for %k = %c0 to %c3 step %c1 iter_args(%all = %x) -> (tensor<16xi32>) {
    %window = tensor.extract_slice %all[2] [12] [1] : tensor<16xi32> to tensor<12xi32>
    %padded = tensor.pad %y low[0] high[2] {
    ^bb0(%at: index):
      tensor.yield %value : i32
    } : tensor<10xi32> to tensor<12xi32>
    %1 = scf.forall (%i) = (0) to (12) step (4) shared_outs(%d = %padded) -> (tensor<12xi32>) {
      %old = tensor.extract_slice %window[%i] [4] [1] : tensor<12xi32> to tensor<4xi32>
      %own = tensor.extract_slice %d[%i] [4] [1] : tensor<12xi32> to tensor<4xi32>
      %tile = linalg.add ins(%old, %own : tensor<4xi32>, tensor<4xi32>) outs(%own : tensor<4xi32>) -> tensor<4xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %tile into %d[%i] [4] [1] : tensor<4xi32> into tensor<12xi32>
      }
    } {mapping = [#gpu.thread<x>]}
    %next = tensor.insert_slice %1 into %all[2] [12] [1] : tensor<12xi32> into tensor<16xi32>
    scf.yield %next : tensor<16xi32>
  }
  return %0 : tensor<16xi32>
}

// Each consumer gets a producer of its own, and then leaves the serial loop alone.
// CHECK-LABEL: func @two_consumers
// CHECK: scf.forall (
// CHECK: scf.for %
// CHECK: rota.collective
// CHECK: scf.forall (
// CHECK: scf.for %
// CHECK: rota.collective
func.func @two_consumers(%x: tensor<3x12xi32>, %y: tensor<12xi32>) -> (tensor<12xi32>, tensor<12xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0:2 = scf.for %k = %c0 to %c3 step %c1 iter_args(%a = %y, %b = %y) -> (tensor<12xi32>, tensor<12xi32>) {
    %empty = tensor.empty() : tensor<12xi32>
    %p = scf.forall (%i) = (0) to (12) step (2) shared_outs(%d = %empty) -> (tensor<12xi32>) {
      %in = tensor.extract_slice %x[%k, %i] [1, 2] [1, 1] : tensor<3x12xi32> to tensor<2xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %in into %d[%i] [2] [1] : tensor<2xi32> into tensor<12xi32>
      }
    } {mapping = [#gpu.thread<x>]}
    %1 = scf.forall (%i) = (0) to (12) step (3) shared_outs(%d = %a) -> (tensor<12xi32>) {
      %in = tensor.extract_slice %p[%i] [3] [1] : tensor<12xi32> to tensor<3xi32>
      %own = tensor.extract_slice %d[%i] [3] [1] : tensor<12xi32> to tensor<3xi32>
      %tile = linalg.add ins(%in, %own : tensor<3xi32>, tensor<3xi32>) outs(%own : tensor<3xi32>) -> tensor<3xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %tile into %d[%i] [3] [1] : tensor<3xi32> into tensor<12xi32>
      }
    } {mapping = [#gpu.thread<x>]}
    %2 = scf.forall (%i) = (0) to (12) step (4) shared_outs(%d = %b) -> (tensor<12xi32>) {
      %in = tensor.extract_slice %p[%i] [4] [1] : tensor<12xi32> to tensor<4xi32>
      %own = tensor.extract_slice %d[%i] [4] [1] : tensor<12xi32> to tensor<4xi32>
      %tile = linalg.sub ins(%in, %own : tensor<4xi32>, tensor<4xi32>) outs(%own : tensor<4xi32>) -> tensor<4xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %tile into %d[%i] [4] [1] : tensor<4xi32> into tensor<12xi32>
      }
    } {mapping = [#gpu.thread<x>]}
    scf.yield %1, %2 : tensor<12xi32>, tensor<12xi32>
  }
  return %0#0, %0#1 : tensor<12xi32>, tensor<12xi32>
}

// A thread may hold 32 KiB, and no more.
// CHECK-LABEL: func @largest_tile_of_a_thread
// CHECK: linalg.add {{.*}} -> tensor<16386xi32>
// CHECK: scf.forall (
// CHECK: linalg.mul {{.*}} -> tensor<8192xi32>
func.func @largest_tile_of_a_thread(%x: tensor<16386xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %empty = tensor.empty() : tensor<16386xi32>
  %over = linalg.add ins(%x, %x : tensor<16386xi32>, tensor<16386xi32>) outs(%empty : tensor<16386xi32>) -> tensor<16386xi32>
  %fits = linalg.mul ins(%x, %x : tensor<16386xi32>, tensor<16386xi32>) outs(%empty : tensor<16386xi32>) -> tensor<16386xi32>
  %0 = scf.forall (%i) in (2) shared_outs(%d = %y) -> (tensor<2xi32>) {
    %at = affine.apply affine_map<(i) -> (i * 8193)>(%i)
    %more = tensor.extract_slice %over[%at] [8193] [1] : tensor<16386xi32> to tensor<8193xi32>
    %less = tensor.extract_slice %fits[%at] [8192] [1] : tensor<16386xi32> to tensor<8192xi32>
    %own = tensor.extract_slice %d[%i] [1] [1] : tensor<2xi32> to tensor<i32>
    %part = linalg.reduce { arith.addi } ins(%more : tensor<8193xi32>) outs(%own : tensor<i32>) dimensions = [0]
    %sum = linalg.reduce { arith.addi } ins(%less : tensor<8192xi32>) outs(%part : tensor<i32>) dimensions = [0]
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %sum into %d[%i] [1] [1] : tensor<i32> into tensor<2xi32>
    }
  } {mapping = [#gpu.thread<x>]}
  return %0 : tensor<2xi32>
}

// The slice keeps the product outside. CSE would merge a copy in the loop with it, round after round.
// CHECK-LABEL: func @op_with_another_reader
// CHECK: linalg.mul
// CHECK: scf.forall (
// CHECK-NOT: linalg.mul
func.func @op_with_another_reader(%x: tensor<12xi32>) -> tensor<8xi32> {
  %p = linalg.mul ins(%x, %x : tensor<12xi32>, tensor<12xi32>) outs(%x : tensor<12xi32>) -> tensor<12xi32>
  %start = tensor.extract_slice %p[0] [8] [1] : tensor<12xi32> to tensor<8xi32>
  %0 = scf.forall (%i) in (4) shared_outs(%d = %start) -> (tensor<8xi32>) {
    %own = tensor.extract_slice %d[%i] [1] [1] : tensor<8xi32> to tensor<i32>
    %sum = linalg.reduce { arith.addi } ins(%p : tensor<12xi32>) outs(%own : tensor<i32>) dimensions = [0]
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %sum into %d[%i] [1] [1] : tensor<i32> into tensor<8xi32>
    }
  } {mapping = [#gpu.thread<x>]}
  return %0 : tensor<8xi32>
}
