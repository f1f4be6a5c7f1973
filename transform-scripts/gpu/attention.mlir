// softmax(scores(Q, K)) V on tensor cores, for f16 or bf16 inputs, with any elementwise work on the scores.
//
//   forall head, and block of queries    each team has its own queries, so a row's maximum stays within four lanes
//     fetch Q's tile
//     for block of keys                  K's and V's tiles are fetched `key_stages` deep
//       scores, their maximum, their exponentials and their sum, all in registers; then the product with V
!op = !transform.any_op
!int = !transform.param<i64>
!any = !transform.any_param
module attributes {transform.with_named_sequence} {
  transform.named_sequence @rule(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    transform.include @is_attention failures(propagate) (%root) : (!op) -> !op
    transform.rota.describe<"op"> %root : (!op) -> !any
    transform.rota.eval<"head"> "round_up(op.product.columns, 16)" -> !int
    %wgmma = transform.rota.eval<"wgmma"> "target.has_wgmma" -> !int
    transform.rota.eval<"length"> "known_or(op.product.rows, 4096)" -> !int
    %queries = transform.tune.knob<"block_queries"> options = [16, 32, 64, 128, 192, 256] {default = "length <= 64 || !wgmma && head > 64 ? 64 : wgmma && head <= 64 && length >= 2048 ? 192 : 128"} -> !int
    %keys = transform.tune.knob<"block_keys"> options = {from = 16, to = 256, step = 16} {default = "wgmma && head <= 128 ? 128 : head <= 128 ? 64 : 32"} -> !int
    %teams = transform.tune.knob<"query_teams"> options = [1, 2, 3, 4, 8] {default = "wgmma ? block_queries / 64 : min(4, block_queries / 16)"} -> !int
    %stages = transform.tune.knob<"key_stages"> options = {from = 1, to = 6} {default = "2"} -> !int
    %resident = transform.tune.knob<"resident_queries"> options = [1, 2, 3] {default = "1"} -> !int

    %query = transform.rota.eval "op.query_loop" -> !int
    %weights = transform.rota.eval "op.product.left" -> !int
    %block, %grid = transform.rota.tile_together parallel %root loops [%query] sizes [%queries] others of %weights {keep_loops} : (!op, !int, !int, !int) -> (!op, !op)
    transform.rota.online_softmax %block block %keys : (!op, !int) -> !op
    %one = transform.param.constant 1 : i64 -> !int
    %blocks = transform.include @"gpu/tensor-cores.distribute" failures(propagate) (%grid, %teams, %one, %wgmma) : (!op, !int, !int, !int) -> !op
    %ordered = transform.rota.order_in_groups %blocks rows 1 : (!op) -> !op
    %launch = transform.rota.launch_foralls %ordered : (!op) -> !op
    transform.rota.if "wgmma" {
      transform.rota.persist_blocks %launch blocks %resident {per_multiprocessor} : !op, !int
      transform.rota.pipeline_tma %launch stages %stages resident %resident : !op, !int, !int
    } else {
      transform.rota.pipeline_copies %launch stages %stages : !op, !int
    }
    transform.apply_patterns to %kernel { transform.apply_patterns.rota.approximate_math } : !op
    transform.yield
  }

  transform.named_sequence private @is_attention(%op: !op {transform.readonly}) -> !op {
    transform.include @"gpu/tensor-cores.is_matrix_product" failures(propagate) (%op) : (!op) -> !op
    transform.rota.describe<"op"> %op : (!op) -> !any
    transform.rota.require "op.attention && op.query_loop == op.product.row && one_of(op.type[op.product.right], 'f16', 'bf16')"
    transform.rota.require "known_or(op.product.columns, 999) <= 256"
    transform.yield %op : !op
  }

  transform.named_sequence @cut_kernels(%payload: !op {transform.readonly}) -> !op {
    %found = transform.collect_matching @is_attention in %payload : (!op) -> !op
    %takes_epilogue = transform.param.constant 1 : i64 -> !int
    %kernels = transform.include @"common/attention.cut_kernels" failures(propagate) (%payload, %found, %takes_epilogue) : (!op, !op, !int) -> !op
    transform.yield %kernels : !op
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    transform.include @"common/normalize.structure" failures(propagate) (%payload) : (!op) -> ()
    %kernels = transform.include @cut_kernels failures(propagate) (%payload) : (!op) -> !op
    transform.rota.dispatch %kernels to [@rule, @"none.rule"] : (!op) -> !op
    transform.rota.inline_kernels %payload : !op
    transform.yield
  }
}
