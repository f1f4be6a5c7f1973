// C += A * B, or a batch of them, on a GPU's ordinary cores.
//
//   forall bm x bn tile of C            one for each block
//     for bk of the sum                 the first bk takes the fill's place
//       stage A's and B's tiles         in shared memory, by all threads
//       forall tm x tn tile of C        one for each thread
//         for k                         that tile stays in registers
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @rule(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    transform.rota.describe<"op"> %root : (!op) -> !transform.any_param
    transform.rota.require "one_of(op.name, 'linalg.matmul', 'linalg.batch_matmul') && op.on_tensors && op.type[2] != 'i1'"
    %lanes = transform.rota.eval<"lanes"> "max(1, target.vector_bytes / op.bytes[2])" -> !int
    %tm = transform.tune.knob<"tm"> options = [1, 2, 4, 8] {default = "8"} -> !int
    %tn = transform.tune.knob<"tn"> options = [1, 2, 4, 8] {default = "min(4, lanes)"} -> !int
    // With 32 threads across, a warp reads one element of A, and B without a bank conflict.
    %bm = transform.tune.knob<"bm"> options = [16, 32, 64, 128, 256] {default = "8 * tm"} -> !int
    %bn = transform.tune.knob<"bn"> options = [16, 32, 64, 128, 256] {default = "32 * tn"} -> !int
    %bk = transform.tune.knob<"bk"> options = [8, 16, 32, 64, 128] {default = "32"} -> !int
    %size = transform.rota.eval "min(target.max_threads, bm / tm * (bn / tn))" -> !int

    %block, %grid, %depth = transform.rota.if "op.rank == 3" -> !op, !op, !op {
      %tile, %blocks = transform.rota.tile parallel %root [%bm, %bn] : (!op, !int, !int) -> (!op, !op)
      %slice, %slices = transform.rota.tile %tile [0, 0, %bk] : (!op, !int) -> (!op, !op)
      transform.yield %slice, %blocks, %slices : !op, !op, !op
    } else {
      %tile, %blocks = transform.rota.tile parallel %root [1, %bm, %bn] : (!op, !int, !int) -> (!op, !op)
      %slice, %slices = transform.rota.tile %tile [0, 0, 0, %bk] : (!op, !int) -> (!op, !op)
      transform.yield %slice, %blocks, %slices : !op, !op, !op
    }
    transform.rota.map_forall %grid to "blocks" : !op
    transform.annotate %grid "rota.block_size" = %size : !op, !int
    transform.rota.fold_fill_into_loop %depth : !op

    %a = transform.rota.stage_operand %block operand 0 : (!op) -> !op
    %b = transform.rota.stage_operand %block operand 1 : (!op) -> !op
    %copy_a = transform.include @"gpu/elementwise.vectorize_runs" failures(propagate) (%a) : (!op) -> !op
    %copy_b = transform.include @"gpu/elementwise.vectorize_runs" failures(propagate) (%b) : (!op) -> !op

    %product, %sum = transform.rota.if "op.rank == 3" -> !op, !op {
      %tile, %threads = transform.rota.tile parallel %block [%tm, %tn] : (!op, !int, !int) -> (!op, !op)
      %step, %k = transform.rota.tile %tile [0, 0, 1] : (!op) -> (!op, !op)
      %reset = transform.structured.match ops{["linalg.generic"]} in %threads : (!op) -> !op
      transform.structured.vectorize %reset vector_sizes [%tm, %tn] : !op, !int, !int
      transform.structured.vectorize %step vector_sizes [%tm, %tn, 1] : !op, !int, !int
      transform.yield %threads, %k : !op, !op
    } else {
      %tile, %threads = transform.rota.tile parallel %block [0, %tm, %tn] : (!op, !int, !int) -> (!op, !op)
      %step, %k = transform.rota.tile %tile [0, 0, 0, 1] : (!op) -> (!op, !op)
      %reset = transform.structured.match ops{["linalg.generic"]} in %threads : (!op) -> !op
      transform.structured.vectorize %reset vector_sizes [1, %tm, %tn] : !op, !int, !int
      transform.structured.vectorize %step vector_sizes [1, %tm, %tn, 1] : !op, !int, !int
      transform.yield %threads, %k : !op, !op
    }
    %loops = transform.merge_handles %copy_a, %copy_b, %product : !op
    transform.rota.map_forall %loops to "threads" : !op
    transform.annotate %sum "microkernel" : !op
    transform.include @"common/simplify.register_tiles" failures(propagate) (%kernel, %lanes) : (!op, !int) -> ()
    transform.yield
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %matmuls = transform.structured.match ops{["linalg.matmul", "linalg.batch_matmul"]} in %payload : (!op) -> !op
    %fills = transform.structured.match ops{["linalg.fill"]} in %payload : (!op) -> !op
    %kernels = transform.rota.cut_kernels %matmuls absorbing %fills : (!op, !op) -> !op
    transform.rota.dispatch %kernels to [@"none.rule_if_empty", @rule] : (!op) -> !op
    transform.rota.inline_kernels %payload : !op
    transform.yield
  }
}
