// RUN: rota apply %s -t sm_80 | FileCheck %s --check-prefix=AMPERE
// AMPERE: test.arch = "nvptx64", test.capability = 80 : i64, test.cluster = 0 : i64, test.shared = 166912 : i64
// RUN: rota apply %s -t sm_90a | FileCheck %s --check-prefix=HOPPER
// HOPPER: test.capability = 90 : i64, test.cluster = 8 : i64, test.shared = 232448 : i64

// Each fact of several chips is the least, whichever chip has it.
// RUN: rota apply %s -t sm_120,sm_90a | FileCheck %s --check-prefix=BOTH
// BOTH: test.capability = 90 : i64, test.cluster = 8 : i64, test.shared = 101376 : i64

// RUN: not rota apply %s -t sm_80,sm_999 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: unknown chip 'sm_999'; the chips are sm_80, sm_86, sm_89, sm_90, sm_90a, sm_100a, sm_120

!op = !transform.any_op
!any = !transform.any_param
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    transform.rota.require "target.warp_size == 32 && target.max_threads == 1024 && target.vector_bytes == 16"
    %arch = transform.rota.eval "target.arch" -> !any
    %capability = transform.rota.eval "target.capability" -> !any
    %cluster = transform.rota.eval "target.max_cluster_size" -> !any
    %shared = transform.rota.eval "target.shared_bytes" -> !any
    transform.annotate %payload "test.arch" = %arch : !op, !any
    transform.annotate %payload "test.capability" = %capability : !op, !any
    transform.annotate %payload "test.cluster" = %cluster : !op, !any
    transform.annotate %payload "test.shared" = %shared : !op, !any
    transform.yield
  }
}
