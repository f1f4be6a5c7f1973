// RUN: rota-opt %s --transform-interpreter --verify-diagnostics | rota-opt | FileCheck %s

func.func @product(%a: tensor<?x8xf16>, %b: tensor<5x8xf16>, %c: tensor<?x5xf32>) -> tensor<?x5xf32> {
  // CHECK: linalg.matmul
  // CHECK-SAME: test.else
  // CHECK-NOT: test.then
  %d = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<?x8xf16>, tensor<5x8xf16>) outs(%c : tensor<?x5xf32>) -> tensor<?x5xf32>
  return %d : tensor<?x5xf32>
}

!op = !transform.any_op
!int = !transform.param<i64>
!any = !transform.any_param
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_deep(%op: !op {transform.readonly}) -> !op {
    transform.rota.describe<"op"> %op : (!op) -> !any
    transform.rota.require "op.rank == 3 && op.size[2] > 4"
    transform.yield %op : !op
  }

  // CHECK: transform.named_sequence @__transform_main
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %matmul = transform.collect_matching @is_deep in %payload : (!op) -> !op
    %facts = transform.rota.describe<"mm"> %matmul : (!op) -> !any
    // expected-remark-re @below {{bytes = [2, 2, 4], {{.*}} inner_loop = [2, 2, 1], iterations = "?", {{.*}} name = "linalg.matmul", {{.*}} rank = 3 : i64, {{.*}} shape = [["?", 8], [5, 8], ["?", 5]], size = ["?", 5, 8], {{.*}} type = [f16, f16, f32]}}
    transform.debug.emit_param_as_remark %facts : !any

    %three = transform.param.constant 3 : i64 -> !int
    // CHECK: transform.rota.eval<"area"> "mm.size[1] * n" with (n = %{{.+}} : !transform.param<i64>) -> !transform.param<i64>
    transform.rota.eval<"area"> "mm.size[1] * n" with (n = %three : !int) -> !int
    %type = transform.rota.eval "area == 15 ? mm.type[0] : 'other'" -> !any
    // expected-remark @below {{"f16"}}
    transform.debug.emit_param_as_remark %type : !any

    %chosen = transform.rota.if "mm.size[0] != '?'" -> !int {
      transform.annotate %matmul "test.then" : !op
      transform.yield %three : !int
    } else {
      transform.annotate %matmul "test.else" : !op
      %inner = transform.rota.eval "area + 1" -> !int
      transform.yield %inner : !int
    }
    // expected-remark @below {{16 : i64}}
    transform.debug.emit_param_as_remark %chosen : !int
    transform.rota.if "area < 0" {
      transform.debug.emit_remark_at %payload, "never runs" : !op
    }
    transform.yield
  }
}
