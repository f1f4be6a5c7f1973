// Chooses a script for each kernel; the default schedule.
// Matmuls are cut out first, so that they take the relayouts around them along.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence private @on_cpu(%payload: !op {transform.readonly}) {
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %kernels = transform.include @"common/matmuls.cut_kernels" failures(propagate) (%matmuls) : (!op) -> !op
    %relayouts = transform.include @"common/relayouts.cut_kernels" failures(propagate) (%payload) : (!op) -> !op
    transform.rota.dispatch %relayouts to [@"none.rule_if_empty", @"cpu/relayout.rule", @"none.rule"] : (!op) -> !op
    transform.rota.dispatch %kernels to [@"none.rule_if_empty", @"cpu/matmul.rule", @"none.rule"] : (!op) -> !op
    transform.yield
  }

  transform.named_sequence private @is_softmax(%op: !op {transform.readonly}) -> !op {
    transform.match.operation_name %op ["linalg.softmax"] : !op
    transform.rota.describe<"op"> %op : (!op) -> !transform.any_param
    transform.rota.require "op.on_tensors"
    transform.yield %op : !op
  }

  // An op inside a parallel loop already has its workers.
  transform.named_sequence private @is_gpu_root(%op: !op {transform.readonly}) -> !op {
    transform.rota.describe<"op"> %op : (!op) -> !transform.any_param
    transform.rota.require "op.rank > 0 && op.relayout.bytes == 0 && op.name != 'linalg.fill' && op.on_tensors && !op.in_parallel"
    transform.yield %op : !op
  }

  transform.named_sequence @gpu_matmul(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    transform.rota.describe<"op"> %root : (!op) -> !transform.any_param
    transform.rota.require "!op.in_parallel"
    transform.include @"gpu/matmul.rule" failures(propagate) (%kernel, %root) : (!op, !op) -> ()
    transform.yield
  }

  // What no rule takes, `finish` gives a thread for each element.
  transform.named_sequence private @on_gpu(%payload: !op {transform.readonly}) {
    %matmuls = transform.structured.match ops{["linalg.matmul", "linalg.batch_matmul"]} in %payload : (!op) -> !op
    %products = transform.include @"common/matmuls.cut_kernels" failures(propagate) (%matmuls) : (!op) -> !op
    transform.rota.dispatch %products to [@gpu_matmul, @"none.rule"] : (!op) -> !op
    transform.rota.inline_kernels %payload : !op
    transform.include @"gpu/relayout.__transform_main" failures(propagate) (%payload) : (!op) -> ()
    %softmaxes = transform.collect_matching @is_softmax in %payload : (!op) -> !op
    transform.structured.decompose_interface %softmaxes : (!op) -> !op
    %roots = transform.collect_matching @is_gpu_root in %payload : (!op) -> !op
    %fills = transform.structured.match ops{["linalg.fill"]} in %payload : (!op) -> !op
    %kernels = transform.rota.cut_kernels %roots absorbing %fills : (!op, !op) -> !op
    transform.rota.dispatch %kernels to [@"gpu/reduce.rule", @"gpu/elementwise.rule", @"none.rule"] : (!op) -> !op
    transform.yield
  }

  // For a kernel that another script has cut out.
  transform.named_sequence @rule(%kernel: !op {transform.consumed}, %root: !op {transform.readonly}) {
    transform.rota.if "target.arch == 'nvptx64'" {
      transform.rota.dispatch %kernel to [@gpu_matmul, @"gpu/reduce.rule", @"gpu/elementwise.rule", @"none.rule"] : (!op) -> !op
    } else {
      transform.rota.dispatch %kernel to [@"none.rule_if_empty", @"cpu/matmul.rule", @"cpu/relayout.rule", @"none.rule"] : (!op) -> !op
    }
    transform.yield
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    // An earlier schedule may have left its kernels in the payload.
    transform.rota.inline_kernels %payload : !op
    transform.rota.if "target.arch == 'nvptx64'" {
      transform.include @on_gpu failures(propagate) (%payload) : (!op) -> ()
    } else {
      transform.include @on_cpu failures(propagate) (%payload) : (!op) -> ()
    }
    transform.rota.inline_kernels %payload : !op
    transform.yield
  }
}
