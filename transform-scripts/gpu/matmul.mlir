// C += A * B, or a batch of them. Narrow types go to gpu/tensor-cores, and the rest to the ordinary cores:
//
//   forall bm x bn tile of C            one for each block
//     forall tm x tn tile of C          one for each thread; it stays in registers until it is stored
//       for bk of the sum
//         stage A's and B's tiles       in shared memory, by all threads
//         for k
//
// The nest is first built with the thread loops innermost, and then fused and hoisted.
//
// Relayout ops around the matmul take no kernel of their own. A's or B's gather is its staging,
// and each thread gathers and scatters its own tile of C.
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

    transform.rota.eval<"gathers"> "op.gathered[0] || op.gathered[1] || op.gathered[2]" -> !int
    %scatters = transform.include @"common/matmuls.expect_scatter" failures(propagate) (%kernel, %root) : (!op, !op) -> !int
    // The threads can compute C's start only if they are known to cover it, and a gather may state its sizes anew.
    transform.rota.if "gathers" {
      transform.rota.fit_inputs %root : !op
    }
    %block, %grid = transform.rota.if "op.rank == 3" -> !op, !op {
      %tile, %blocks = transform.rota.tile parallel %root [%bm, %bn] : (!op, !int, !int) -> (!op, !op)
      %slice, %slices = transform.rota.tile %tile [0, 0, %bk] : (!op, !int) -> (!op, !op)
      transform.yield %slice, %blocks : !op, !op
    } else {
      %tile, %blocks = transform.rota.tile parallel %root [1, %bm, %bn] : (!op, !int, !int) -> (!op, !op)
      %slice, %slices = transform.rota.tile %tile [0, 0, 0, %bk] : (!op, !int) -> (!op, !op)
      transform.yield %slice, %blocks : !op, !op
    }
    transform.rota.map_forall %grid to "blocks" : !op
    transform.annotate %grid "rota.block_size" = %size : !op, !int
    %start = transform.structured.match ops{["rota.gather"]} in %grid : (!op) -> !op
    // A slice of all of C's tile would stand between the fill and the threads.
    transform.apply_patterns to %grid { transform.apply_patterns.rota.simplify_transfers } : !op

    %a = transform.param.constant 0 : i64 -> !int
    %b = transform.param.constant 1 : i64 -> !int
    %copy_a = transform.include @stage failures(propagate) (%block, %a) : (!op, !int) -> !op
    %copy_b = transform.include @stage failures(propagate) (%block, %b) : (!op, !int) -> !op
    %product = transform.include @vectorize_product failures(propagate) (%block, %tm, %tn) : (!op, !int, !int) -> !op
    %loops = transform.merge_handles %copy_a, %copy_b, %product : !op
    transform.rota.map_forall %loops to "threads" : !op

    %with_b = transform.rota.fuse_forall %copy_b into %product : (!op, !op) -> !op
    %with_both = transform.rota.fuse_forall %copy_a into %with_b : (!op, !op) -> !op
    %threads = transform.rota.hoist_forall %with_both : (!op) -> !op
    %sums = transform.structured.match ops{["scf.for"]} in %threads : (!op) -> !op
    transform.annotate %sums "microkernel" : !op
    transform.rota.if "op.gathered[2]" {
      transform.rota.fuse_producer %start into %threads : (!op, !op) -> !op
    } else {
      transform.include @fuse_fill failures(propagate) (%grid, %threads, %tm, %tn) : (!op, !op, !int, !int) -> ()
    }
    transform.rota.merge_indices %grid : !op
    transform.rota.if "scatters" with (scatters = %scatters : !int) {
      transform.include @"common/matmuls.fuse_scatter" failures(propagate) (%kernel, %grid) : (!op, !op) -> ()
    }
    transform.include @"common/simplify.register_tiles" failures(propagate) (%kernel, %lanes) : (!op, !int) -> ()
    transform.rota.if "gathers || scatters" with (scatters = %scatters : !int) {
      transform.include @vectorize_relayouts failures(propagate) (%kernel) : (!op) -> ()
    }
    transform.yield
  }

  // Returns a forall that puts an operand's tile in shared memory, a short piece of a row in each iteration.
  transform.named_sequence @stage(%block: !op {transform.readonly}, %operand: !int {transform.readonly}) -> !op {
    transform.rota.describe<"op"> %block : (!op) -> !transform.any_param
    %loop = transform.rota.if "op.gathered[operand]" with (operand = %operand : !int) -> !op {
      // With one vector between the rows, threads that go down a column write different banks.
      %lanes = transform.rota.eval<"lanes"> "max(1, target.vector_bytes / op.bytes[operand])" with (operand = %operand : !int) -> !int
      %gather = transform.rota.stage_operand %block operand %operand gap %lanes : (!op, !int, !int) -> !op
      transform.rota.describe<"tile"> %gather : (!op) -> !transform.any_param
      // Neighbouring threads follow the reads.
      transform.rota.eval<"down"> "tile.relayout.read_loop == tile.rank - 2" -> !int
      %width = transform.rota.eval "down ? lanes : min(lanes, tile.relayout.aligned_run)" -> !int
      %slow = transform.rota.eval "tile.rank - 2 + down" -> !int
      %fast = transform.rota.eval "tile.rank - 1 - down" -> !int
      %pieces = transform.rota.if "tile.rank == 2" -> !op {
        %piece, %forall = transform.structured.fuse %gather tile_sizes [1, %width] interchange [%slow, %fast] {use_forall} : (!op, !int, !int, !int) -> (!op, !op)
        transform.yield %forall : !op
      } else {
        %piece, %forall = transform.structured.fuse %gather tile_sizes [1, 1, %width] interchange [0, %slow, %fast] {use_forall} : (!op, !int, !int, !int) -> (!op, !op)
        transform.yield %forall : !op
      }
      transform.yield %pieces : !op
    } else {
      %copy = transform.rota.stage_operand %block operand %operand : (!op, !int) -> !op
      %runs = transform.include @"gpu/elementwise.vectorize_runs" failures(propagate) (%copy) : (!op) -> !op
      transform.yield %runs : !op
    }
    transform.yield %loop : !op
  }

  // This comes last, because vectorized relayouts write buffers, and loops with side effects do not fuse.
  transform.named_sequence private @vectorize_relayouts(%kernel: !op {transform.readonly}) {
    %relayouts, %members = transform.rota.match_relayouts %kernel : (!op) -> (!op, !op)
    transform.foreach %relayouts : !op {
    ^bb0(%relayout: !op):
      transform.rota.describe<"op"> %relayout : (!op) -> !transform.any_param
      transform.rota.if "op.in_parallel" {
        %lanes = transform.rota.eval "max(1, target.vector_bytes / max(1, op.relayout.bytes))" -> !int
        transform.include @"gpu/relayout.to_vectors" failures(propagate) (%relayout, %lanes) : (!op, !int) -> ()
      } else {
        // The result's padding has a launch of its own.
        %straight = transform.rota.straighten_relayout %relayout : (!op) -> !op
        transform.include @"gpu/relayout.schedule" failures(propagate) (%straight) : (!op) -> ()
      }
    }
    transform.apply_patterns to %kernel { transform.apply_patterns.canonicalization } {apply_cse} : !op
    transform.yield
  }

  // Returns a forall with an iteration for each tm x tn tile, which adds one term at a time.
  transform.named_sequence @vectorize_product(%block: !op {transform.consumed}, %tm: !int {transform.readonly}, %tn: !int {transform.readonly}) -> !op {
    transform.rota.describe<"op"> %block : (!op) -> !transform.any_param
    %product = transform.rota.if "op.rank == 3" -> !op {
      %tile, %threads = transform.rota.tile parallel %block [%tm, %tn] : (!op, !int, !int) -> (!op, !op)
      %step, %k = transform.rota.tile %tile [0, 0, 1] : (!op) -> (!op, !op)
      transform.structured.vectorize %step vector_sizes [%tm, %tn, 1] : !op, !int, !int
      transform.yield %threads : !op
    } else {
      %tile, %threads = transform.rota.tile parallel %block [0, %tm, %tn] : (!op, !int, !int) -> (!op, !op)
      %step, %k = transform.rota.tile %tile [0, 0, 0, 1] : (!op) -> (!op, !op)
      transform.structured.vectorize %step vector_sizes [1, %tm, %tn, 1] : !op, !int, !int
      transform.yield %threads : !op
    }
    transform.yield %product : !op
  }

  // Where C starts as a fill, each thread starts from that value instead of loading its tile.
  transform.named_sequence @fuse_fill(%grid: !op {transform.readonly}, %threads: !op {transform.consumed}, %tm: !int {transform.readonly}, %tn: !int {transform.readonly}) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %grid : (!op) -> !op
    %count = transform.num_associations %fill : (!op) -> !int
    transform.rota.if "fills == 1" with (fills = %count : !int) {
      %fused = transform.rota.fuse_producer %fill into %threads : (!op, !op) -> !op
      %own = transform.structured.match ops{["linalg.fill"]} in %fused : (!op) -> !op
      transform.rota.describe<"fill"> %own : (!op) -> !transform.any_param
      transform.rota.if "fill.rank == 2" {
        transform.structured.vectorize %own vector_sizes [%tm, %tn] : !op, !int, !int
      } else {
        transform.structured.vectorize %own vector_sizes [1, %tm, %tn] : !op, !int, !int
      }
    }
    transform.yield
  }

  // What the tensor cores refuse stays as it was, for `rule`.
  transform.named_sequence @on_tensor_cores(%payload: !op {transform.readonly}) {
    %kernels = transform.include @"gpu/tensor-cores.cut_kernels" failures(propagate) (%payload) : (!op) -> !op
    transform.rota.dispatch %kernels to [@"gpu/tensor-cores.rule", @"gpu/tensor-cores.rule_with_copies", @"none.rule"] : (!op) -> !op
    transform.rota.inline_kernels %payload : !op
    transform.yield
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    transform.include @on_tensor_cores failures(propagate) (%payload) : (!op) -> ()
    %matmuls = transform.structured.match ops{["linalg.matmul", "linalg.batch_matmul"]} in %payload : (!op) -> !op
    %kernels = transform.include @"common/matmuls.cut_kernels" failures(propagate) (%matmuls) : (!op) -> !op
    transform.rota.dispatch %kernels to [@"none.rule_if_empty", @rule] : (!op) -> !op
    transform.rota.inline_kernels %payload : !op
    transform.yield
  }
}
