// Races are found although every loop here runs in order.

// RUN: %python -m diagnose_each %s

func.func @sum(%a: memref<12xf32>, %sum: memref<f32>) {
  // NOTE: the iterations of this loop may run at once
  scf.forall (%i) in (12) {
    %x = memref.load %a[%i] : memref<12xf32>
    // ERROR: race: iteration (1) of a parallel loop reads 'sum', which iteration (0) writes
    %old = memref.load %sum[] : memref<f32>
    %new = arith.addf %old, %x : f32
    // NOTE: iteration (0) writes it here
    memref.store %new, %sum[] : memref<f32>
  }
  return
}

func.func @atomic_sum(%a: memref<12xi32>, %sum: memref<i32>) {
  scf.forall (%i) in (12) {
    %x = memref.load %a[%i] : memref<12xi32>
    %old = memref.atomic_rmw addi %x, %sum[] : (i32, memref<i32>) -> i32
  }
  return
}

func.func @read_beside_atomic(%a: memref<12xi32>, %sum: memref<i32>) {
  scf.forall (%i) in (12) {
    %x = memref.load %a[%i] : memref<12xi32>
    // ERROR: race: iteration (1) of a parallel loop atomically updates 'sum', which iteration (0) reads
    %old = memref.atomic_rmw addi %x, %sum[] : (i32, memref<i32>) -> i32
    %seen = memref.load %sum[] : memref<i32>
    memref.store %seen, %a[%i] : memref<12xi32>
  }
  return
}

// In order, each element is read before it is overwritten.
func.func @shift(%a: memref<16xi8>) {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c14 = arith.constant 14 : index
  scf.parallel (%i) = (%c4) to (%c14) step (%c2) {
    %next = arith.addi %i, %c2 : index
    // NOTE: iteration (4) reads it here
    %x = vector.load %a[%next] : memref<16xi8>, vector<2xi8>
    // ERROR: race: iteration (6) of a parallel loop writes element [6] of 'a', which iteration (4) reads
    vector.store %x, %a[%i] : memref<16xi8>, vector<2xi8>
  }
  return
}

func.func @overlapping_tiles(%a: tensor<2x3x4xf32>, %init: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %r = scf.forall (%i, %j) in (2, 3) shared_outs(%out = %init) -> tensor<2x8xf32> {
    %tile = tensor.extract_slice %a[%i, %j, 0] [1, 1, 4] [1, 1, 1] : tensor<2x3x4xf32> to tensor<4xf32>
    %at = affine.apply affine_map<(j) -> (2 * j)>(%j)
    scf.forall.in_parallel {
      // ERROR: race: iteration (0, 1) of a parallel loop writes element [0, 2] of 'result0', which iteration (0, 0) writes
      tensor.parallel_insert_slice %tile into %out[%i, %at] [1, 4] [1, 1] : tensor<4xf32> into tensor<2x8xf32>
    }
  }
  return %r : tensor<2x8xf32>
}

// Each iteration computes its halo again, and then reads it.
func.func @equal_writes(%a: memref<8xf32>, %out: memref<3x4xf32>) {
  %shared = memref.alloc() : memref<8xf32>
  scf.forall (%i) in (3) {
    %at = affine.apply affine_map<(i) -> (2 * i)>(%i)
    %x = vector.load %a[%at] : memref<8xf32>, vector<4xf32>
    vector.store %x, %shared[%at] : memref<8xf32>, vector<4xf32>
    %from = memref.subview %shared[%at] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
    %to = memref.subview %out[%i, 0] [1, 4] [1, 1] : memref<3x4xf32> to memref<4xf32, strided<[1], offset: ?>>
    linalg.abs ins(%from : memref<4xf32, strided<[1], offset: ?>>) outs(%to : memref<4xf32, strided<[1], offset: ?>>)
  }
  return
}

func.func @shared_scratch(%a: memref<4x4xf32>) {
  // NOTE: the buffer, of shape [4], comes from here
  %scratch = memref.alloca() : memref<4xf32>
  affine.parallel (%i) = (0) to (4) {
    %row = memref.subview %a[%i, 0] [1, 4] [1, 1] : memref<4x4xf32> to memref<4xf32, strided<[1], offset: ?>>
    // ERROR: race: iteration (1) of a parallel loop writes element [0] of a temporary, which iteration (0) writes
    linalg.negf ins(%row : memref<4xf32, strided<[1], offset: ?>>) outs(%scratch : memref<4xf32>)
    memref.copy %scratch, %row : memref<4xf32> to memref<4xf32, strided<[1], offset: ?>>
  }
  return
}

// An inner loop has ended before the next one starts, and the scratch is the outer iteration's own.
func.func @nested(%a: memref<3x4xf32>) {
  scf.forall (%i) in (3) {
    %scratch = memref.alloca() : memref<4xf32>
    scf.forall (%j) in (4) {
      %x = memref.load %a[%i, %j] : memref<3x4xf32>
      memref.store %x, %scratch[%j] : memref<4xf32>
    }
    scf.forall (%j) in (4) {
      %k = affine.apply affine_map<(j) -> (3 - j)>(%j)
      %x = memref.load %scratch[%k] : memref<4xf32>
      memref.store %x, %a[%i, %j] : memref<3x4xf32>
    }
  }
  return
}

func.func @race_of_outer_loop(%a: memref<3x4xf32>, %out: memref<4xf32>) {
  // NOTE: the iterations of this loop may run at once
  scf.forall (%i) in (3) {
    // NOTE: in iteration (0) of this parallel loop
    scf.forall (%j) in (4) {
      %x = memref.load %a[%i, %j] : memref<3x4xf32>
      // ERROR: race: iteration (1) of a parallel loop writes element [0] of 'out'
      memref.store %x, %out[%j] : memref<4xf32>
    }
  }
  return
}

// The two iterations write alternate lanes of one vector.
func.func @disjoint_masks(%a: memref<2x80xf32>, %out: memref<80xf32>) {
  %c0 = arith.constant 0 : index
  %twos = arith.constant dense<2> : vector<80xindex>
  %lanes = vector.step : vector<80xindex>
  %parities = arith.remui %lanes, %twos : vector<80xindex>
  scf.forall (%i) in (2) {
    %mine = vector.broadcast %i : index to vector<80xindex>
    %mask = arith.cmpi eq, %parities, %mine : vector<80xindex>
    %x = vector.load %a[%i, %c0] : memref<2x80xf32>, vector<80xf32>
    vector.maskedstore %out[%c0], %mask, %x : memref<80xf32>, vector<80xi1>, vector<80xf32>
  }
  return
}

func.func @scatter(%a: memref<2x4xf32>, %out: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %all = arith.constant dense<true> : vector<4xi1>
  %distances = arith.constant dense<[0, 2, 5, 6]> : vector<4xi32>
  scf.forall (%i) in (2) {
    %x = vector.load %a[%i, %c0] : memref<2x4xf32>, vector<4xf32>
    // ERROR: race: iteration (1) of a parallel loop writes element [6] of 'out'
    vector.scatter %out[%i][%distances], %all, %x : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  }
  return
}

// On a machine with one core, this loop has one iteration.
func.func @as_many_as_threads(%a: memref<f32>) {
  %threads = rota.num_threads
  scf.forall (%i) in (%threads) {
    // ERROR: race: iteration (1)
    %x = memref.load %a[] : memref<f32>
    %y = arith.negf %x : f32
    memref.store %y, %a[] : memref<f32>
  } {mapping = [#rota.threads]}
  return
}

// The first iteration alone uses up what these ops may tell.
func.func @long_iterations(%sum: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %many = arith.constant 1500000 : index
  scf.forall (%i) in (2) {
    scf.for %k = %c0 to %many step %c1 {
      // ERROR: race: iteration (1)
      %old = memref.load %sum[] : memref<i32>
      %new = arith.addi %old, %one : i32
      memref.store %new, %sum[] : memref<i32>
    }
  }
  return
}
