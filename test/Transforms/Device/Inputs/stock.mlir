// Lowers a payload's kernels with stock passes alone.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @to_nvvm(%payload: !op {transform.readonly}) {
    %modules = transform.structured.match ops{["gpu.module"]} in %payload : (!op) -> !op
    %0 = transform.apply_registered_pass "convert-gpu-to-nvvm" to %modules : (!op) -> !op
    %1 = transform.apply_registered_pass "reconcile-unrealized-casts" to %0 : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @to_ptx(%payload: !op {transform.consumed}) {
    transform.include @to_nvvm failures(propagate) (%payload) : (!op) -> ()
    %0 = transform.apply_registered_pass "nvvm-attach-target"
      with options = {"chip" = "sm_80", "features" = "+ptx70"} to %payload : (!op) -> !op
    %1 = transform.apply_registered_pass "gpu-module-to-binary" with options = {"format" = "isa"} to %0 : (!op) -> !op
    transform.yield
  }
}
