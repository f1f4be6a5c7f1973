// RUN: rota-opt %s --split-input-file --verify-diagnostics

func.func @unknown_choice(%x: tensor<4xf32>) {
  %y = rota.gather ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    // expected-error @below {{expected 'input', 'dest' or 'skip'}}
    rota.choose source 0[%i]
  } -> tensor<4xf32>
  return
}

// -----

func.func @no_number(%x: tensor<4xf32>) {
  %y = rota.gather ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    // expected-error @below {{expected integer value}}
    rota.choose input [%i]
  } -> tensor<4xf32>
  return
}

// -----

func.func @last_condition(%x: tensor<4xf32>, %p: i1) {
  %y = rota.gather ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    // expected-error @below {{the last choice must have no condition}}
    rota.choose input 0[%i] if %p
  } -> tensor<4xf32>
  return
}

// -----

func.func @literal_condition(%x: tensor<4xf32>) {
  %y = rota.gather ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    // expected-error @below {{expected SSA operand}}
    rota.choose input 0[%i] if true, skip
  } -> tensor<4xf32>
  return
}

// -----

func.func @choice_after_the_last(%x: tensor<4xf32>) {
  %y = rota.gather ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    // expected-error @below {{expected operation name in quotes}}
    rota.choose skip, input 0[%i]
  } -> tensor<4xf32>
  return
}

// -----

// expected-note @below {{prior use here}}
func.func @index_type(%x: tensor<4xf32>, %p: i1) {
  %y = rota.gather ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    // expected-error @below {{expects different type than prior uses: 'index' vs 'i1'}}
    rota.choose input 0[%p]
  } -> tensor<4xf32>
  return
}

// -----

// expected-note @below {{prior use here}}
func.func @condition_type(%x: tensor<4xf32>, %n: index) {
  %y = rota.gather ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    // expected-error @below {{expects different type than prior uses: 'i1' vs 'index'}}
    rota.choose input 0[%i] if %n, skip
  } -> tensor<4xf32>
  return
}

// -----

func.func @missing_condition(%x: tensor<4xf32>) {
  %y = rota.gather ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    // expected-error @below {{needs indices for each choice, and a condition for each but the last}}
    "rota.choose"() <{index_counts = array<i32: 0, 0>, operandSegmentSizes = array<i32: 0, 0>, targets = array<i64: -1, -1>}> : () -> ()
  } -> tensor<4xf32>
  return
}

// -----

func.func @extra_indices(%x: tensor<4xf32>) {
  %y = rota.gather ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    // expected-error @below {{needs indices for each choice, and a condition for each but the last}}
    "rota.choose"() <{index_counts = array<i32: 0, 0>, operandSegmentSizes = array<i32: 0, 0>, targets = array<i64: -1>}> : () -> ()
  } -> tensor<4xf32>
  return
}

// -----

func.func @no_parent() {
  // expected-error @below {{expects parent op to be one of 'rota.gather, rota.scatter'}}
  rota.choose skip
}

// -----

func.func @no_such_input(%x: tensor<4xf32>) {
  %y = rota.gather ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    // expected-error @below {{must skip, or name one of the gather's 1 inputs}}
    rota.choose input 1[%i]
  } -> tensor<4xf32>
  return
}

// -----

func.func @gather_to_dest(%x: tensor<4xf32>) {
  %y = rota.gather ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    // expected-error @below {{must skip, or name one of the gather's 1 inputs}}
    rota.choose dest[%i]
  } -> tensor<4xf32>
  return
}

// -----

func.func @scatter_from_input(%x: tensor<4xf32>) {
  %y = rota.scatter ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    // expected-error @below {{must skip, or name the scatter's 'dest'}}
    rota.choose input 0[%i]
  } -> tensor<4xf32>
  return
}

// -----

func.func @too_many_indices(%x: tensor<4xf32>) {
  %y = rota.gather ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    // expected-error @below {{has a choice with 2 indices, which needs 1}}
    rota.choose input 0[%i, %i]
  } -> tensor<4xf32>
  return
}

// -----

func.func @too_few_indices(%x: tensor<4xf32>) {
  %y = rota.scatter ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    // expected-error @below {{has a choice with 0 indices, which needs 1}}
    rota.choose dest
  } -> tensor<4xf32>
  return
}

// -----

func.func @indexed_padding(%x: tensor<4xf32>, %value: f32) {
  %y = rota.gather ins(%value : f32) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    // expected-error @below {{has a choice with 1 indices, which needs 0}}
    rota.choose input 0[%i]
  } -> tensor<4xf32>
  return
}

// -----

func.func @indexed_skip(%x: tensor<4xf32>) {
  %y = rota.gather ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    // expected-error @below {{has a choice with 1 indices, which needs 0}}
    rota.choose skip[%i]
  } -> tensor<4xf32>
  return
}

// -----

func.func @converts(%x: tensor<4xf32>, %other: tensor<4xf16>) {
  // expected-error @below {{moves elements of type 'f32', but has an input of type 'tensor<4xf16>'}}
  %y = rota.gather ins(%other : tensor<4xf16>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    rota.choose skip
  } -> tensor<4xf32>
  return
}

// -----

func.func @padding_type(%x: tensor<4xf32>, %other: f64) {
  // expected-error @below {{moves elements of type 'f32', but has an input of type 'f64'}}
  %y = rota.gather ins(%other : f64) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    rota.choose skip
  } -> tensor<4xf32>
  return
}

// -----

func.func @vector_source(%x: tensor<4xf32>, %other: vector<4xf32>) {
  // expected-error @below {{moves elements of type 'f32', but has an input of type 'vector<4xf32>'}}
  %y = rota.gather ins(%other : vector<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    rota.choose skip
  } -> tensor<4xf32>
  return
}

// -----

func.func @unranked_source(%x: tensor<4xf32>, %other: tensor<*xf32>) {
  // expected-error @below {{moves elements of type 'f32', but has an input of type 'tensor<*xf32>'}}
  %y = rota.gather ins(%other : tensor<*xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    rota.choose skip
  } -> tensor<4xf32>
  return
}

// -----

func.func @argument_count(%x: tensor<4xf32>) {
  // expected-error @below {{needs 1 region arguments of type 'index', one for each dimension of 'tensor<4xf32>'}}
  %y = rota.gather ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index, %j: index):
    rota.choose input 0[%i]
  } -> tensor<4xf32>
  return
}

// -----

func.func @argument_type(%x: tensor<4xf32>) {
  // expected-error @below {{needs 1 region arguments of type 'index', one for each dimension of 'tensor<4xf32>'}}
  %y = rota.gather ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: i32):
    rota.choose skip
  } -> tensor<4xf32>
  return
}

// -----

func.func @scatter_runs_over_its_input(%x: tensor<4xf32>, %square: tensor<2x2xf32>) {
  // expected-error @below {{needs 2 region arguments of type 'index', one for each dimension of 'tensor<2x2xf32>'}}
  %y = rota.scatter ins(%square : tensor<2x2xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    rota.choose dest[%i]
  } -> tensor<4xf32>
  return
}

// -----

func.func @other_terminator(%x: tensor<4xf32>) {
  // expected-error @below {{needs a region that ends in 'rota.choose'}}
  %y = rota.gather ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    llvm.unreachable
  } -> tensor<4xf32>
  return
}

// -----

func.func @loads(%x: tensor<4xf32>, %table: memref<4xindex>) {
  %y = rota.gather ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    // expected-error @below {{cannot compute an index of 'rota.gather': only pure ops on scalars can}}
    %j = memref.load %table[%i] : memref<4xindex>
    rota.choose input 0[%j]
  } -> tensor<4xf32>
  return
}

// -----

func.func @reads_a_tensor(%x: tensor<4xf32>, %table: tensor<4xindex>) {
  %y = rota.gather ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    // expected-error @below {{cannot compute an index of 'rota.gather': only pure ops on scalars can}}
    %j = tensor.extract %table[%i] : tensor<4xindex>
    rota.choose input 0[%j]
  } -> tensor<4xf32>
  return
}

// -----

func.func @has_a_region(%x: tensor<4xf32>) {
  %y = rota.gather ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    // expected-error @below {{cannot compute an index of 'rota.gather': only pure ops on scalars can}}
    %j = scf.execute_region -> index { scf.yield %i : index }
    rota.choose input 0[%j]
  } -> tensor<4xf32>
  return
}

// -----

func.func @scatters_nothing(%x: tensor<4xf32>) {
  // expected-error @below {{needs exactly one input, a tensor or a memref}}
  %y = rota.scatter outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    rota.choose skip
  } -> tensor<4xf32>
  return
}

// -----

func.func @scatters_two(%x: tensor<4xf32>) {
  // expected-error @below {{needs exactly one input, a tensor or a memref}}
  %y = rota.scatter ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    rota.choose skip
  } -> tensor<4xf32>
  return
}

// -----

func.func @scatters_a_scalar(%x: tensor<4xf32>, %value: f32) {
  // expected-error @below {{needs exactly one input, a tensor or a memref}}
  %y = rota.scatter ins(%value : f32) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    rota.choose skip
  } -> tensor<4xf32>
  return
}

// -----

func.func @tensor_without_result(%x: tensor<4xf32>) {
  // expected-error @below {{expected the number of tensor results (0) to be equal to the number of output tensors (1)}}
  rota.gather ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    rota.choose input 0[%i]
  }
  return
}

// -----

func.func @buffer_with_result(%x: tensor<4xf32>, %buffer: memref<4xf32>) {
  // expected-error @below {{expected the number of tensor results (1) to be equal to the number of output tensors (0)}}
  %y = rota.gather ins(%x : tensor<4xf32>) outs(%buffer : memref<4xf32>) {
  ^bb0(%i: index):
    rota.choose input 0[%i]
  } -> tensor<4xf32>
  return
}

// -----

func.func @result_type(%x: tensor<4xf32>) {
  // expected-error @below {{to match type of corresponding result ('tensor<5xf32>')}}
  %y = rota.gather ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%i: index):
    rota.choose input 0[%i]
  } -> tensor<5xf32>
  return
}

// -----

func.func @no_buffer(%x: tensor<4xf32>) {
  // expected-error @below {{needs one region argument, of type 'memref<4xf32, strided<[?], offset: ?>>'}}
  %y = rota.update %x : tensor<4xf32> {
  ^bb0():
  }
  return
}

// -----

func.func @tensor_for_buffer(%x: tensor<4xf32>) {
  // expected-error @below {{needs one region argument, of type 'memref<4xf32, strided<[?], offset: ?>>'}}
  %y = rota.update %x : tensor<4xf32> {
  ^bb0(%b: tensor<4xf32>):
  }
  return
}

// -----

func.func @plain_layout(%x: tensor<4xf32>) {
  // expected-error @below {{needs one region argument, of type 'memref<4xf32, strided<[?], offset: ?>>'}}
  %y = rota.update %x : tensor<4xf32> {
  ^bb0(%b: memref<4xf32>):
  }
  return
}

// -----

func.func @other_size(%x: tensor<4xf32>) {
  // expected-error @below {{needs one region argument, of type 'memref<4xf32, strided<[?], offset: ?>>'}}
  %y = rota.update %x : tensor<4xf32> {
  ^bb0(%b: memref<5xf32, strided<[?], offset: ?>>):
  }
  return
}

// -----

func.func @other_element(%x: tensor<4xf32>) {
  // expected-error @below {{needs one region argument, of type 'memref<4xf32, strided<[?], offset: ?>>'}}
  %y = rota.update %x : tensor<4xf32> {
  ^bb0(%b: memref<4xi32, strided<[?], offset: ?>>):
  }
  return
}
