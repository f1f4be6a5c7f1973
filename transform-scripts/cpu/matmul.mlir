// C += A * B on tensors: threaded, blocked for the caches, and tiled for the registers.
//
//   forall share of C                   one for each thread
//     for mc rows, for kc of the sum    the first kc takes the fill's place
//       for nc columns                  B's kc x nc block is packed, and stays in L2
//         for mr rows                   A's mr x kc strip is read in place, and stays in L1
//           for nr columns, for k       C's mr x nr tile stays in registers
//
// Relayout ops around the matmul take no pass of their own. B's gather is its packing, and A's packs
// each mc x kc block. C's runs before each mc rows. For a scatter, a share is computed in mb x nb blocks,
// each in a buffer.
!op = !transform.any_op
!int = !transform.param<i64>
!any = !transform.any_param
module attributes {transform.with_named_sequence} {
  transform.named_sequence @rule(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    transform.rota.describe<"op"> %root : (!op) -> !transform.any_param
    transform.rota.require "op.name == 'linalg.matmul' && op.on_tensors && op.type[2] != 'i1'"
    %lanes = transform.rota.eval<"lanes"> "max(1, target.vector_bytes / op.bytes[2])" -> !int
    %nr = transform.tune.knob<"nr"> options = {from = 1, to = 256} {default = "lanes * target.vector_registers / 8"} -> !int
    // The registers hold C's tile, a row of B, and one element of A; on NEON, a column of it.
    transform.rota.eval<"vectors"> "ceil_div(nr, lanes)" -> !int
    %mr = transform.tune.knob<"mr"> options = {from = 1, to = 32} {default = "(target.vector_registers - vectors - 1) / (vectors + (target.arch == 'aarch64'))"} -> !int
    transform.tune.knob<"kc"> options = {from = 8, to = 8192, step = 8} {default = "target.l1_bytes / (target.vector_bytes == 64 ? 48 : 64)"} -> !int
    transform.tune.knob<"nc"> options = {from = 8, to = 8192, step = 8} {default = "target.l2_bytes / 2 / (kc * op.bytes[1])"} -> !int
    %mc = transform.tune.knob<"mc"> options = {from = 1, to = 65536} {default = "round_down(target.l3_bytes / 4 / (kc * op.bytes[0]), mr)"} -> !int
    transform.tune.knob<"grain"> options = {from = 1, to = 1000000000} {default = "100000"} -> !int

    // A thread gets at least `grain` multiply-adds, in a grid of shares unless whole rows balance better.
    transform.rota.eval_at_run_time<"work"> "size[0] * size[1] * size[2] / grain" at %root : !op -> !op
    transform.rota.eval_at_run_time<"workers"> "work < 2 ? 1 : min(work, threads)" at %root : !op -> !op
    transform.rota.eval_at_run_time<"down"> "ceil_div(workers, max(1, size[1] / clamp(size[0] / 2, nr, 256)))" at %root : !op -> !op
    transform.rota.eval_at_run_time<"width"> "round_up(ceil_div(size[1], workers / down), nr)" at %root : !op -> !op
    transform.rota.eval_at_run_time<"grid"> "(size[0] / down + mr) * width < (size[0] / workers + mr) * round_up(size[1], nr)" at %root : !op -> !op
    %rows = transform.rota.eval_at_run_time "ceil_div(size[0], grid ? down : workers)" at %root : !op -> !op
    %columns = transform.rota.eval_at_run_time "grid ? width : size[1]" at %root : !op -> !op
    // The sum is cut into equal parts, and a shallower block of B is wider.
    %k = transform.rota.eval_at_run_time<"k"> "ceil_div(size[2], max(1, ceil_div(size[2], kc)))" at %root : !op -> !op
    %n = transform.rota.eval_at_run_time "max(nr, round_down(min(nc * kc / max(1, k), size[1] + nr - 1), nr))" at %root : !op -> !op

    %scatters = transform.include @"common/matmuls.expect_scatter" failures(propagate) (%kernel, %root) : (!op, !op) -> !int
    %share, %threads = transform.rota.tile parallel %root [%rows, %columns] : (!op, !op, !op) -> (!op, !op)
    transform.rota.run_on_threads %threads : !op
    %part = transform.rota.if "scatters" with (scatters = %scatters : !int) -> !op {
      // B is packed again for each block down, and a gathered A for each block across.
      transform.tune.knob<"mb"> options = {from = 1, to = 65536} {default = "1024"} -> !int
      transform.tune.knob<"nb"> options = {from = 1, to = 65536} {default = "max(nr, round_down(nc, nr)) * (op.gathered[0] ? 4 : 1)"} -> !int
      %mb = transform.rota.eval_at_run_time "ceil_div(size[0], ceil_div(size[0], mb))" at %share : !op -> !op
      %nb = transform.rota.eval_at_run_time "min(nb, size[1])" at %share : !op -> !op
      %unfused, %blocks = transform.rota.tile parallel %share [%mb, %nb] : (!op, !op, !op) -> (!op, !op)
      transform.include @"common/matmuls.fuse_scatter" failures(propagate) (%kernel, %threads) : (!op, !op) -> ()
      %fused = transform.structured.match ops{["linalg.matmul"]} in %kernel : (!op) -> !op
      transform.yield %fused : !op
    } else {
      transform.yield %share : !op
    }
    %slab = transform.rota.if "op.gathered[0]" -> !op {
      // A packed block of A leaves L2 only if it has enough columns to pay for that.
      %height = transform.rota.eval_at_run_time "min(mc, round_up(max(size[1], target.l2_bytes / 2 / (kc * op.bytes[0]), 1), mr))" at %part : !op -> !op
      %packed_rows, %ic = transform.rota.tile %part [%height] : (!op, !op) -> (!op, !op)
      transform.yield %packed_rows : !op
    } else {
      %all_rows, %ic = transform.rota.tile %part [%mc] : (!op, !int) -> (!op, !op)
      transform.yield %all_rows : !op
    }
    %slice, %pc = transform.rota.tile %slab [0, 0, %k] : (!op, !op) -> (!op, !op)
    transform.rota.fold_fill_into_loop %pc : !op
    %block, %jc = transform.rota.tile %slice [0, %n] : (!op, !op) -> (!op, !op)
    %on_rows = transform.rota.if "op.gathered[0]" -> !op {
      %packed:3 = transform.rota.pack_operand %block operand 0 before %jc : (!op, !op) -> (!op, !op, !op)
      transform.yield %packed#0 : !op
    } else {
      transform.yield %block : !op
    }
    %tile, %ir, %jr = transform.rota.tile %on_rows [%mr, %nr] : (!op, !int, !int) -> (!op, !op, !op)
    transform.rota.prefetch %tile operand 2 offsets [%mr, 0] sizes [%mr, %nr] locality 3 : (!op, !int, !int, !int) -> ()
    %b_depth = transform.rota.eval<"b_depth"> "op.inner_loop[1] == 2" -> !int
    %b_width = transform.rota.eval "1 - b_depth" -> !int
    %top, %later = transform.rota.pack_on_first_use %tile operand 1 in %ir layout [%b_depth, %b_width] : (!op, !op, !int, !int) -> (!op, !op)

    // Only edges pay for masks. Thin ones get a smaller tile, which still has 8 sums in flight.
    %few = transform.rota.eval "min(mr, ceil_div(8, vectors))" -> !int
    %tall, %short = transform.rota.split_full_tiles %later dimension 0 : (!op) -> (!op, !op)
    %full, %right = transform.rota.split_full_tiles %tall dimension 1 : (!op) -> (!op, !op)
    %bottom, %corner = transform.rota.split_full_tiles %short dimension 1 : (!op) -> (!op, !op)
    %top_full, %top_right = transform.rota.split_full_tiles %top dimension 1 : (!op) -> (!op, !op)
    %low, %high = transform.rota.split_by_size %bottom dimension 0 at_most %few : (!op, !int) -> (!op, !op)
    %rights = transform.merge_handles %top_right, %right : !op
    %narrow, %wide = transform.rota.split_by_size %rights dimension 1 at_most %lanes : (!op, !int) -> (!op, !op)
    %large = transform.merge_handles %top_full, %full, %high, %wide, %corner : !op
    transform.include @microkernel failures(propagate) (%large, %mr, %nr) : (!op, !int, !int) -> ()
    transform.include @microkernel failures(propagate) (%low, %few, %nr) : (!op, !int, !int) -> ()
    transform.include @microkernel failures(propagate) (%narrow, %mr, %lanes) : (!op, !int, !int) -> ()
    transform.include @"common/simplify.register_tiles" failures(propagate) (%kernel, %lanes) : (!op, !int) -> ()
    transform.rota.if "scatters || op.gathered[0] || op.gathered[1] || op.gathered[2]" with (scatters = %scatters : !int) {
      %total = transform.rota.eval "op.size[0] == '?' || op.size[1] == '?' ? '?' : op.size[0] * op.size[1]" -> !any
      transform.include @vectorize_relayouts failures(propagate) (%kernel, %total) : (!op, !any) -> ()
    }
    transform.yield
  }

  // Each gather, each block's scatter, and the result's padding is a relayout like any other.
  transform.named_sequence private @vectorize_relayouts(%kernel: !op {transform.readonly}, %total: !any {transform.readonly}) {
    %relayouts, %members = transform.rota.match_relayouts %kernel : (!op) -> (!op, !op)
    transform.foreach %relayouts : !op {
    ^bb0(%relayout: !op):
      transform.rota.describe<"op"> %relayout : (!op) -> !any
      %results = transform.rota.eval "op.name == 'rota.scatter' ? total : 0" with (total = %total : !any) -> !any
      %straight = transform.rota.straighten_relayout %relayout : (!op) -> !op
      transform.include @"cpu/relayout.schedule" failures(propagate) (%straight, %results) : (!op, !any) -> ()
    }
    transform.apply_patterns to %kernel { transform.apply_patterns.canonicalization } {apply_cse} : !op
    transform.yield
  }

  // Turns each tile into a loop of outer products. Where B is still being packed, each step copies its row.
  transform.named_sequence private @microkernel(%tiles: !op {transform.consumed}, %rows: !int {transform.readonly}, %columns: !int {transform.readonly}) {
    transform.foreach %tiles : !op {
    ^bb0(%tile: !op):
      %c = transform.get_producer_of_operand %tile[2] : (!op) -> !op
      %reset = transform.select "linalg.generic" in %c : (!op) -> !op
      transform.structured.vectorize %reset vector_sizes [%rows, %columns] : !op, !int, !int
      %step, %k = transform.rota.tile %tile [0, 0, 1] {fuse_inputs} : (!op) -> (!op, !op)
      transform.annotate %k "microkernel" : !op
      transform.rota.prefetch %step operand 1 offsets [16, 0] sizes [1, %columns] locality 3 : (!op, !int) -> ()
      %copy = transform.structured.match ops{["linalg.copy", "linalg.transpose"]} in %k : (!op) -> !op
      %next = transform.rota.eval "2 * n - 1" with (n = %columns : !int) -> !int
      transform.rota.prefetch %copy operand 0 offsets [0, %next] sizes [1, %columns] locality 3 : (!op, !int, !int) -> ()
      transform.structured.vectorize %copy vector_sizes [1, %columns] : !op, !int
      transform.structured.vectorize %step vector_sizes [%rows, %columns, 1] : !op, !int, !int
    }
    transform.yield
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %kernels = transform.include @"common/matmuls.cut_kernels" failures(propagate) (%matmuls) : (!op) -> !op
    transform.rota.dispatch %kernels to [@"none.rule_if_empty", @rule] : (!op) -> !op
    transform.rota.inline_kernels %payload : !op
    transform.yield
  }
}
