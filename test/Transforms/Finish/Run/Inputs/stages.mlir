// Schedules of stock passes, each of which stops at another stage.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @bufferize_bodies(%0: !op {transform.consumed}) {
    %1 = transform.apply_registered_pass "one-shot-bufferize" to %0 : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @bufferize_one_op(%0: !op {transform.readonly}) {
    %exp = transform.structured.match ops{["linalg.exp"]} in %0 : (!op) -> !op
    %buffer, %new = transform.structured.bufferize_to_allocation %exp {bufferize_destination_only, emit_dealloc} : !op
    transform.yield
  }

  transform.named_sequence @bufferize_boundaries(%0: !op {transform.consumed}) {
    %1 = transform.apply_registered_pass "one-shot-bufferize" with options = {"bufferize-function-boundaries" = true, "function-boundary-type-conversion" = "identity-layout-map"} to %0 : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @bufferize_with_layouts(%0: !op {transform.consumed}) {
    %1 = transform.apply_registered_pass "one-shot-bufferize" with options = {"bufferize-function-boundaries" = true} to %0 : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @bufferize_to_out_params(%0: !op {transform.consumed}) {
    %1 = transform.apply_registered_pass "one-shot-bufferize" with options = {"bufferize-function-boundaries" = true, "function-boundary-type-conversion" = "identity-layout-map"} to %0 : (!op) -> !op
    %2 = transform.apply_registered_pass "buffer-results-to-out-params" with options = {"modify-public-functions" = true} to %1 : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @bufferize_with_rota(%0: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %0 : (!op) -> !op
    %bufferized = transform.rota.bufferize %functions : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @deallocate(%0: !op {transform.consumed}) {
    %1 = transform.apply_registered_pass "one-shot-bufferize" with options = {"bufferize-function-boundaries" = true, "function-boundary-type-conversion" = "identity-layout-map"} to %0 : (!op) -> !op
    %2 = transform.apply_registered_pass "buffer-deallocation-pipeline" to %1 : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @lower_to_affine(%0: !op {transform.consumed}) {
    %1 = transform.apply_registered_pass "one-shot-bufferize" with options = {"bufferize-function-boundaries" = true, "function-boundary-type-conversion" = "identity-layout-map"} to %0 : (!op) -> !op
    %2 = transform.apply_registered_pass "convert-linalg-to-affine-loops" to %1 : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @lower_to_parallel_loops(%0: !op {transform.consumed}) {
    %1 = transform.apply_registered_pass "one-shot-bufferize" with options = {"bufferize-function-boundaries" = true, "function-boundary-type-conversion" = "identity-layout-map"} to %0 : (!op) -> !op
    %2 = transform.apply_registered_pass "convert-linalg-to-parallel-loops" to %1 : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @lower_to_openmp(%0: !op {transform.consumed}) {
    %1 = transform.rota.bufferize %0 : (!op) -> !op
    %2 = transform.apply_registered_pass "convert-linalg-to-parallel-loops" to %1 : (!op) -> !op
    %3 = transform.apply_registered_pass "convert-scf-to-openmp" to %2 : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @lower_to_branches(%0: !op {transform.consumed}) {
    %1 = transform.apply_registered_pass "one-shot-bufferize" with options = {"bufferize-function-boundaries" = true, "function-boundary-type-conversion" = "identity-layout-map"} to %0 : (!op) -> !op
    %2 = transform.apply_registered_pass "convert-linalg-to-loops" to %1 : (!op) -> !op
    %3 = transform.apply_registered_pass "convert-scf-to-cf" to %2 : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @lower_functions_only(%0: !op {transform.consumed}) {
    %1 = transform.apply_registered_pass "one-shot-bufferize" with options = {"bufferize-function-boundaries" = true, "function-boundary-type-conversion" = "identity-layout-map"} to %0 : (!op) -> !op
    %2 = transform.apply_registered_pass "convert-linalg-to-loops" to %1 : (!op) -> !op
    %3 = transform.apply_registered_pass "convert-scf-to-cf" to %2 : (!op) -> !op
    %4 = transform.apply_registered_pass "convert-func-to-llvm" to %3 : (!op) -> !op
    %5 = transform.apply_registered_pass "convert-cf-to-llvm" to %4 : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @lower_to_llvm(%0: !op {transform.consumed}) {
    %1 = transform.apply_registered_pass "one-shot-bufferize" with options = {"bufferize-function-boundaries" = true, "function-boundary-type-conversion" = "identity-layout-map"} to %0 : (!op) -> !op
    %2 = transform.apply_registered_pass "buffer-deallocation-pipeline" to %1 : (!op) -> !op
    %3 = transform.apply_registered_pass "convert-bufferization-to-memref" to %2 : (!op) -> !op
    %4 = transform.apply_registered_pass "convert-linalg-to-loops" to %3 : (!op) -> !op
    %5 = transform.apply_registered_pass "expand-strided-metadata" to %4 : (!op) -> !op
    %6 = transform.apply_registered_pass "lower-affine" to %5 : (!op) -> !op
    %7 = transform.apply_registered_pass "convert-scf-to-cf" to %6 : (!op) -> !op
    %8 = transform.apply_registered_pass "convert-to-llvm" to %7 : (!op) -> !op
    %9 = transform.apply_registered_pass "reconcile-unrealized-casts" to %8 : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @lower_with_c_wrappers(%0: !op {transform.consumed}) {
    %1 = transform.apply_registered_pass "one-shot-bufferize" with options = {"bufferize-function-boundaries" = true, "function-boundary-type-conversion" = "identity-layout-map"} to %0 : (!op) -> !op
    %2 = transform.apply_registered_pass "convert-linalg-to-loops" to %1 : (!op) -> !op
    %3 = transform.apply_registered_pass "convert-scf-to-cf" to %2 : (!op) -> !op
    %functions = transform.structured.match ops{["func.func"]} in %3 : (!op) -> !op
    transform.annotate %functions "llvm.emit_c_interface" : !op
    %4 = transform.apply_registered_pass "convert-to-llvm" to %3 : (!op) -> !op
    transform.yield
  }
}
