// A large contraction of f32 on a GPU's ordinary cores, with the elementwise work before and after its sum.
// The nest is that of gpu/tensor-cores, with a warp's rows and columns in its lanes' multiply-adds.
!op = !transform.any_op
!int = !transform.param<i64>
!any = !transform.any_param
module attributes {transform.with_named_sequence} {
  transform.named_sequence @rule(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    transform.include @is_large_product failures(propagate) (%root) : (!op) -> !op
    transform.rota.describe<"op"> %root : (!op) -> !any
    transform.rota.eval<"share"> "op.iterations / op.terms / target.multiprocessors" -> !int
    %rows = transform.tune.knob<"fma_rows"> options = [32, 64, 128] {default = "share >= 1024 ? 64 : 32"} -> !int
    %columns = transform.tune.knob<"fma_columns"> options = [32, 64, 128, 256] {default = "share >= 32768 ? 128 : 64"} -> !int
    %terms = transform.tune.knob<"fma_terms"> options = [8, 16, 32] {default = "fma_rows > 64 ? 16 : 32"} -> !int
    transform.tune.knob<"warp_rows"> options = [16, 32, 64] {default = "fma_columns > 64 ? min(64, fma_rows) : fma_rows / 2"} -> !int
    transform.tune.knob<"warp_columns"> options = [16, 32, 64] {default = "32"} -> !int
    %stages = transform.tune.knob<"fma_depth"> options = {from = 1, to = 8} {default = "3"} -> !int

    %row = transform.rota.eval "op.product.row" -> !int
    %column = transform.rota.eval "op.product.column" -> !int
    %depth = transform.rota.eval "op.reduction_loop[0]" -> !int
    %tile, %grid = transform.rota.tile_together parallel %root loops [%row, %column] sizes [%rows, %columns] others {keep_loops} : (!op, !int, !int, !int, !int) -> (!op, !op)
    %step, %sum = transform.rota.tile_together %tile loops [%depth] sizes [%terms] {alone, keep_loops} : (!op, !int, !int) -> (!op, !op)
    %down = transform.rota.eval "fma_rows / warp_rows" -> !int
    %across = transform.rota.eval "fma_columns / warp_columns" -> !int
    %blocks = transform.rota.distribute_fragments %grid teams [%down, %across] {may_copy} : (!op, !int, !int) -> !op
    %ordered = transform.rota.order_in_groups %blocks rows 8 : (!op) -> !op
    %launch = transform.rota.launch_foralls %ordered : (!op) -> !op
    transform.rota.pipeline_copies %launch stages %stages : !op, !int
    transform.yield
  }

  // A smaller one gains more from gpu/matmul, which needs no other kernel for the relayouts around it.
  transform.named_sequence private @is_large_product(%op: !op {transform.readonly}) -> !op {
    transform.include @"gpu/tensor-cores.is_f32_product" failures(propagate) (%op) : (!op) -> !op
    transform.rota.describe<"op"> %op : (!op) -> !any
    transform.rota.require "op.iterations != '?' && op.iterations >= 150000000 && op.product.rows >= 16 && op.product.columns >= 16"
    transform.yield %op : !op
  }

  transform.named_sequence @everything(%payload: !op {transform.readonly}) {
    %products = transform.collect_matching @is_large_product in %payload : (!op) -> !op
    %kernels = transform.include @"gpu/tensor-cores.cut_products" failures(propagate) (%payload, %products) : (!op, !op) -> !op
    transform.rota.dispatch %kernels to [@rule, @"none.rule"] : (!op) -> !op
    transform.rota.inline_kernels %payload : !op
    transform.yield
  }
}
