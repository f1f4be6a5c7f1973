// RUN: rota-opt %s --rota-decompose-tensor-ops --split-input-file --verify-diagnostics

func.func @unranked(%a: tensor<*xf32>) -> tensor<*xi32> {
  // expected-error @below {{cannot lower this op: 'tensor.bitcast' has no form on buffers}}
  %r = tensor.bitcast %a : tensor<*xf32> to tensor<*xi32>
  return %r : tensor<*xi32>
}

// -----

func.func private @elsewhere(tensor<4xf32>)

func.func @external_call(%a: tensor<4xf32>) {
  // expected-error @below {{cannot lower this op: the payload does not define 'elsewhere'}}
  call @elsewhere(%a) : (tensor<4xf32>) -> ()
  return
}
