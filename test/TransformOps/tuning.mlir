// RUN: rota apply %s --entry-point by_kernel | FileCheck %s
// RUN: rota apply %s --entry-point by_function | FileCheck %s
// RUN: rota check %s --entry-point by_kernel --function matched
// RUN: rota check %s --entry-point by_function --function matched
// RUN: rota check %s --entry-point by_function --function other

// CHECK-DAG: linalg.matmul ins({{.*}} : tensor<2x8xf32>, tensor<8x8xf32>)
// CHECK-DAG: vector.fma
func.func @matched(%a: tensor<8x8xf32>, %c: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %r = linalg.matmul ins(%a, %a : tensor<8x8xf32>, tensor<8x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %r : tensor<8x8xf32>
}

func.func @other(%a: tensor<8x8xf64>, %c: tensor<8x8xf64>) -> tensor<8x8xf64> {
  %r = linalg.matmul ins(%a, %a : tensor<8x8xf64>, tensor<8x8xf64>) outs(%c : tensor<8x8xf64>) -> tensor<8x8xf64>
  return %r : tensor<8x8xf64>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @tile(%scope: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %scope : (!op) -> !op
    transform.structured.tile_using_for %matmul tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }

  transform.named_sequence @kernel_rule(%kernel: !op {transform.readonly}, %root: !op {transform.readonly}) {
    transform.rota.match_outline %kernel ["linalg.matmul(8x8xf32, 8x8xf32, 8x8xf32)"] : !op
    transform.include @tile failures(propagate) (%kernel) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @by_kernel(%payload: !op {transform.readonly}) {
    transform.rota.prefer_rules [@kernel_rule] {
      transform.include @"auto.__transform_main" failures(propagate) (%payload) : (!op) -> ()
    }
    transform.yield
  }

  transform.named_sequence @late_failure(%module: !op {transform.readonly}) {
    transform.include @tile failures(propagate) (%module) : (!op) -> ()
    transform.rota.require "0"
    transform.yield
  }

  transform.named_sequence @function_rule(%module: !op {transform.readonly}) {
    transform.rota.match_outline %module ["linalg.matmul(8x8xf32, 8x8xf32, 8x8xf32)"] : !op
    transform.include @tile failures(propagate) (%module) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @by_function(%payload: !op {transform.readonly}) {
    transform.rota.dispatch_functions %payload to [@late_failure, @function_rule] else @"auto.__transform_main" : !op
    transform.yield
  }
}
