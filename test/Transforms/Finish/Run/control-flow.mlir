// RUN: %python -m against_numpy %s %t.so -s none

// NUMPY: lambda n: 111
// INPUTS: 27
func.func @collatz(%n: i64) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %one = arith.constant 1 : i64
  %three = arith.constant 3 : i64
  %r:2 = scf.while (%x = %n, %steps = %c0) : (i64, i32) -> (i64, i32) {
    %more = arith.cmpi ne, %x, %one : i64
    scf.condition(%more) %x, %steps : i64, i32
  } do {
  ^bb0(%x: i64, %steps: i32):
    %odd = arith.trunci %x : i64 to i1
    %half = arith.shrui %x, %one : i64
    %triple = arith.muli %x, %three : i64
    %up = arith.addi %triple, %one : i64
    %next = arith.select %odd, %up, %half : i64
    %count = arith.addi %steps, %c1 : i32
    scf.yield %next, %count : i64, i32
  }
  return %r#1 : i32
}

// Each iteration yields a new buffer, and the two swap.
// NUMPY: lambda a, b, n: [a, b, a + b, a + 2 * b, 2 * a + 3 * b][n]
// INPUTS: rand(5), rand(5), 4
// INPUTS: rand(5), rand(5), 0
func.func @fibonacci(%a: tensor<?xf32>, %b: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a, %y = %b) -> (tensor<?xf32>, tensor<?xf32>) {
    %sum = arith.addf %x, %y : tensor<?xf32>
    scf.yield %y, %sum : tensor<?xf32>, tensor<?xf32>
  }
  return %r#0 : tensor<?xf32>
}

// NUMPY: lambda a: a * 2.0 ** np.ceil(-np.log2(a[0]))
// INPUTS: [0.1, 3, 4]
func.func @until_large(%a: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %r = scf.while (%x = %a) : (tensor<?xf32>) -> tensor<?xf32> {
    %first = tensor.extract %x[%c0] : tensor<?xf32>
    %small = arith.cmpf olt, %first, %one : f32
    scf.condition(%small) %x : tensor<?xf32>
  } do {
  ^bb0(%x: tensor<?xf32>):
    %twice = arith.addf %x, %x : tensor<?xf32>
    scf.yield %twice : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// NUMPY: lambda a, k: {1: -a, 5: a[:2]}.get(int(k), a)
// INPUTS: rand(4), 1
// INPUTS: rand(4), 5
// INPUTS: rand(1), 2
// STATUS 1 FOR INPUTS: rand(1), 5
func.func @switch(%a: tensor<?xf32>, %k: index) -> tensor<?xf32> {
  %r = scf.index_switch %k -> tensor<?xf32>
  case 1 {
    %negated = arith.negf %a : tensor<?xf32>
    scf.yield %negated : tensor<?xf32>
  }
  case 5 {
    %two = tensor.extract_slice %a[0] [2] [1] : tensor<?xf32> to tensor<2xf32>
    %any = tensor.cast %two : tensor<2xf32> to tensor<?xf32>
    scf.yield %any : tensor<?xf32>
  }
  default {
    scf.yield %a : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// NUMPY: lambda a: a.T
func.func @forall(%a: tensor<3x4xi32>) -> tensor<4x3xi32> {
  %empty = tensor.empty() : tensor<4x3xi32>
  %r = scf.forall (%i, %j) in (3, 4) shared_outs(%out = %empty) -> tensor<4x3xi32> {
    %x = tensor.extract_slice %a[%i, %j] [1, 1] [1, 1] : tensor<3x4xi32> to tensor<1x1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %out[%j, %i] [1, 1] [1, 1] : tensor<1x1xi32> into tensor<4x3xi32>
    }
  } {mapping = [#gpu.block<y>, #gpu.block<x>]}
  return %r : tensor<4x3xi32>
}

// NUMPY: lambda a: (a.sum(), a)
func.func @parallel_sum(%a: memref<9xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %zero = arith.constant 0 : i32
  %r = scf.parallel (%i) = (%c0) to (%c9) step (%c1) init (%zero) -> i32 {
    %x = memref.load %a[%i] : memref<9xi32>
    scf.reduce(%x : i32) {
    ^bb0(%lhs: i32, %rhs: i32):
      %sum = arith.addi %lhs, %rhs : i32
      scf.reduce.return %sum : i32
    }
  }
  return %r : i32
}

// NUMPY: lambda a, p: np.exp(a) if p else a
// INPUTS: rand(3), 1
// INPUTS: rand(3), 0
func.func @execute_region(%a: tensor<3xf32>, %p: i1) -> tensor<3xf32> {
  %r = scf.execute_region -> tensor<3xf32> {
    cf.cond_br %p, ^exp, ^done(%a : tensor<3xf32>)
  ^exp:
    %exp = math.exp %a : tensor<3xf32>
    cf.br ^done(%exp : tensor<3xf32>)
  ^done(%x: tensor<3xf32>):
    scf.yield %x : tensor<3xf32>
  }
  return %r : tensor<3xf32>
}

// NUMPY: lambda a, n: a * 2**n
// INPUTS: rand(3), 5
// INPUTS: rand(3), 0
func.func @branch_loop(%a: tensor<?xf32>, %n: i32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^head(%c0, %a : i32, tensor<?xf32>)
^head(%i: i32, %x: tensor<?xf32>):
  %more = arith.cmpi slt, %i, %n : i32
  cf.cond_br %more, ^body, ^exit
^body:
  %twice = arith.addf %x, %x : tensor<?xf32>
  %next = arith.addi %i, %c1 : i32
  cf.br ^head(%next, %twice : i32, tensor<?xf32>)
^exit:
  return %x : tensor<?xf32>
}

// NUMPY: lambda a, n: a * 2**n
// INPUTS: rand(3), 4
func.func @recursive(%a: tensor<?xf32>, %n: i32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %done = arith.cmpi eq, %n, %c0 : i32
  %r = scf.if %done -> tensor<?xf32> {
    scf.yield %a : tensor<?xf32>
  } else {
    %less = arith.subi %n, %c1 : i32
    %x = func.call @recursive(%a, %less) : (tensor<?xf32>, i32) -> tensor<?xf32>
    %twice = arith.addf %x, %x : tensor<?xf32>
    scf.yield %twice : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

func.func private @add(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> attributes {no_inline} {
  %sum = arith.addf %a, %b : tensor<?xf32>
  return %sum : tensor<?xf32>
}

// NUMPY: lambda a, b: 2 * (a + b) + b
// SHAPES: (3,), (3,)
// STATUS 1 FOR SHAPES: (3,), (4,)
func.func @calls(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %c1 = arith.constant 1 : i32
  %0 = call @add(%a, %b) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %1 = call @recursive(%0, %c1) : (tensor<?xf32>, i32) -> tensor<?xf32>
  %2 = call @add(%1, %b) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// NUMPY: lambda a, b: (a.sum(), a, np.where(np.tri(4), a.T, b))
func.func @affine(%a: memref<4x4xi32>, %b: memref<4x4xi32>) -> i32 {
  affine.parallel (%i, %j) = (0, 0) to (4, 4) {
    affine.if affine_set<(i, j) : (i - j >= 0)>(%i, %j) {
      %x = affine.load %a[%j, %i] : memref<4x4xi32>
      affine.store %x, %b[%i, %j] : memref<4x4xi32>
    }
  }
  %zero = arith.constant 0 : i32
  %r = affine.for %k = 0 to 16 iter_args(%sum = %zero) -> i32 {
    %at:2 = affine.delinearize_index %k into (4, 4) : index, index
    %x = memref.load %a[%at#0, %at#1] : memref<4x4xi32>
    %next = arith.addi %sum, %x : i32
    affine.yield %next : i32
  }
  return %r : i32
}

// NUMPY: lambda a: a.cumsum()
func.func @affine_on_tensors(%a: tensor<6xi32>) -> tensor<6xi32> {
  %r = affine.for %i = 1 to 6 iter_args(%t = %a) -> tensor<6xi32> {
    %before = affine.apply affine_map<(i) -> (i - 1)>(%i)
    %x = tensor.extract %t[%before] : tensor<6xi32>
    %y = tensor.extract %t[%i] : tensor<6xi32>
    %sum = arith.addi %x, %y : i32
    %next = tensor.insert %sum into %t[%i] : tensor<6xi32>
    affine.yield %next : tensor<6xi32>
  }
  return %r : tensor<6xi32>
}

// NUMPY: lambda a, i: a[i]
// INPUTS: rand(3), 2
// STATUS 2 FOR INPUTS: rand(3), 3
func.func @assertion(%a: tensor<3xf32>, %i: index) -> f32 {
  %c3 = arith.constant 3 : index
  %inside = arith.cmpi ult, %i, %c3 : index
  cf.assert %inside, "the index is too large"
  %r = tensor.extract %a[%i] : tensor<3xf32>
  return %r : f32
}

func.func private @twice(%x: f32) -> f32 {
  %y = arith.addf %x, %x : f32
  return %y : f32
}

func.func private @minus(%x: f32) -> f32 {
  %y = arith.negf %x : f32
  return %y : f32
}

// NUMPY: lambda a, p: a * 2 if p else -a
// INPUTS: rand(3), 1
// INPUTS: rand(3), 0
func.func @indirect_call(%a: tensor<3xf32>, %p: i1) -> tensor<3xf32> {
  %f = func.constant @twice : (f32) -> f32
  %g = func.constant @minus : (f32) -> f32
  %h = arith.select %p, %f, %g : (f32) -> f32
  %r = linalg.map ins(%a : tensor<3xf32>) outs(%a : tensor<3xf32>) (%x: f32, %old: f32) {
    %y = func.call_indirect %h(%x) : (f32) -> f32
    linalg.yield %y : f32
  }
  return %r : tensor<3xf32>
}

// NUMPY: lambda a, p: -a if p else a
// INPUTS: rand(3), 1
// INPUTS: rand(3), 0
func.func @two_returns(%a: tensor<?xf32>, %p: i1) -> tensor<?xf32> {
  cf.cond_br %p, ^negate, ^keep
^negate:
  %n = arith.negf %a : tensor<?xf32>
  return %n : tensor<?xf32>
^keep:
  return %a : tensor<?xf32>
}

// NUMPY: lambda a: a.sum(0)
func.func @parallel_on_tensors(%a: tensor<3x4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zeros = arith.constant dense<0> : tensor<4xi32>
  %r = scf.parallel (%i) = (%c0) to (%c3) step (%c1) init (%zeros) -> tensor<4xi32> {
    %row = tensor.extract_slice %a[%i, 0] [1, 4] [1, 1] : tensor<3x4xi32> to tensor<4xi32>
    scf.reduce(%row : tensor<4xi32>) {
    ^bb0(%x: tensor<4xi32>, %y: tensor<4xi32>):
      %sum = arith.addi %x, %y : tensor<4xi32>
      scf.reduce.return %sum : tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}

// NUMPY: lambda a: a + np.roll(a, 1)
func.func @forall_reads_shared(%a: tensor<4xf32>) -> tensor<4xf32> {
  %n = arith.negf %a : tensor<4xf32>
  %m = arith.negf %n : tensor<4xf32>
  %r = scf.forall (%i) in (4) shared_outs(%o = %m) -> tensor<4xf32> {
    %j = affine.apply affine_map<(i) -> ((i + 3) mod 4)>(%i)
    %x = tensor.extract_slice %m[%j] [1] [1] : tensor<4xf32> to tensor<1xf32>
    %y = tensor.extract_slice %o[%i] [1] [1] : tensor<4xf32> to tensor<1xf32>
    %z = arith.addf %x, %y : tensor<1xf32>
    scf.forall.in_parallel { tensor.parallel_insert_slice %z into %o[%i] [1] [1] : tensor<1xf32> into tensor<4xf32> }
  }
  return %r : tensor<4xf32>
}

// NUMPY: lambda a, n: -a[:n] if n > 1 else a[1:1 + n]
// INPUTS: rand(5), 3
// INPUTS: rand(5), 1
func.func @if_layouts(%a: tensor<5xf32>, %n: index) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %p = index.cmp sgt(%n, %c1)
  %r = scf.if %p -> tensor<?xf32> {
    %s = tensor.extract_slice %a[0] [%n] [1] : tensor<5xf32> to tensor<?xf32>
    %t = arith.negf %s : tensor<?xf32>
    scf.yield %t : tensor<?xf32>
  } else {
    %s = tensor.extract_slice %a[1] [%n] [1] : tensor<5xf32> to tensor<?xf32>
    scf.yield %s : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

func.func private @row(%a: tensor<4x3xf32>) -> tensor<3xf32> attributes {no_inline} {
  %s = tensor.extract_slice %a[1, 0] [1, 3] [1, 1] : tensor<4x3xf32> to tensor<3xf32>
  return %s : tensor<3xf32>
}

// NUMPY: lambda a: a[1]
func.func @returns_slice_from_callee(%a: tensor<4x3xf32>) -> tensor<3xf32> {
  %r = func.call @row(%a) : (tensor<4x3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// NUMPY: lambda a: (np.where(np.arange(len(a)) % 3 == 1, -a, a), np.where(np.arange(len(a)) % 3 == 1, 2 * a, a))
// SHAPES: (8,)
// SHAPES: (0,)
func.func @forall_strided(%a: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r:2 = scf.forall (%i) = (1) to (%n) step (3) shared_outs(%o = %a, %p = %a) -> (tensor<?xf32>, tensor<?xf32>) {
    %x = tensor.extract_slice %o[%i] [1] [1] : tensor<?xf32> to tensor<1xf32>
    %y = arith.negf %x : tensor<1xf32>
    %z = arith.addf %x, %x : tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %o[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
      tensor.parallel_insert_slice %z into %p[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  } {mapping = [#rota.threads]}
  return %r#0, %r#1 : tensor<?xf32>, tensor<?xf32>
}

// NUMPY: lambda a, n: a * 2.0 ** n + 0
// INPUTS: rand(3), 3
func.func @while_changes_types(%a: tensor<3xf32>, %n: i32) -> tensor<3xf64> {
  %z = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %r:2 = scf.while (%x = %a, %i = %z) : (tensor<3xf32>, i32) -> (i32, tensor<3xf64>) {
    %w = arith.extf %x : tensor<3xf32> to tensor<3xf64>
    %p = arith.cmpi slt, %i, %n : i32
    scf.condition(%p) %i, %w : i32, tensor<3xf64>
  } do {
  ^bb0(%i: i32, %w: tensor<3xf64>):
    %d = arith.addf %w, %w : tensor<3xf64>
    %x = arith.truncf %d : tensor<3xf64> to tensor<3xf32>
    %j = arith.addi %i, %one : i32
    scf.yield %x, %j : tensor<3xf32>, i32
  }
  return %r#1 : tensor<3xf64>
}
