// RUN: rota-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{needs at least one dimension}}
rota.collective () in () {}

// -----

// expected-error @below {{needs an index argument for each count}}
rota.collective (%i) in (2, 2) {}

// -----

// expected-error @below {{needs one operand for each dynamic count}}
"rota.collective"() <{operandSegmentSizes = array<i32: 0, 0>, staticCounts = array<i64: -9223372036854775808>}> ({
^bb0(%i: index):
  rota.in_parallel {}
}) : () -> ()

// -----

// expected-error @below {{needs one init of the same type for each result}}
%r = "rota.collective"() <{operandSegmentSizes = array<i32: 0, 0>, staticCounts = array<i64: 2>}> ({
^bb0(%i: index):
  rota.in_parallel {}
}) : () -> tensor<2xf32>

// -----

func.func @other_destination(%a: tensor<4xf32>, %f: tensor<f32>) {
  %r = rota.collective (%i) in (4) shared_outs(%x = %a) -> (tensor<4xf32>) {
    rota.in_parallel {
      // expected-error @below {{must insert into one of the collective's shared_outs}}
      tensor.parallel_insert_slice %f into %a[%i] [1] [1] : tensor<f32> into tensor<4xf32>
    }
  }
  return
}

// -----

rota.collective (%i) in (4) {
  rota.in_parallel {
    // expected-error @below {{which holds only 'tensor.parallel_insert_slice'}}
    %twice = arith.addi %i, %i : index
  }
}
