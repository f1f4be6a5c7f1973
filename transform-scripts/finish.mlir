// Lowers whatever a schedule has left, plainly, to the LLVM dialect.
//
// It runs after every schedule, so it accepts tensors, buffers, LLVM, or a mix.
// It neither tiles nor fuses, and leaves floating-point arithmetic in its order.
// For a GPU, it first turns the work into cubins, and then lowers the host code.
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @to_buffers(%payload: !op {transform.consumed}) -> !op {
    transform.rota.inline_kernels %payload : !op
    %0 = transform.apply_registered_pass "symbol-dce" to %payload : (!op) -> !op
    // Inlined, a callee can write straight into the caller's result.
    %1 = transform.apply_registered_pass "inline" with options = {"default-pipeline" = ""} to %0 : (!op) -> !op
    // On buffers, an op whose result nothing uses would still write to its destination.
    transform.apply_dce to %1 : !op
    %2 = transform.apply_registered_pass "convert-elementwise-to-linalg" to %1 : (!op) -> !op
    %3 = transform.apply_registered_pass "rota-decompose-tensor-ops" to %2 : (!op) -> !op
    %4 = transform.rota.bufferize %3 : (!op) -> !op
    // An update in place leaves a copy of a slice onto itself, which folds once CSE has merged the two.
    transform.apply_patterns to %4 { transform.apply_patterns.canonicalization } {apply_cse} : !op
    transform.yield %4 : !op
  }

  transform.named_sequence @to_cubins(%payload: !op {transform.consumed}) -> !op {
    %0 = transform.apply_registered_pass "rota-use-one-stream" to %payload : (!op) -> !op
    transform.include @"gpu/launch.everything" failures(propagate) (%0) : (!op) -> ()
    %launches = transform.structured.match ops{["gpu.launch"]} in %0 : (!op) -> !op
    %outlined:3 = transform.rota.outline_launches %launches : (!op) -> (!op, !op, !op)
    %modules = transform.structured.match ops{["gpu.module"]} in %0 : (!op) -> !op
    %attached:4 = transform.rota.attach_cubin %modules : (!op) -> (!op, !int, !int, !int)
    // What only the kernels used is now dead, and may not suit the host.
    transform.apply_patterns to %0 { transform.apply_patterns.canonicalization } : !op
    %1 = transform.apply_registered_pass "symbol-dce" to %0 : (!op) -> !op
    transform.yield %1 : !op
  }

  transform.named_sequence @to_loops(%payload: !op {transform.consumed}) -> !op {
    %0 = transform.apply_registered_pass "rota-raise-openmp-loops" to %payload : (!op) -> !op
    %1 = transform.apply_registered_pass "rota-outline-threaded-loops" to %0 : (!op) -> !op
    %2 = transform.apply_registered_pass "scf-forall-to-for" to %1 : (!op) -> !op
    %3 = transform.apply_registered_pass "convert-linalg-to-loops" to %2 : (!op) -> !op
    %4 = transform.apply_registered_pass "rota-lower-relayouts" to %3 : (!op) -> !op
    %5 = transform.apply_registered_pass "rota-lower-vectors" to %4 : (!op) -> !op
    transform.yield %5 : !op
  }

  transform.named_sequence @place_memory(%payload: !op {transform.consumed}) -> !op {
    %0 = transform.apply_registered_pass "expand-realloc" with options = {"emit-deallocs" = false} to %payload : (!op) -> !op
    %1 = transform.apply_registered_pass "rota-hoist-allocations" to %0 : (!op) -> !op
    %planned = transform.apply_registered_pass "rota-plan-buffers" to %1 : (!op) -> !op
    // A buffer whose address is taken would stay where it is.
    %2 = transform.apply_registered_pass "rota-lower-streams" to %planned : (!op) -> !op
    %3 = transform.apply_registered_pass "rota-deallocate-buffers" to %2 : (!op) -> !op
    %4 = transform.apply_registered_pass "bufferization-lower-deallocations" to %3 : (!op) -> !op
    %5 = transform.apply_registered_pass "convert-bufferization-to-memref" to %4 : (!op) -> !op
    %6 = transform.apply_registered_pass "rota-guard-allocations" to %5 : (!op) -> !op
    %7 = transform.apply_registered_pass "rota-expand-strided-copies" to %6 : (!op) -> !op
    transform.yield %7 : !op
  }

  transform.named_sequence @lower_math(%payload: !op {transform.consumed}) -> !op {
    %0 = transform.apply_registered_pass "convert-complex-to-standard" to %payload : (!op) -> !op
    %1 = transform.apply_registered_pass "convert-math-to-funcs" to %0 : (!op) -> !op
    %2 = transform.apply_registered_pass "rota-lower-math" to %1 : (!op) -> !op
    // LLVM widens 16-bit math too, but not in the SVE loops that it makes.
    %3 = transform.apply_registered_pass "math-extend-to-supported-types" to %2 : (!op) -> !op
    transform.yield %3 : !op
  }

  transform.named_sequence @lower_views(%payload: !op {transform.consumed}) -> !op {
    %0 = transform.apply_registered_pass "memref-expand" to %payload : (!op) -> !op
    %1 = transform.apply_registered_pass "rota-lower-expansions" to %0 : (!op) -> !op
    %2 = transform.apply_registered_pass "expand-strided-metadata" to %1 : (!op) -> !op
    %3 = transform.apply_registered_pass "rota-widen-narrow-accesses" to %2 : (!op) -> !op
    transform.yield %3 : !op
  }

  transform.named_sequence @to_llvm(%payload: !op {transform.consumed}) -> !op {
    %0 = transform.apply_registered_pass "lower-affine" to %payload : (!op) -> !op
    // With 32-bit indices, a mask is wrong for a dimension of 2^31 or more.
    %1 = transform.apply_registered_pass "convert-vector-to-llvm"
      with options = {"force-32bit-vector-indices" = false, "enable-x86vector" = true} to %0 : (!op) -> !op
    %2 = transform.apply_registered_pass "rota-lower-control-flow" to %1 : (!op) -> !op
    %3 = transform.apply_registered_pass "finalize-memref-to-llvm" with options = {"use-aligned-alloc" = true} to %2 : (!op) -> !op
    %4 = transform.apply_registered_pass "convert-to-llvm" to %3 : (!op) -> !op
    %5 = transform.apply_registered_pass "reconcile-unrealized-casts" to %4 : (!op) -> !op
    %6 = transform.apply_registered_pass "rota-allow-negative-strides" to %5 : (!op) -> !op
    %7 = transform.apply_registered_pass "rota-verify-lowered" to %6 : (!op) -> !op
    transform.yield %7 : !op
  }

  transform.named_sequence @to_plain_code(%payload: !op {transform.consumed}) -> !op {
    %loops = transform.include @to_loops failures(propagate) (%payload) : (!op) -> !op
    %placed = transform.include @place_memory failures(propagate) (%loops) : (!op) -> !op
    %scalar = transform.include @lower_math failures(propagate) (%placed) : (!op) -> !op
    %strided = transform.include @lower_views failures(propagate) (%scalar) : (!op) -> !op
    transform.yield %strided : !op
  }

  transform.named_sequence @for_cpu(%payload: !op {transform.consumed}) {
    %buffers = transform.include @to_buffers failures(propagate) (%payload) : (!op) -> !op
    %loops = transform.include @to_plain_code failures(propagate) (%buffers) : (!op) -> !op
    %llvm = transform.include @to_llvm failures(propagate) (%loops) : (!op) -> !op
    transform.yield
  }

  // What `rota check` tracks: parallel loops and structured ops stay, and each vector access is one row.
  transform.named_sequence @up_to_accesses(%payload: !op {transform.consumed}) {
    %0 = transform.include @to_buffers failures(propagate) (%payload) : (!op) -> !op
    %1 = transform.apply_registered_pass "rota-raise-openmp-loops" to %0 : (!op) -> !op
    %2 = transform.apply_registered_pass "rota-lower-relayouts" to %1 : (!op) -> !op
    %3 = transform.apply_registered_pass "rota-lower-vectors" to %2 : (!op) -> !op
    %4 = transform.apply_registered_pass "expand-realloc" with options = {"emit-deallocs" = false} to %3 : (!op) -> !op
    %5 = transform.apply_registered_pass "lower-affine" to %4 : (!op) -> !op
    transform.yield
  }

  // All that `--emit=ptx` and `--emit=cubin` need.
  transform.named_sequence @up_to_cubins(%payload: !op {transform.consumed}) {
    %buffers = transform.include @to_buffers failures(propagate) (%payload) : (!op) -> !op
    %host = transform.include @to_cubins failures(propagate) (%buffers) : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @for_gpu(%payload: !op {transform.consumed}) {
    %buffers = transform.include @to_buffers failures(propagate) (%payload) : (!op) -> !op
    %host = transform.include @to_cubins failures(propagate) (%buffers) : (!op) -> !op
    %loops = transform.include @to_plain_code failures(propagate) (%host) : (!op) -> !op
    %calls = transform.apply_registered_pass "rota-lower-launches" to %loops : (!op) -> !op
    %llvm = transform.include @to_llvm failures(propagate) (%calls) : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.consumed}) {
    transform.rota.if "target.arch == 'nvptx64'" {
      transform.include @for_gpu failures(propagate) (%payload) : (!op) -> ()
    } else {
      transform.include @for_cpu failures(propagate) (%payload) : (!op) -> ()
    }
    transform.yield
  }
}
