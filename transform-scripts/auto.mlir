// Chooses a script for each kernel; the default schedule.
// Kernels are cut out in the order of their cost, so that the dearest take their neighbours along.
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence private @on_cpu(%payload: !op {transform.readonly}) {
    transform.include @"common/normalize.structure" failures(propagate) (%payload) : (!op) -> ()
    %attentions = transform.include @"cpu/attention.cut_kernels" failures(propagate) (%payload) : (!op) -> !op
    %named = transform.collect_matching @is_plain_matmul in %payload : (!op) -> !op
    %plain = transform.rota.filter %named "!op.in_kernel" : (!op) -> !op
    %matmuls = transform.include @"common/matmuls.cut_kernels" failures(propagate) (%plain) : (!op) -> !op
    %products = transform.include @"cpu/contraction.cut_kernels" failures(propagate) (%payload) : (!op) -> !op
    %reductions = transform.include @"cpu/reduce.cut_kernels" failures(propagate) (%payload) : (!op) -> !op
    %relayouts = transform.include @"common/relayouts.cut_kernels" failures(propagate) (%payload) : (!op) -> !op
    %rest = transform.include @"cpu/elementwise.cut_kernels" failures(propagate) (%payload) : (!op) -> !op
    %kernels = transform.merge_handles %relayouts, %attentions, %matmuls, %products, %reductions, %rest : !op
    transform.include @dispatch_on_cpu failures(propagate) (%kernels) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence private @dispatch_on_cpu(%kernels: !op {transform.consumed}) {
    transform.rota.dispatch %kernels to [
      @"none.rule_if_empty", @relayout_chain, @"cpu/attention.rule", @plain_matmul, @"cpu/skinny.rule",
      @"cpu/convolution.rule", @"cpu/contraction.rule", @"cpu/reduce.rule", @"cpu/elementwise.rule", @"none.rule"
    ] : (!op) -> !op
    transform.yield
  }

  transform.named_sequence private @count_relayouts(%kernel: !op {transform.readonly}) -> !int {
    %moves = transform.structured.match ops{["rota.gather", "rota.scatter"]} in %kernel : (!op) -> !op
    %count = transform.num_associations %moves : (!op) -> !int
    transform.yield %count : !int
  }

  transform.named_sequence @relayout_chain(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    %count = transform.include @count_relayouts failures(propagate) (%kernel) : (!op) -> !int
    transform.rota.require "relayouts > 0" with (relayouts = %count : !int)
    transform.include @"cpu/relayout.rule" failures(propagate) (%kernel, %root) : (!op, !op) -> ()
    transform.yield
  }

  // cpu/matmul packs while it multiplies, and takes relayouts along, but has no epilogue.
  transform.named_sequence private @is_plain_matmul(%op: !op {transform.readonly}) -> !op {
    transform.rota.describe<"op"> %op : (!op) -> !transform.any_param
    transform.rota.require "op.name == 'linalg.matmul' && !op.has_epilogue && !op.constant[1] && op.word_terms == 0"
    transform.rota.require "known_or(op.size[0], 99) > 8 && known_or(op.size[1], 99) > 4"
    transform.yield %op : !op
  }

  transform.named_sequence @plain_matmul(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    %count = transform.include @count_relayouts failures(propagate) (%kernel) : (!op) -> !int
    transform.rota.if "relayouts > 0" with (relayouts = %count : !int) {
      transform.include @"cpu/matmul.rule" failures(propagate) (%kernel, %root) : (!op, !op) -> ()
    } else {
      transform.include @is_plain_matmul failures(propagate) (%root) : (!op) -> !op
      transform.rota.describe<"op"> %root : (!op) -> !transform.any_param
      // Its one register tile does not fit a narrow B, and it turns a transposed B slowly.
      transform.rota.require "known_or(op.size[1], 99) >= 64 || known_or(op.iterations, 0) < 1000000"
      transform.rota.require "op.inner_loop[1] == 1 || known_or(op.size[0], 999) > 128 || known_or(op.iterations, 0) < 1000000"
      %tall = transform.include @"cpu/skinny.split_off" failures(propagate) (%root) : (!op) -> !op
      transform.include @"cpu/matmul.rule" failures(propagate) (%kernel, %tall) : (!op, !op) -> ()
      transform.include @"cpu/registers.everything" failures(propagate) (%kernel) : (!op) -> ()
    }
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
    transform.include @"common/normalize.structure" failures(propagate) (%payload) : (!op) -> ()
    %attentions = transform.include @"gpu/attention.cut_kernels" failures(propagate) (%payload) : (!op) -> !op
    transform.rota.dispatch %attentions to [@"gpu/attention.rule", @"none.rule"] : (!op) -> !op
    transform.rota.inline_kernels %payload : !op
    transform.include @"gpu/matmul.on_tensor_cores" failures(propagate) (%payload) : (!op) -> ()
    transform.include @"gpu/fma.everything" failures(propagate) (%payload) : (!op) -> ()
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
      transform.rota.dispatch %kernel to [
        @"gpu/attention.rule", @"gpu/tensor-cores.rule", @"gpu/tensor-cores.rule_with_copies", @"gpu/fma.rule",
        @gpu_matmul, @"gpu/reduce.rule", @"gpu/elementwise.rule", @"none.rule"
      ] : (!op) -> !op
    } else {
      transform.include @dispatch_on_cpu failures(propagate) (%kernel) : (!op) -> ()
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
