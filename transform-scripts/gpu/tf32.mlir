// Like `auto`, but contractions of f32 run on tensor cores, which keep only 10 bits of each factor's mantissa.
// This is a script and not a knob, so that no sweep can trade precision for speed.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @rule(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    transform.include @"gpu/tensor-cores.is_f32_product" failures(propagate) (%root) : (!op) -> !op
    transform.include @"gpu/tensor-cores.schedule_with_copies" failures(propagate) (%kernel, %root) : (!op, !op) -> ()
    transform.yield
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    transform.rota.require "target.arch == 'nvptx64'"
    transform.include @"common/normalize.structure" failures(propagate) (%payload) : (!op) -> ()
    %products = transform.collect_matching @"gpu/tensor-cores.is_f32_product" in %payload : (!op) -> !op
    %kernels = transform.include @"gpu/tensor-cores.cut_products" failures(propagate) (%payload, %products) : (!op, !op) -> !op
    transform.rota.dispatch %kernels to [@rule, @"none.rule"] : (!op) -> !op
    transform.include @"auto.__transform_main" failures(propagate) (%payload) : (!op) -> ()
    transform.yield
  }
}
