// RUN: rota apply %s | FileCheck %s --check-prefix=STATED
// RUN: rota-opt %s --transform-interpreter | FileCheck %s --check-prefix=STATED
// STATED: test.arch = "x86_64", test.l2 = 4096 : i64, test.registers = 16 : i64, test.width = 32 : i64

// RUN: rota apply %s -t x86-64 | FileCheck %s --check-prefix=SSE
// SSE: test.registers = 16 : i64, test.width = 16 : i64
// RUN: rota apply %s -t znver4 | FileCheck %s --check-prefix=AVX512
// AVX512: #rota.target<"znver4">, test.arch = "x86_64", test.l2 = 1048576 : i64, test.registers = 32 : i64, test.width = 64 : i64
// RUN: rota apply %s -t neoverse-v2 | FileCheck %s --check-prefix=NEON
// NEON: test.arch = "aarch64", {{.*}} test.registers = 32 : i64, test.width = 16 : i64

!op = !transform.any_op
!any = !transform.any_param
module attributes {transform.with_named_sequence, rota.target = #rota.target<"x86-64-v3", {l2_bytes = 4096}>} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %arch = transform.rota.eval "target.arch" -> !any
    %l2 = transform.rota.eval "target.l2_bytes" -> !any
    %registers = transform.rota.eval "target.vector_registers" -> !any
    %width = transform.rota.eval "target.vector_bytes" -> !any
    transform.annotate %payload "test.arch" = %arch : !op, !any
    transform.annotate %payload "test.l2" = %l2 : !op, !any
    transform.annotate %payload "test.registers" = %registers : !op, !any
    transform.annotate %payload "test.width" = %width : !op, !any
    transform.yield
  }
}
