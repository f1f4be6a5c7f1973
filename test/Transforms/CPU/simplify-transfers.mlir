// RUN: rota apply %s | FileCheck %s
// RUN: %python -m against_numpy %s %t.so

!op = !transform.any_op
!v = tensor<?xf32>
!four = tensor<4xf32>

// CHECK-LABEL: func @forwarded
// CHECK-NOT: {{vector.transfer_read|arith.select}}
// CHECK: return
// NUMPY: lambda a, n: np.where(np.arange(4) < n, 2, a)
// INPUTS: rand(4), 0
// INPUTS: rand(4), 3
func.func @forwarded(%a: !four, %n: index) -> !four {
  %c0 = arith.constant 0 : index
  %poison = ub.poison : f32
  %ones = arith.constant dense<1.0> : vector<4xf32>
  %mask = vector.create_mask %n : vector<4xi1>
  %0 = vector.transfer_write %ones, %a[%c0], %mask {in_bounds = [true]} : vector<4xf32>, !four
  %1 = vector.transfer_read %0[%c0], %poison, %mask {in_bounds = [true]} : !four, vector<4xf32>
  %2 = arith.addf %1, %1 : vector<4xf32>
  %3 = arith.select %mask, %2, %ones : vector<4xi1>, vector<4xf32>
  %out = vector.transfer_write %3, %a[%c0], %mask {in_bounds = [true]} : vector<4xf32>, !four
  return %out : !four
}

// The padding and the select's other lanes are stored.
// CHECK-LABEL: func @seen
// CHECK: vector.transfer_read
// CHECK: arith.select
// NUMPY: lambda a, n: np.where(np.arange(4) < n, 3, 8)
// INPUTS: rand(4), 0
// INPUTS: rand(4), 3
func.func @seen(%a: !four, %n: index) -> !four {
  %c0 = arith.constant 0 : index
  %poison = ub.poison : f32
  %ones = arith.constant dense<1.0> : vector<4xf32>
  %mask = vector.create_mask %n : vector<4xi1>
  %pad = arith.constant 7.0 : f32
  %0 = vector.transfer_write %ones, %a[%c0], %mask {in_bounds = [true]} : vector<4xf32>, !four
  %1 = vector.transfer_read %0[%c0], %pad, %mask {in_bounds = [true]} : !four, vector<4xf32>
  %2 = arith.addf %1, %1 : vector<4xf32>
  %3 = arith.select %mask, %2, %ones : vector<4xi1>, vector<4xf32>
  %4 = arith.addf %1, %3 : vector<4xf32>
  %out = vector.transfer_write %4, %a[%c0] {in_bounds = [true]} : vector<4xf32>, !four
  return %out : !four
}

// A lane that is off in one iteration is stored in the next.
// CHECK-LABEL: func @growing_mask
// CHECK: arith.select
// NUMPY: lambda a, n: [4, 3, 2, a[3]]
// INPUTS: rand(4), 4
func.func @growing_mask(%a: !four, %n: index) -> !four {
  %c0 = arith.constant 0 : index
  %poison = ub.poison : f32
  %ones = arith.constant dense<1.0> : vector<4xf32>
  %c1 = arith.constant 1 : index
  %out, %last = scf.for %i = %c0 to %n step %c1 iter_args(%t = %a, %count = %ones) -> (!four, vector<4xf32>) {
    %mask = vector.create_mask %i : vector<4xi1>
    %more = arith.addf %count, %ones : vector<4xf32>
    %next = arith.select %mask, %more, %count : vector<4xi1>, vector<4xf32>
    %0 = vector.transfer_write %next, %t[%c0], %mask {in_bounds = [true]} : vector<4xf32>, !four
    scf.yield %0, %next : !four, vector<4xf32>
  }
  return %out : !four
}

// CHECK-LABEL: func @branch
// CHECK: scf.if
// CHECK: else
// CHECK-NEXT: vector.transfer_read
// NUMPY: lambda a, n: -a if n else -np.ones(4)
// INPUTS: rand(4), 0
// INPUTS: rand(4), 3
func.func @branch(%a: !four, %n: index) -> !four {
  %c0 = arith.constant 0 : index
  %poison = ub.poison : f32
  %ones = arith.constant dense<1.0> : vector<4xf32>
  %first = arith.cmpi eq, %n, %c0 : index
  %0 = vector.transfer_read %a[%c0], %poison {in_bounds = [true]} : !four, vector<4xf32>
  %1 = arith.select %first, %ones, %0 : vector<4xf32>
  %2 = arith.negf %1 : vector<4xf32>
  %out = vector.transfer_write %2, %a[%c0] {in_bounds = [true]} : vector<4xf32>, !four
  return %out : !four
}

// Only a slice that is known to be whole goes.
// CHECK-LABEL: func @slices
// CHECK: %[[PART:.*]] = tensor.extract_slice %arg0
// CHECK-NEXT: %[[NEGATED:.*]] = linalg.negf ins(%[[PART]]
// CHECK-NEXT: return %[[NEGATED]]
// NUMPY: lambda a, n: -a[:n]
// INPUTS: rand(4), 3
func.func @slices(%a: !v, %n: index) -> !v {
  %part = tensor.extract_slice %a[0] [%n] [1] : !v to !v
  %whole = tensor.extract_slice %part[0] [%n] [1] : !v to !v
  %0 = linalg.negf ins(%whole : !v) outs(%whole : !v) -> !v
  %1 = tensor.insert_slice %0 into %part[0] [%n] [1] : !v into !v
  return %1 : !v
}

// CHECK-LABEL: func @casts
// CHECK: %[[CHOSEN:.*]] = scf.if {{.*}} -> (tensor<4xf32>)
// CHECK: tensor.cast %[[CHOSEN]]
// NUMPY: lambda a, b, first: a if first else b
// INPUTS: rand(4), rand(4), 0
// INPUTS: rand(4), rand(4), 1
func.func @casts(%a: !four, %b: !four, %first: i1) -> !v {
  %0 = scf.if %first -> !v {
    %1 = tensor.cast %a : !four to !v
    scf.yield %1 : !v
  } else {
    %1 = tensor.cast %b : !four to !v
    scf.yield %1 : !v
  }
  return %0 : !v
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    transform.apply_patterns to %functions {
      transform.apply_patterns.rota.simplify_transfers
    } : !op
    transform.yield
  }
}
