// A contraction of f16, bf16 or i8 on tensor cores, with the elementwise work before and after its sum.
//
//   forall block_m x block_n tile of C     in bands of `group` rows; one for each block, or many if persistent
//     for block_k of the sum
//       fetch A's and B's tiles            `stages` deep: by cp.async, or by a producer warpgroup with TMA
//       multiply                           teams_m x teams_n warps on mma.sync, or warpgroups on wgmma
//     epilogue, in the accumulators' registers
!op = !transform.any_op
!int = !transform.param<i64>
!any = !transform.any_param
module attributes {transform.with_named_sequence} {
  // Reads both inputs where they are.
  transform.named_sequence @rule(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    transform.include @is_narrow_product failures(propagate) (%root) : (!op) -> !op
    transform.rota.describe<"op"> %root : (!op) -> !any
    transform.rota.eval<"a_row_bytes"> "known_or(op.size[op.inner_loop[0]], 1) * op.bytes[0]" -> !int
    transform.rota.eval<"b_row_bytes"> "known_or(op.size[op.inner_loop[1]], 1) * op.bytes[1]" -> !int
    transform.rota.require "a_row_bytes % 16 == 0 && b_row_bytes % 16 == 0"
    transform.rota.require "op.bytes[0] == 2 || op.inner_loop[0] == op.reduction_loop[0] && op.inner_loop[1] == op.reduction_loop[0]"
    transform.include @schedule failures(propagate) (%kernel, %root) : (!op, !op) -> ()
    transform.yield
  }

  // First copies an input whose rows are not aligned, and transposes one that the instructions cannot turn.
  transform.named_sequence @rule_with_copies(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    transform.include @is_narrow_product failures(propagate) (%root) : (!op) -> !op
    transform.include @schedule_with_copies failures(propagate) (%kernel, %root) : (!op, !op) -> ()
    transform.yield
  }

  transform.named_sequence @schedule_with_copies(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    transform.rota.describe<"op"> %root : (!op) -> !any
    %ready = transform.rota.if "op.bytes[0] == 2" -> !op {
      transform.yield %root : !op
    } else {
      %with_a, %a = transform.rota.transpose_input %root operand 0 : (!op) -> (!op, !op)
      %with_both, %b = transform.rota.transpose_input %with_a operand 1 : (!op) -> (!op, !op)
      transform.yield %with_both : !op
    }
    transform.include @schedule failures(propagate) (%kernel, %ready) : (!op, !op) -> ()
    transform.yield
  }

  // A small result leaves multiprocessors idle, unless they share its sum.
  transform.named_sequence private @schedule(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    transform.rota.describe<"op"> %root : (!op) -> !any
    transform.rota.eval<"terms"> "op.iterations == '?' ? 1 : op.terms" -> !int
    transform.rota.eval<"tiles"> "max(ceil_div(known_or(op.iterations, 1) / terms, 64 * 128), ceil_div(known_or(op.product.columns, 1), 64))" -> !int
    // Each part has whole steps of 64 terms, and at least 8 of them.
    transform.rota.eval<"equal_parts"> "terms % 1024 == 0 ? 16 : terms % 512 == 0 ? 8 : terms % 256 == 0 ? 4 : terms % 128 == 0 ? 2 : 1" -> !int
    transform.rota.eval<"useful_parts"> "min(equal_parts, terms / 512, target.multiprocessors / tiles)" -> !int
    %parts = transform.tune.knob<"split_k"> options = [1, 2, 4, 8, 16, 32] {default = "terms >= 4096 && op.bytes[2] == 4 ? useful_parts : 1"} -> !int
    transform.rota.if "split_k > 1" {
      // The parts have the result's type, and would lose too much in 16 bits.
      transform.rota.require "op.bytes[2] == 4"
      %products, %total = transform.rota.split_sum %root into %parts : (!op, !int) -> (!op, !op)
      transform.include @multiply failures(propagate) (%products) : (!op) -> ()
      %element, %threads = transform.rota.tile_together parallel %total loops [] sizes [] others : (!op) -> (!op, !op)
      transform.rota.run_on_threads %threads : !op
    } else {
      transform.include @multiply failures(propagate) (%root) : (!op) -> ()
    }
    // Results of 16 bits hide the approximations' errors.
    %results = transform.structured.match ops{["bufferization.to_tensor"]} in %kernel : (!op) -> !op
    %exact = transform.rota.filter %results "!one_of(op.type[0], 'f16', 'bf16')" : (!op) -> !op
    %count = transform.num_associations %exact : (!op) -> !int
    transform.rota.if "exact == 0" with (exact = %count : !int) {
      transform.apply_patterns to %kernel { transform.apply_patterns.rota.approximate_math } : !op
    }
    transform.yield
  }

  // A dynamic size is taken to be large.
  transform.named_sequence private @multiply(%root: !op {transform.consumed}) {
    transform.rota.describe<"op"> %root : (!op) -> !any
    transform.rota.eval<"m"> "known_or(op.product.rows, 4096)" -> !int
    transform.rota.eval<"n"> "known_or(op.product.columns, 4096)" -> !int
    transform.rota.eval<"batch"> "op.iterations == '?' ? 1 : op.iterations / op.terms / m / n" -> !int
    %wgmma = transform.tune.knob<"wgmma"> options = [0, 1] {default = "target.has_wgmma"} -> !int
    %tma = transform.tune.knob<"tma"> options = [0, 1] {default = "wgmma"} -> !int

    // A larger tile does more for each byte that it fetches, as long as half of the multiprocessors get one.
    transform.rota.eval<"tall"> "m > 64 && 2 * batch * ceil_div(m, 128) * ceil_div(n, 128) > target.multiprocessors" -> !int
    transform.rota.eval<"wide_waves"> "ceil_div(batch * ceil_div(m, 128) * ceil_div(n, 256), target.multiprocessors)" -> !int
    transform.rota.eval<"waves"> "ceil_div(batch * ceil_div(m, 128) * ceil_div(n, 128), target.multiprocessors)" -> !int
    // A tile of twice the width takes about 1.8 times as long.
    transform.rota.eval<"wide"> "tall && wgmma && 18 * wide_waves <= 10 * waves" -> !int
    transform.rota.eval<"narrow"> "n <= 64 || 2 * batch * ceil_div(m, 64) * ceil_div(n, 128) <= target.multiprocessors" -> !int
    // A small tile needs long steps to keep as many bytes in flight.
    transform.rota.eval<"step_bytes"> "(wgmma ? 128 : 64) * (wgmma && m <= 64 && narrow || !wgmma && !tall ? 2 : 1)" -> !int
    %block_m = transform.tune.knob<"block_m"> options = [16, 32, 64, 128, 192, 256] {default = "tall ? 128 : wgmma || m > 32 ? 64 : 32"} -> !int
    %block_n = transform.tune.knob<"block_n"> options = [32, 64, 96, 128, 192, 256] {default = "wide ? 256 : narrow ? 64 : 128"} -> !int
    %block_k = transform.tune.knob<"block_k"> options = [16, 32, 64, 128, 256] {default = "step_bytes / op.bytes[0]"} -> !int
    %teams_m = transform.tune.knob<"teams_m"> options = [1, 2, 3, 4] {default = "!wgmma ? min(2, block_m / 16) : block_m > 192 ? 2 : block_m / 64"} -> !int
    %teams_n = transform.tune.knob<"teams_n"> options = [1, 2, 4] {default = "wgmma ? 1 : max(2, block_n / 64)"} -> !int

    %row = transform.rota.eval "op.product.row" -> !int
    %column = transform.rota.eval "op.product.column" -> !int
    %depth = transform.rota.eval "op.reduction_loop[0]" -> !int
    %tile, %grid = transform.rota.tile_together parallel %root loops [%row, %column] sizes [%block_m, %block_n] others {keep_loops} : (!op, !int, !int, !int, !int) -> (!op, !op)
    %step, %sum = transform.rota.tile_together %tile loops [%depth] sizes [%block_k] {alone, keep_loops} : (!op, !int, !int) -> (!op, !op)
    %blocks = transform.include @distribute failures(propagate) (%grid, %teams_m, %teams_n, %wgmma) : (!op, !int, !int, !int) -> !op

    %cluster = transform.tune.knob<"cluster"> options = [1, 2, 4] {default = "tma && tall && known_or(op.terms, 4096) >= 4096 && op.product.rows != '?' && ceil_div(m, block_m) % 2 == 0 ? 2 : 1"} -> !int
    %group = transform.tune.knob<"group"> options = [1, 2, 4, 8, 16, 32] {default = "wide ? 16 : 8"} -> !int
    %launch = transform.include @launch failures(propagate) (%blocks, %cluster, %group) : (!op, !int, !int) -> !op

    %tiles = transform.rota.eval "batch * ceil_div(m, block_m) * ceil_div(n, block_n)" -> !int
    %warps = transform.rota.eval "teams_m * teams_n * (wgmma ? 4 : 1)" -> !int
    %stage_bytes = transform.rota.eval "(block_m + block_n) * block_k * op.bytes[0]" -> !int
    transform.include @move_tiles failures(propagate) (%launch, %tma, %tiles, %warps, %stage_bytes) : (!op, !int, !int, !int, !int) -> ()
    transform.yield
  }

  // A cluster's blocks lie below each other, and so share B's tile.
  transform.named_sequence private @launch(%blocks: !op {transform.consumed}, %cluster: !int {transform.readonly}, %group: !int {transform.readonly}) -> !op {
    %workers = transform.rota.if "cluster > 1" with (cluster = %cluster : !int) -> !op {
      %clusters = transform.rota.form_clusters %blocks dimension -2 size %cluster : (!op, !int) -> !op
      transform.yield %clusters : !op
    } else {
      transform.yield %blocks : !op
    }
    %band = transform.rota.eval "max(1, group / cluster)" with (group = %group : !int, cluster = %cluster : !int) -> !int
    %ordered = transform.rota.order_in_groups %workers rows %band : (!op, !int) -> !op
    %launch = transform.rota.launch_foralls %ordered : (!op) -> !op
    transform.yield %launch : !op
  }

  // The stages get the shared memory that is left.
  transform.named_sequence private @move_tiles(%launch: !op {transform.readonly}, %tma: !int {transform.readonly}, %tiles: !int {transform.readonly}, %warps: !int {transform.readonly}, %stage_bytes: !int {transform.readonly}) {
    transform.rota.eval<"tma"> "tma" with (tma = %tma : !int) -> !int
    %resident = transform.tune.knob<"resident"> options = [1, 2, 3] {default = "tma || target.shared_bytes < 131072 ? 1 : 2"} -> !int
    transform.rota.eval<"has_turns"> "tiles > resident * target.multiprocessors" with (tiles = %tiles : !int) -> !int
    transform.tune.knob<"persistent"> options = [0, 1] {default = "tma && has_turns"} -> !int
    transform.rota.if "persistent" {
      transform.rota.persist_blocks %launch blocks %resident {per_multiprocessor} : !op, !int
    }
    %buffers = transform.tune.knob<"store_buffers"> options = [0, 1, 2, 4] {default = "tma ? 2 : 0"} -> !int
    transform.rota.if "store_buffers > 0" {
      transform.include @store_with_tma failures(suppress) (%launch, %buffers) : (!op, !int) -> ()
    }
    transform.rota.eval<"fitting"> "((target.shared_bytes + 1024) / resident - 2048 * (1 + store_buffers * warps)) / bytes" with (warps = %warps : !int, bytes = %stage_bytes : !int) -> !int
    %stages = transform.tune.knob<"stages"> options = {from = 1, to = 12} {default = "clamp(fitting, 2, tma ? 8 : 4)"} -> !int
    transform.rota.if "tma" {
      transform.rota.pipeline_tma %launch stages %stages resident %resident : !op, !int, !int
    } else {
      transform.rota.pipeline_copies %launch stages %stages : !op, !int
    }
    transform.yield
  }

  // The rules have decided what may be copied and rounded.
  transform.named_sequence @distribute(%grid: !op {transform.consumed}, %rows: !int {transform.readonly}, %columns: !int {transform.readonly}, %wgmma: !int {transform.readonly}) -> !op {
    %blocks = transform.rota.if "wgmma" with (wgmma = %wgmma : !int) -> !op {
      %warpgroups = transform.rota.distribute_fragments %grid teams [%rows, %columns] {wgmma, may_copy, may_round} : (!op, !int, !int) -> !op
      transform.yield %warpgroups : !op
    } else {
      %warps = transform.rota.distribute_fragments %grid teams [%rows, %columns] {may_copy, may_round} : (!op, !int, !int) -> !op
      transform.yield %warps : !op
    }
    transform.yield %blocks : !op
  }

  // A result that TMA cannot store goes straight from the registers.
  transform.named_sequence @store_with_tma(%launch: !op {transform.readonly}, %buffers: !int {transform.readonly}) {
    transform.rota.store_with_tma %launch buffers %buffers : !op, !int
    transform.yield
  }

  transform.named_sequence @is_matrix_product(%op: !op {transform.readonly}) -> !op {
    transform.rota.describe<"op"> %op : (!op) -> !any
    transform.rota.require "op.product.found && !op.slides && op.reductions == 1 && op.iterations != 0 && !op.in_parallel"
    transform.rota.require "op.product.row >= 0 && op.product.column >= 0 && op.inner_loop[0] >= 0 && op.inner_loop[1] >= 0"
    transform.yield %op : !op
  }

  transform.named_sequence private @is_narrow_product(%op: !op {transform.readonly}) -> !op {
    transform.include @is_matrix_product failures(propagate) (%op) : (!op) -> !op
    transform.rota.describe<"op"> %op : (!op) -> !any
    transform.rota.require "op.type[0] == op.type[1] && one_of(op.type[0], 'f16', 'bf16', 'i8')"
    transform.rota.require "op.type[0] == 'i8' ? op.type[2] == 'i32' : one_of(op.type[2], 'f32', op.type[0])"
    transform.yield %op : !op
  }

  transform.named_sequence @is_f32_product(%op: !op {transform.readonly}) -> !op {
    transform.include @is_matrix_product failures(propagate) (%op) : (!op) -> !op
    transform.rota.describe<"op"> %op : (!op) -> !any
    transform.rota.require "op.type[0] == 'f32' && op.type[1] == 'f32' && op.type[2] == 'f32'"
    transform.yield %op : !op
  }

  // Returns a kernel for each of `products`, with the elementwise ops that share its tiles.
  transform.named_sequence @cut_products(%payload: !op {transform.readonly}, %products: !op {transform.readonly}) -> !op {
    %uncut = transform.rota.filter %products "!op.in_kernel" : (!op) -> !op
    %roots = transform.rota.absorb_moves %uncut : (!op) -> !op
    %free = transform.include @"common/normalize.unscheduled" failures(propagate) (%payload) : (!op) -> !op
    %maps = transform.rota.filter %free "op.elementwise && op.fits_fragments" : (!op) -> !op
    %kernels = transform.rota.cut_groups %roots absorbing %maps : (!op, !op) -> !op
    transform.yield %kernels : !op
  }

  transform.named_sequence @cut_kernels(%payload: !op {transform.readonly}) -> !op {
    %products = transform.collect_matching @is_narrow_product in %payload : (!op) -> !op
    %kernels = transform.include @cut_products failures(propagate) (%payload, %products) : (!op, !op) -> !op
    transform.yield %kernels : !op
  }
}
