// RUN: rota apply %s -t sm_80 | FileCheck %s
// RUN: %python -m check_each %s
// RUN: %if cuda %{ %python -m check_each %s -t sm_80 --device=sim %}

!op = !transform.any_op

// CHECK-LABEL: func @paired
// CHECK: scf.forall (
// CHECK-NOT: {{rota.collective|scf.for}}
// CHECK: %[[SQUARE:.*]] = linalg.mul
// CHECK: linalg.mul ins(%[[SQUARE]], %[[SQUARE]]
// CHECK-COUNT-2: tensor.parallel_insert_slice
func.func @paired(%x: tensor<24xi32>, %y: tensor<24xi32>) -> (tensor<24xi32>, tensor<24xi32>) {
  %p = scf.forall (%i) = (0) to (24) step (4) shared_outs(%d = %y) -> (tensor<24xi32>) {
    %in = tensor.extract_slice %x[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %own = tensor.extract_slice %d[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %tile = linalg.mul ins(%in, %in : tensor<4xi32>, tensor<4xi32>) outs(%own : tensor<4xi32>) -> tensor<4xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [4] [1] : tensor<4xi32> into tensor<24xi32>
    }
  } {producer, mapping = [#gpu.thread<x>]}
  %c = scf.forall (%i) = (0) to (24) step (4) shared_outs(%d = %x) -> (tensor<24xi32>) {
    %in = tensor.extract_slice %p[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %own = tensor.extract_slice %d[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %tile = linalg.mul ins(%in, %in : tensor<4xi32>, tensor<4xi32>) outs(%own : tensor<4xi32>) -> tensor<4xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [4] [1] : tensor<4xi32> into tensor<24xi32>
    }
  } {consumer, mapping = [#gpu.thread<x>]}
  return %p, %c : tensor<24xi32>, tensor<24xi32>
}

// Eight iterations are shared by three threads, and the init is dead.
// CHECK-LABEL: func @more_iterations
// CHECK: scf.forall (
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty
// CHECK-NEXT: rota.collective (%{{.*}}) in (8) shared_outs(%{{.*}} = %[[EMPTY]])
// CHECK-NOT: scf.forall (
func.func @more_iterations(%x: tensor<24xi32>, %y: tensor<24xi32>) -> tensor<24xi32> {
  %p = scf.forall (%i) = (0) to (24) step (3) shared_outs(%d = %y) -> (tensor<24xi32>) {
    %in = tensor.extract_slice %x[%i] [3] [1] : tensor<24xi32> to tensor<3xi32>
    %own = tensor.extract_slice %d[%i] [3] [1] : tensor<24xi32> to tensor<3xi32>
    %tile = linalg.mul ins(%in, %in : tensor<3xi32>, tensor<3xi32>) outs(%own : tensor<3xi32>) -> tensor<3xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [3] [1] : tensor<3xi32> into tensor<24xi32>
    }
  } {producer, mapping = [#gpu.thread<x>]}
  %c = scf.forall (%i) = (0) to (24) step (8) shared_outs(%d = %x) -> (tensor<24xi32>) {
    %in = tensor.extract_slice %p[%i] [8] [1] : tensor<24xi32> to tensor<8xi32>
    %own = tensor.extract_slice %d[%i] [8] [1] : tensor<24xi32> to tensor<8xi32>
    %tile = linalg.mul ins(%in, %in : tensor<8xi32>, tensor<8xi32>) outs(%own : tensor<8xi32>) -> tensor<8xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [8] [1] : tensor<8xi32> into tensor<24xi32>
    }
  } {consumer, mapping = [#gpu.thread<x>]}
  return %c : tensor<24xi32>
}

// CHECK-LABEL: func @keeps_the_init
// CHECK: rota.collective (%{{.*}}) in (3) shared_outs(%{{.*}} = %arg1)
func.func @keeps_the_init(%x: tensor<24xi32>, %y: tensor<24xi32>) -> tensor<24xi32> {
  %p = scf.forall (%i) = (6) to (21) step (5) shared_outs(%d = %y) -> (tensor<24xi32>) {
    %in = tensor.extract_slice %x[%i] [5] [1] : tensor<24xi32> to tensor<5xi32>
    %own = tensor.extract_slice %d[%i] [5] [1] : tensor<24xi32> to tensor<5xi32>
    %tile = linalg.mul ins(%in, %in : tensor<5xi32>, tensor<5xi32>) outs(%own : tensor<5xi32>) -> tensor<5xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [5] [1] : tensor<5xi32> into tensor<24xi32>
    }
  } {producer, mapping = [#gpu.thread<x>]}
  %c = scf.forall (%i) = (0) to (24) step (2) shared_outs(%d = %x) -> (tensor<24xi32>) {
    %in = tensor.extract_slice %p[%i] [2] [1] : tensor<24xi32> to tensor<2xi32>
    %own = tensor.extract_slice %d[%i] [2] [1] : tensor<24xi32> to tensor<2xi32>
    %tile = linalg.mul ins(%in, %in : tensor<2xi32>, tensor<2xi32>) outs(%own : tensor<2xi32>) -> tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [2] [1] : tensor<2xi32> into tensor<24xi32>
    }
  } {consumer, mapping = [#gpu.thread<x>]}
  return %c : tensor<24xi32>
}

// CHECK-LABEL: func @passes_the_result_on
// CHECK: %[[BOTH:.*]]:2 = scf.forall (
// CHECK: rota.collective
// CHECK: return %[[BOTH]]#1, %[[BOTH]]#0
func.func @passes_the_result_on(%x: tensor<24xi32>, %y: tensor<24xi32>) -> (tensor<24xi32>, tensor<24xi32>) {
  %p = scf.forall (%i) = (0) to (24) step (3) shared_outs(%d = %y) -> (tensor<24xi32>) {
    %in = tensor.extract_slice %x[%i] [3] [1] : tensor<24xi32> to tensor<3xi32>
    %own = tensor.extract_slice %d[%i] [3] [1] : tensor<24xi32> to tensor<3xi32>
    %tile = linalg.mul ins(%in, %in : tensor<3xi32>, tensor<3xi32>) outs(%own : tensor<3xi32>) -> tensor<3xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [3] [1] : tensor<3xi32> into tensor<24xi32>
    }
  } {producer, mapping = [#gpu.thread<x>]}
  %c = scf.forall (%i) = (0) to (24) step (8) shared_outs(%d = %x) -> (tensor<24xi32>) {
    %in = tensor.extract_slice %p[%i] [8] [1] : tensor<24xi32> to tensor<8xi32>
    %own = tensor.extract_slice %d[%i] [8] [1] : tensor<24xi32> to tensor<8xi32>
    %tile = linalg.mul ins(%in, %in : tensor<8xi32>, tensor<8xi32>) outs(%own : tensor<8xi32>) -> tensor<8xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [8] [1] : tensor<8xi32> into tensor<24xi32>
    }
  } {consumer, mapping = [#gpu.thread<x>]}
  return %p, %c : tensor<24xi32>, tensor<24xi32>
}

// The dimension that is mapped to x comes last.
// CHECK-LABEL: func @two_results_and_a_reshape
// CHECK: %[[TILES:.*]]:2 = rota.collective (%{{.*}}) in (3, 4)
// CHECK: tensor.collapse_shape %[[TILES]]#0
// CHECK: tensor.extract %[[TILES]]#1
func.func @two_results_and_a_reshape(%x: tensor<4x6xi32>, %y: tensor<24xi32>) -> tensor<24xi32> {
  %p:2 = scf.forall (%i, %j) = (0, 0) to (4, 6) step (1, 2) shared_outs(%d = %x, %e = %x) -> (tensor<4x6xi32>, tensor<4x6xi32>) {
    %in = tensor.extract_slice %d[%i, %j] [1, 2] [1, 1] : tensor<4x6xi32> to tensor<1x2xi32>
    %square = linalg.mul ins(%in, %in : tensor<1x2xi32>, tensor<1x2xi32>) outs(%in : tensor<1x2xi32>) -> tensor<1x2xi32>
    %twice = linalg.add ins(%in, %in : tensor<1x2xi32>, tensor<1x2xi32>) outs(%in : tensor<1x2xi32>) -> tensor<1x2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %square into %d[%i, %j] [1, 2] [1, 1] : tensor<1x2xi32> into tensor<4x6xi32>
      tensor.parallel_insert_slice %twice into %e[%i, %j] [1, 2] [1, 1] : tensor<1x2xi32> into tensor<4x6xi32>
    }
  } {producer, mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  %flat = tensor.collapse_shape %p#0 [[0, 1]] : tensor<4x6xi32> into tensor<24xi32>
  %c = scf.forall (%i) = (0) to (20) step (4) shared_outs(%d = %y) -> (tensor<24xi32>) {
    %c3 = arith.constant 3 : index
    %corner = tensor.extract %p#1[%c3, %c3] : tensor<4x6xi32>
    %own = tensor.extract_slice %d[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %start = linalg.fill ins(%corner : i32) outs(%own : tensor<4xi32>) -> tensor<4xi32>
    %in = tensor.extract_slice %flat[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %first = tensor.extract_slice %flat[0] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %sum = linalg.add ins(%in, %start : tensor<4xi32>, tensor<4xi32>) outs(%start : tensor<4xi32>) -> tensor<4xi32>
    %tile = linalg.add ins(%first, %sum : tensor<4xi32>, tensor<4xi32>) outs(%sum : tensor<4xi32>) -> tensor<4xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [4] [1] : tensor<4xi32> into tensor<24xi32>
    }
  } {consumer, mapping = [#gpu.thread<x>]}
  return %c : tensor<24xi32>
}

// Each block runs the two iterations that it needs, in place.
// CHECK-LABEL: func @recomputed
// CHECK: scf.forall (
// CHECK: scf.for %{{.*}} = %c0 to %c2 {{.*}} -> (tensor<8xi32>)
// CHECK: linalg.mul {{.*}} -> tensor<4xi32>
// CHECK-NEXT: tensor.insert_slice
func.func @recomputed(%x: tensor<24xi32>, %y: tensor<24xi32>) -> tensor<24xi32> {
  %p = scf.forall (%i) = (0) to (24) step (4) shared_outs(%d = %y) -> (tensor<24xi32>) {
    %in = tensor.extract_slice %x[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %own = tensor.extract_slice %d[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %tile = linalg.mul ins(%in, %in : tensor<4xi32>, tensor<4xi32>) outs(%own : tensor<4xi32>) -> tensor<4xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [4] [1] : tensor<4xi32> into tensor<24xi32>
    }
  } {producer, mapping = [#gpu.block<x>]}
  %c = scf.forall (%i) = (0) to (24) step (8) shared_outs(%d = %x) -> (tensor<24xi32>) {
    %in = tensor.extract_slice %p[%i] [8] [1] : tensor<24xi32> to tensor<8xi32>
    %own = tensor.extract_slice %d[%i] [8] [1] : tensor<24xi32> to tensor<8xi32>
    %tile = linalg.mul ins(%in, %in : tensor<8xi32>, tensor<8xi32>) outs(%own : tensor<8xi32>) -> tensor<8xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [8] [1] : tensor<8xi32> into tensor<24xi32>
    }
  } {consumer, mapping = [#gpu.block<x>]}
  return %c : tensor<24xi32>
}

// CHECK-LABEL: func @recomputed_and_clipped
// CHECK: scf.forall (
// CHECK: scf.for
// CHECK: tensor.insert_slice {{.*}} : tensor<?xi32> into tensor<8xi32>
// CHECK-NOT: scf.forall (
func.func @recomputed_and_clipped(%x: tensor<24xi32>, %y: tensor<24xi32>) -> tensor<24xi32> {
  %p = scf.forall (%i) = (6) to (21) step (5) shared_outs(%d = %y) -> (tensor<24xi32>) {
    %in = tensor.extract_slice %x[%i] [5] [1] : tensor<24xi32> to tensor<5xi32>
    %own = tensor.extract_slice %d[%i] [5] [1] : tensor<24xi32> to tensor<5xi32>
    %tile = linalg.mul ins(%in, %in : tensor<5xi32>, tensor<5xi32>) outs(%own : tensor<5xi32>) -> tensor<5xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [5] [1] : tensor<5xi32> into tensor<24xi32>
    }
  } {producer}
  %c = scf.forall (%i) = (0) to (24) step (8) shared_outs(%d = %x) -> (tensor<24xi32>) {
    %in = tensor.extract_slice %p[%i] [8] [1] : tensor<24xi32> to tensor<8xi32>
    %own = tensor.extract_slice %d[%i] [8] [1] : tensor<24xi32> to tensor<8xi32>
    %tile = linalg.mul ins(%in, %in : tensor<8xi32>, tensor<8xi32>) outs(%own : tensor<8xi32>) -> tensor<8xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [8] [1] : tensor<8xi32> into tensor<24xi32>
    }
  } {consumer}
  return %c : tensor<24xi32>
}

// The producer divides its variable twice by its step, which stock affine maps get wrong for a product.
// CHECK-LABEL: func @step_divided_out
// CHECK: rota.collective
// CHECK: arith.muli
func.func @step_divided_out(%x: tensor<?xi32>, %y: tensor<24xi32>) -> tensor<24xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %step = affine.min affine_map<()[n] -> (2, n + 1)>()[%n]
  %same = affine.min affine_map<()[n] -> (2, n + 1)>()[%n]
  %end = affine.apply affine_map<()[step] -> (step * 24)>()[%step]
  %p = scf.forall (%i) = (0) to (%end) step (%step) shared_outs(%d = %y) -> (tensor<24xi32>) {
    %at = affine.apply affine_map<()[i, step] -> (i floordiv step)>()[%i, %same]
    %half = affine.apply affine_map<()[at, step] -> (at floordiv step)>()[%at, %same]
    %tile = tensor.extract_slice %y[%half] [1] [1] : tensor<24xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%at] [1] [1] : tensor<1xi32> into tensor<24xi32>
    }
  } {producer, mapping = [#gpu.thread<x>]}
  %c = scf.forall (%j) = (0) to (24) step (8) shared_outs(%e = %y) -> (tensor<24xi32>) {
    %tile = tensor.extract_slice %p[%j] [8] [1] : tensor<24xi32> to tensor<8xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %e[%j] [8] [1] : tensor<8xi32> into tensor<24xi32>
    }
  } {consumer, mapping = [#gpu.thread<x>]}
  return %c : tensor<24xi32>
}

// One thread recomputes what it reads, so it runs the producer's thread loop alone.
// CHECK-LABEL: func @recomputed_by_a_thread
// CHECK-COUNT-3: scf.forall (
// CHECK: linalg.mul
// CHECK: #gpu.thread
// CHECK-NOT: #gpu.thread
// CHECK: #gpu.block
func.func @recomputed_by_a_thread(%x: tensor<24xi32>, %y: tensor<24xi32>) -> tensor<24xi32> {
  %p = scf.forall (%i) = (0) to (24) step (4) shared_outs(%d = %y) -> (tensor<24xi32>) {
    %part = tensor.extract_slice %d[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %tile = scf.forall (%t) in (4) shared_outs(%f = %part) -> (tensor<4xi32>) {
      %own = tensor.extract_slice %f[%t] [1] [1] : tensor<4xi32> to tensor<1xi32>
      %square = linalg.mul ins(%own, %own : tensor<1xi32>, tensor<1xi32>) outs(%own : tensor<1xi32>) -> tensor<1xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %square into %f[%t] [1] [1] : tensor<1xi32> into tensor<4xi32>
      }
    } {mapping = [#gpu.thread<x>]}
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [4] [1] : tensor<4xi32> into tensor<24xi32>
    }
  } {producer, mapping = [#gpu.block<x>]}
  %c = scf.forall (%j) = (0) to (24) step (12) shared_outs(%e = %x) -> (tensor<24xi32>) {
    %part = tensor.extract_slice %e[%j] [12] [1] : tensor<24xi32> to tensor<12xi32>
    %tile = scf.forall (%t) = (0) to (12) step (3) shared_outs(%f = %part) -> (tensor<12xi32>) {
      %at = arith.addi %j, %t : index
      %in = tensor.extract_slice %p[%at] [3] [1] : tensor<24xi32> to tensor<3xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %in into %f[%t] [3] [1] : tensor<3xi32> into tensor<12xi32>
      }
    } {mapping = [#gpu.thread<x>]}
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %e[%j] [12] [1] : tensor<12xi32> into tensor<24xi32>
    }
  } {consumer, mapping = [#gpu.block<x>]}
  return %c : tensor<24xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    transform.foreach %functions : !op {
    ^bb0(%function: !op):
      %producer = transform.structured.match attributes {producer} in %function : (!op) -> !op
      %consumer = transform.structured.match attributes {consumer} in %function : (!op) -> !op
      transform.rota.fuse_forall %producer into %consumer : (!op, !op) -> !op
    }
    transform.yield
  }
}
