// `transform.alternatives` replaces a kernel with a copy, which dispatch then restores and returns.

// RUN: rota apply %s | FileCheck %s
// RUN: rota check %s

// CHECK: rota.kernel({{.*}}) {test.returned}
// CHECK-NOT: test.undone
// CHECK: linalg.negf {rota.root, test.kept}
// CHECK: rota.kernel({{.*}}) {test.returned}
// CHECK-NOT: test.undone
// CHECK: linalg.negf {rota.root, test.kept}
func.func @twice(%a: tensor<8xf32>) -> tensor<8xf32> {
  %b = linalg.negf ins(%a : tensor<8xf32>) outs(%a : tensor<8xf32>) -> tensor<8xf32>
  %c = linalg.negf ins(%b : tensor<8xf32>) outs(%b : tensor<8xf32>) -> tensor<8xf32>
  return %c : tensor<8xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @refuses(%kernel: !op {transform.consumed}, %root: !op {transform.readonly}) {
    transform.alternatives %kernel : !op {
    ^bb0(%copy: !op):
      %negation = transform.structured.match ops{["linalg.negf"]} in %copy : (!op) -> !op
      transform.annotate %negation "test.undone" : !op
    }
    transform.rota.require "false"
    transform.yield
  }

  transform.named_sequence @takes(%kernel: !op {transform.consumed}, %root: !op {transform.readonly}) {
    transform.alternatives %kernel : !op {
    ^bb0(%copy: !op):
      %negation = transform.structured.match ops{["linalg.negf"]} in %copy : (!op) -> !op
      transform.annotate %negation "test.kept" : !op
    }
    transform.yield
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %roots = transform.structured.match ops{["linalg.negf"]} in %payload : (!op) -> !op
    %kernels = transform.rota.cut_kernels %roots : (!op) -> !op
    %scheduled = transform.rota.dispatch %kernels to [@refuses, @takes] : (!op) -> !op
    transform.annotate %scheduled "test.returned" : !op
    transform.yield
  }
}
