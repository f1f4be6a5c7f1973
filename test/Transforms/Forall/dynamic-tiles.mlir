// A fill joins the loop that starts from it only if tiles of a dynamic width are known to cover it.
// RUN: rota apply %s | FileCheck %s
// RUN: %python -m check_each %s --shape 5x10

!op = !transform.any_op
!int = !transform.param<i64>

// Of four shares of five rows, one is short and one is empty.
// CHECK-LABEL: func @num_threads
// CHECK-NOT: linalg.fill
// CHECK: scf.forall (%{{.*}}) in (4)
// CHECK: linalg.fill
func.func @num_threads(%x: tensor<?x?xi32>, %value: i32) -> tensor<?x?xi32> {
  %start = linalg.fill ins(%value : i32) outs(%x : tensor<?x?xi32>) -> tensor<?x?xi32>
  %0 = linalg.add {shares} ins(%x, %start : tensor<?x?xi32>, tensor<?x?xi32>) outs(%start : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}

// CHECK-LABEL: func @dynamic_step
// CHECK-NOT: linalg.fill
// CHECK: scf.forall (
// CHECK: linalg.fill
func.func @dynamic_step(%x: tensor<?x?xi32>, %value: i32) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xi32>
  %n = tensor.dim %x, %c1 : tensor<?x?xi32>
  %step = affine.max affine_map<()[n] -> (1, n floordiv 3)>()[%n]
  %start = linalg.fill ins(%value : i32) outs(%x : tensor<?x?xi32>) -> tensor<?x?xi32>
  %0 = scf.forall (%j) = (0) to (%n) step (%step) shared_outs(%d = %start) -> (tensor<?x?xi32>) {
    %size = affine.min affine_map<(j)[n, step] -> (step, n - j)>(%j)[%n, %step]
    %own = tensor.extract_slice %d[0, %j] [%m, %size] [1, 1] : tensor<?x?xi32> to tensor<?x?xi32>
    %tile = linalg.add ins(%own, %own : tensor<?x?xi32>, tensor<?x?xi32>) outs(%own : tensor<?x?xi32>) -> tensor<?x?xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[0, %j] [%m, %size] [1, 1] : tensor<?x?xi32> into tensor<?x?xi32>
    }
  }
  return %0 : tensor<?x?xi32>
}

// CHECK-LABEL: func @tiles_narrower_than_the_step
// CHECK: linalg.fill
// CHECK: scf.forall (
func.func @tiles_narrower_than_the_step(%x: tensor<?x?xi32>, %value: i32) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xi32>
  %n = tensor.dim %x, %c1 : tensor<?x?xi32>
  %step = affine.max affine_map<()[n] -> (1, n floordiv 3)>()[%n]
  %start = linalg.fill ins(%value : i32) outs(%x : tensor<?x?xi32>) -> tensor<?x?xi32>
  %0 = scf.forall (%j) = (0) to (%n) step (%step) shared_outs(%d = %start) -> (tensor<?x?xi32>) {
    %size = affine.min affine_map<(j)[n, step] -> (step - 1, n - j)>(%j)[%n, %step]
    %own = tensor.extract_slice %d[0, %j] [%m, %size] [1, 1] : tensor<?x?xi32> to tensor<?x?xi32>
    %tile = linalg.add ins(%own, %own : tensor<?x?xi32>, tensor<?x?xi32>) outs(%own : tensor<?x?xi32>) -> tensor<?x?xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[0, %j] [%m, %size] [1, 1] : tensor<?x?xi32> into tensor<?x?xi32>
    }
  }
  return %0 : tensor<?x?xi32>
}

// CHECK-LABEL: func @shares_rounded_down
// CHECK: linalg.fill
// CHECK: scf.forall (
func.func @shares_rounded_down(%x: tensor<?x?xi32>, %value: i32) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xi32>
  %n = tensor.dim %x, %c1 : tensor<?x?xi32>
  %size = affine.apply affine_map<()[n] -> (n floordiv 4)>()[%n]
  %start = linalg.fill ins(%value : i32) outs(%x : tensor<?x?xi32>) -> tensor<?x?xi32>
  %0 = scf.forall (%share) in (4) shared_outs(%d = %start) -> (tensor<?x?xi32>) {
    %j = affine.apply affine_map<(share)[size] -> (share * size)>(%share)[%size]
    %own = tensor.extract_slice %d[0, %j] [%m, %size] [1, 1] : tensor<?x?xi32> to tensor<?x?xi32>
    %tile = linalg.add ins(%own, %own : tensor<?x?xi32>, tensor<?x?xi32>) outs(%own : tensor<?x?xi32>) -> tensor<?x?xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[0, %j] [%m, %size] [1, 1] : tensor<?x?xi32> into tensor<?x?xi32>
    }
  }
  return %0 : tensor<?x?xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match attributes {shares} in %payload : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_forall %op num_threads [4] : (!op) -> (!op, !op)
    %zero = transform.param.constant 0 : i64 -> !int
    transform.rota.fuse_and_hoist %payload max_recompute %zero explain %zero : (!op, !int, !int) -> ()
    transform.yield
  }
}

// Stock MLIR folds the two divisions, composed with the product, to 1.
func.func @divides_twice_by_a_factor(%x: tensor<?x?xi32>, %y: tensor<24xi32>) -> tensor<24xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x?xi32>
  %s = affine.min affine_map<()[n] -> (2, n + 1)>()[%n]
  %e = tensor.empty() : tensor<24xi32>
  %p = linalg.add ins(%y, %y : tensor<24xi32>, tensor<24xi32>) outs(%e : tensor<24xi32>) -> tensor<24xi32>
  %r = scf.forall (%i) in (24) shared_outs(%d = %y) -> (tensor<24xi32>) {
    %m = arith.muli %i, %s : index
    %at = affine.apply affine_map<()[i, s] -> (i floordiv s)>()[%m, %s]
    %half = affine.apply affine_map<()[i, s] -> (i floordiv s)>()[%at, %s]
    %tile = tensor.extract_slice %p[%half] [1] [1] : tensor<24xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [1] [1] : tensor<1xi32> into tensor<24xi32>
    }
  }
  return %r : tensor<24xi32>
}
