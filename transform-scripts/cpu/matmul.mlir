// A matrix product on tensors: threaded, blocked for the caches, tiled for the registers.
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @rule(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    transform.rota.describe<"op"> %root : (!op) -> !transform.any_param
    transform.rota.require "op.name == 'linalg.matmul' && op.on_tensors && op.type[2] != 'i1'"

    %lanes = transform.rota.eval<"lanes"> "max(1, target.vector_bytes / op.bytes[2])" -> !int
    %nr = transform.tune.knob<"nr"> options = {from = 1, to = 256} {default = "lanes * target.vector_registers / 8"} -> !int
    %mr = transform.tune.knob<"mr"> options = {from = 1, to = 32} {default = "(target.vector_registers - 1) / ceil_div(nr, lanes) - 1"} -> !int
    transform.tune.knob<"kc"> options = {from = 8, to = 8192, step = 8} {default = "target.l1_bytes / 64"} -> !int
    transform.tune.knob<"nc"> options = {from = 8, to = 8192, step = 8} {default = "target.l2_bytes / 2 / (kc * op.bytes[1])"} -> !int
    transform.tune.knob<"mc"> options = {from = 1, to = 65536} {default = "target.l3_bytes / 4 / (kc * op.bytes[0])"} -> !int
    transform.tune.knob<"grain"> options = {from = 1, to = 1000000000} {default = "100000"} -> !int

    transform.rota.eval_at_run_time<"work"> "size[0] * size[1] * size[2] / grain" at %root : !op -> !op
    transform.rota.eval_at_run_time<"workers"> "work < 2 ? 1 : min(work, threads)" at %root : !op -> !op
    transform.rota.eval_at_run_time<"row_parts"> "ceil_div(workers, max(1, size[1] / clamp(size[0], nr, 256)))" at %root : !op -> !op
    %rows = transform.rota.eval_at_run_time<"rows"> "max(mr, round_up(ceil_div(size[0], row_parts), mr))" at %root : !op -> !op
    %columns = transform.rota.eval_at_run_time "max(nr, round_up(ceil_div(size[1], workers / row_parts), nr))" at %root : !op -> !op
    %m = transform.rota.eval_at_run_time "round_up(ceil_div(rows, ceil_div(rows, mc)), mr)" at %root : !op -> !op
    %k = transform.rota.eval_at_run_time<"k"> "max(1, ceil_div(size[2], max(1, ceil_div(size[2], kc))))" at %root : !op -> !op
    %n = transform.rota.eval_at_run_time "max(nr, round_down(nc * kc / k, nr))" at %root : !op -> !op

    %share, %threads = transform.rota.tile parallel %root [%rows, %columns] : (!op, !op, !op) -> (!op, !op)
    transform.rota.run_on_threads %threads : !op
    %slab, %ic = transform.rota.tile %share [%m, 0, 0] : (!op, !op) -> (!op, !op)
    %slice, %pc = transform.rota.tile %slab [0, 0, %k] : (!op, !op) -> (!op, !op)
    transform.rota.fold_fill_into_loop %pc : !op
    %block, %jc = transform.rota.tile %slice [0, %n, 0] : (!op, !op) -> (!op, !op)
    %tile, %ir, %jr = transform.rota.tile %block [%mr, %nr, 0] : (!op, !int, !int) -> (!op, !op, !op)

    %packed, %copy, %panels = transform.rota.pack_operand %tile operand 1 before %ir : (!op, !op) -> (!op, !op, !op)
    %row, %depth = transform.rota.tile %copy [1, 0] : (!op) -> (!op, !op)
    transform.rota.interchange_loops %panels, %depth : !op, !op
    %full_row, %short_row = transform.rota.split_full_tiles %row dimension 1 : (!op) -> (!op, !op)
    %copies = transform.merge_handles %full_row, %short_row : !op
    transform.structured.vectorize %copies vector_sizes [1, %nr] : !op, !int

    transform.rota.prefetch %packed operand 2 offsets [%mr, 0] sizes [%mr, %nr] locality 3 : (!op, !int, !int, !int) -> ()
    %tall, %short = transform.rota.split_full_tiles %packed dimension 0 : (!op) -> (!op, !op)
    %full, %right = transform.rota.split_full_tiles %tall dimension 1 : (!op) -> (!op, !op)
    %bottom, %corner = transform.rota.split_full_tiles %short dimension 1 : (!op) -> (!op, !op)
    %few = transform.rota.eval "min(mr, ceil_div(8, ceil_div(nr, lanes)))" -> !int
    %low, %high = transform.rota.split_by_size %bottom dimension 0 at_most %few : (!op, !int) -> (!op, !op)
    %narrow, %wide = transform.rota.split_by_size %right dimension 1 at_most %lanes : (!op, !int) -> (!op, !op)
    %large = transform.merge_handles %full, %high, %wide, %corner : !op
    transform.include @microkernel failures(propagate) (%large, %mr, %nr) : (!op, !int, !int) -> ()
    transform.include @microkernel failures(propagate) (%low, %few, %nr) : (!op, !int, !int) -> ()
    transform.include @microkernel failures(propagate) (%narrow, %mr, %lanes) : (!op, !int, !int) -> ()

    transform.include @simplify failures(propagate) (%kernel) : (!op) -> ()
    %steps = transform.structured.match ops{["scf.for"]} attributes {microkernel} in %kernel : (!op) -> !op
    transform.apply_licm to %steps : !op
    transform.loop.hoist_loop_invariant_subsets %steps : !op
    transform.include @simplify failures(propagate) (%kernel) : (!op) -> ()
    transform.rota.unroll_vectors %kernel lanes %lanes : (!op, !int) -> ()
    transform.apply_cse to %kernel : !op
    transform.yield
  }

  transform.named_sequence private @microkernel(%tiles: !op {transform.consumed}, %rows: !int {transform.readonly}, %columns: !int {transform.readonly}) {
    %init = transform.get_producer_of_operand %tiles[2] : (!op) -> !op
    %reset = transform.select "linalg.generic" in %init : (!op) -> !op
    transform.structured.vectorize %reset vector_sizes [%rows, %columns] : !op, !int, !int
    %step, %k = transform.structured.tile_using_for %tiles tile_sizes [0, 0, 1] : (!op) -> (!op, !op)
    transform.annotate %k "microkernel" : !op
    transform.structured.vectorize %step vector_sizes [%rows, %columns, 1] : !op, !int, !int
    transform.yield
  }

  transform.named_sequence private @simplify(%kernel: !op {transform.readonly}) {
    transform.apply_patterns to %kernel {
      transform.apply_patterns.canonicalization
      transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims
      transform.apply_patterns.vector.lower_masked_transfers
      transform.apply_patterns.rota.simplify_transfers
      transform.apply_patterns.rota.fuse_multiply_add
    } {apply_cse} : !op
    transform.yield
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %fills = transform.structured.match ops{["linalg.fill"]} in %payload : (!op) -> !op
    %kernels = transform.rota.cut_kernels %matmuls absorbing %fills : (!op, !op) -> !op
    transform.rota.dispatch %kernels to [@rule] : (!op) -> !op
    transform.rota.inline_kernels %payload : !op
    transform.yield
  }
}
