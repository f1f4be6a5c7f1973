// Upstream's tiling and fusion take gathers and scatters, through their TilingInterface.

// DEFINE: %{from} =
// DEFINE: %{check} = rota check %s --shape 7x10 --entry-point %{from}
// DEFINE: %{both} = rota apply %s --entry-point %{from} | FileCheck %s --check-prefix=%{from} && %{check}

!op = !transform.any_op

// The gather transposes below a row that it skips, and the scatter reverses the rows and drops one.
func.func @f(%x: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  %m = tensor.dim %x, %c0 : tensor<?x?xi32>
  %n = tensor.dim %x, %c1 : tensor<?x?xi32>
  %rows = arith.addi %n, %c1 : index
  %empty = tensor.empty(%rows, %m) : tensor<?x?xi32>
  %sevens = linalg.fill ins(%seven : i32) outs(%empty : tensor<?x?xi32>) -> tensor<?x?xi32>
  %gathered = rota.gather ins(%x : tensor<?x?xi32>) outs(%sevens : tensor<?x?xi32>) {
  ^bb0(%i: index, %j: index):
    %column = arith.subi %i, %c1 : index
    %inside = arith.cmpi sge, %i, %c1 : index
    rota.choose input 0[%j, %column] if %inside, skip
  } -> tensor<?x?xi32>
  %squares = linalg.mul ins(%gathered, %gathered : tensor<?x?xi32>, tensor<?x?xi32>) outs(%empty : tensor<?x?xi32>) -> tensor<?x?xi32>
  %scattered = rota.scatter ins(%squares : tensor<?x?xi32>) outs(%sevens : tensor<?x?xi32>) {
  ^bb0(%i: index, %j: index):
    %row = arith.subi %n, %i : index
    %kept = arith.cmpi slt, %i, %n : index
    rota.choose dest[%row, %j] if %kept, skip
  } -> tensor<?x?xi32>
  return %scattered : tensor<?x?xi32>
}

module attributes {transform.with_named_sequence} {
  // REDEFINE: %{from} = in_order
  // RUN: %{both}
  // in_order-COUNT-2: scf.for %
  // in_order: rota.gather
  // in_order-COUNT-2: scf.for %
  // in_order: rota.scatter
  transform.named_sequence @in_order(%payload: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["rota.gather", "rota.scatter"]} in %payload : (!op) -> !op
    %tiles, %loops:2 = transform.structured.tile_using_for %ops tile_sizes [4, 3] : (!op) -> (!op, !op, !op)
    transform.yield
  }

  // REDEFINE: %{from} = in_parallel
  // RUN: %{both}
  // RUN: %if cuda %{ %{check} -t sm_80 --device=sim %}
  // in_parallel: scf.forall (
  // in_parallel: rota.gather
  // in_parallel: scf.forall.in_parallel
  transform.named_sequence @in_parallel(%payload: !op {transform.readonly}) {
    %gather = transform.structured.match ops{["rota.gather"]} in %payload : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_forall %gather tile_sizes [4, 3] : (!op) -> (!op, !op)
    transform.rota.run_on_threads %loop : !op
    transform.yield
  }

  // REDEFINE: %{from} = all_fused
  // RUN: %{both}
  // all_fused-COUNT-2: scf.for %
  // all_fused: rota.gather
  // all_fused: linalg.mul
  // all_fused: rota.scatter
  transform.named_sequence @all_fused(%payload: !op {transform.readonly}) {
    %scatter = transform.structured.match ops{["rota.scatter"]} in %payload : (!op) -> !op
    %tile, %loops:2 = transform.structured.fuse %scatter tile_sizes [4, 3] : (!op) -> (!op, !op, !op)
    transform.yield
  }

  // REDEFINE: %{from} = into_loop
  // RUN: %{both}
  // into_loop: scf.forall (
  // into_loop: rota.gather
  // into_loop: scf.forall.in_parallel
  transform.named_sequence @into_loop(%payload: !op {transform.readonly}) {
    %mul = transform.structured.match ops{["linalg.mul"]} in %payload : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_forall %mul tile_sizes [4, 3] : (!op) -> (!op, !op)
    %gather = transform.structured.match ops{["rota.gather"]} in %payload : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %gather into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }

  // REDEFINE: %{from} = fuse_and_hoist
  // RUN: %{both}
  // fuse_and_hoist-NOT: rota.gather
  // fuse_and_hoist: scf.forall (
  // fuse_and_hoist: rota.gather
  // fuse_and_hoist: scf.forall.in_parallel
  transform.named_sequence @fuse_and_hoist(%payload: !op {transform.readonly}) {
    %mul = transform.structured.match ops{["linalg.mul"]} in %payload : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_forall %mul tile_sizes [4, 3] : (!op) -> (!op, !op)
    transform.include @"fuse-and-hoist.__transform_main" failures(propagate) (%payload) : (!op) -> ()
    transform.yield
  }

  // RUN: not rota apply %s --entry-point racing 2>&1 | FileCheck %s --check-prefix=RACING
  // RACING: cannot be tiled with a forall: each iteration would insert all of the destination
  // RACING: use 'transform.rota.tile_relayout parallel'
  transform.named_sequence @racing(%payload: !op {transform.readonly}) {
    %scatter = transform.structured.match ops{["rota.scatter"]} in %payload : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_forall %scatter tile_sizes [4, 3] : (!op) -> (!op, !op)
    transform.yield
  }
}
