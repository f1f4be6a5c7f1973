// What a launch may hold.
//
// RUN: %{simulate} %s %t.so -s none -t sm_90

!bytes = memref<?xi8, #gpu.address_space<workgroup>>
!tile = memref<32xf32, #gpu.address_space<workgroup>>

// Stock lowering lays the static tile over the dynamic one, which here lies above 48 KiB.
// NUMPY: lambda a: a[::-1] + 2 * a
func.func @static_beside_dynamic(%a: memref<32xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c31 = arith.constant 31 : index
  %c32 = arith.constant 32 : index
  %c65536 = arith.constant 65536 : index
  %size = arith.constant 65664 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) dynamic_shared_memory_size %size workgroup(%static : !tile) {
    %arena = gpu.dynamic_shared_memory : !bytes
    %low = memref.view %arena[%c0][] : !bytes to !tile
    %high = memref.view %arena[%c65536][] : !bytes to !tile
    %x = memref.load %a[%tx] : memref<32xf32>
    %mirror = arith.subi %c31, %tx : index
    memref.store %x, %low[%mirror] : !tile
    memref.store %x, %high[%tx] : !tile
    memref.store %x, %static[%tx] : !tile
    gpu.barrier
    %p = memref.load %low[%tx] : !tile
    %q = memref.load %high[%tx] : !tile
    %r = memref.load %static[%tx] : !tile
    %pq = arith.addf %p, %q : f32
    %sum = arith.addf %pq, %r : f32
    memref.store %sum, %a[%tx] : memref<32xf32>
    gpu.terminator
  }
  return
}

// Each block writes the size of its cluster, their number, and its own cluster's index.
// NUMPY: lambda a: np.array([[2, 3, block // 2] for block in range(6)])
func.func @clusters(%a: memref<6x3xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  gpu.launch clusters(%cx, %cy, %cz) in (%kx = %c2, %ky = %c1, %kz = %c1) blocks(%bx, %by, %bz) in (%gx = %c6, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %count = gpu.cluster_dim x
    memref.store %kx, %a[%bx, %c0] : memref<6x3xindex>
    memref.store %count, %a[%bx, %c1] : memref<6x3xindex>
    memref.store %cx, %a[%bx, %c2] : memref<6x3xindex>
    gpu.terminator
  }
  return
}

// A thread's own buffer, a ragged edge, a view from outside, and a grid that may be empty.
// NUMPY: lambda a: np.concatenate([a[:4], 2 * a[4:]])
// SHAPES: (15,)
// SHAPES: (4,)
func.func @ragged(%a: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %length = memref.dim %a, %c0 : memref<?xf32>
  %n = arith.subi %length, %c4 : index
  %tail = memref.subview %a[4] [%n] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: 4>>
  %blocks = arith.ceildivui %n, %c4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %i = arith.muli %bx, %c4 : index
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%n]
    %own = memref.alloc(%size) : memref<?xf32>
    %x = vector.transfer_read %tail[%i], %zero : memref<?xf32, strided<[1], offset: 4>>, vector<4xf32>
    vector.transfer_write %x, %own[%c0] : vector<4xf32>, memref<?xf32>
    linalg.add ins(%own, %own : memref<?xf32>, memref<?xf32>) outs(%own : memref<?xf32>)
    %y = vector.transfer_read %own[%c0], %zero : memref<?xf32>, vector<4xf32>
    vector.transfer_write %y, %tail[%i] : vector<4xf32>, memref<?xf32, strided<[1], offset: 4>>
    memref.dealloc %own : memref<?xf32>
    gpu.terminator
  }
  return
}

// NUMPY: lambda a: a - a.sum() + np.repeat(a.reshape(2, 32).max(1), 32) + np.repeat([0, 1], 32)
func.func @reductions(%a: memref<64xf32>) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %x = memref.load %a[%tx] : memref<64xf32>
    %sum = gpu.all_reduce add %x uniform {} : (f32) -> f32
    %max = gpu.subgroup_reduce maxnumf %x : (f32) -> f32
    %warp = gpu.subgroup_id : index
    %integer = arith.index_cast %warp : index to i32
    %float = arith.sitofp %integer : i32 to f32
    %0 = arith.subf %x, %sum : f32
    %1 = arith.addf %0, %max : f32
    %2 = arith.addf %1, %float : f32
    memref.store %2, %a[%tx] : memref<64xf32>
    gpu.terminator
  }
  return
}

// NUMPY: lambda flag, byte, half, brain, double, out: np.array([flag, byte**2, half, brain, np.tanh(double)], float)
// INPUTS: 1, -7, 0.5, 1.5, 0.3, rand(5)
func.func @scalars(%flag: i1, %byte: i8, %half: f16, %brain: bf16, %double: f64, %out: memref<5xf64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %two = arith.constant 2 : i8
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %square = math.ipowi %byte, %two : i8
    %0 = arith.uitofp %flag : i1 to f64
    %1 = arith.sitofp %square : i8 to f64
    %2 = arith.extf %half : f16 to f64
    %3 = arith.extf %brain : bf16 to f64
    %4 = math.tanh %double : f64
    %all = vector.from_elements %0, %1, %2, %3, %4 : vector<5xf64>
    vector.store %all, %out[%c0] : memref<5xf64>, vector<5xf64>
    gpu.terminator
  }
  return
}

// Left to itself, LLVM reads the first half only after it has been overwritten.
// NUMPY: lambda a: np.roll(a, 32)
func.func @swap_halves(%a: memref<64xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %first = vector.load %a[%c0] : memref<64xf32>, vector<32xf32>
    %second = vector.load %a[%c32] : memref<64xf32>, vector<32xf32>
    vector.store %second, %a[%c0] : memref<64xf32>, vector<32xf32>
    vector.store %first, %a[%c32] : memref<64xf32>, vector<32xf32>
    gpu.terminator
  }
  return
}

// A mask passes by value, and no load reads a fourth element.
// NUMPY: lambda n, a, b: (np.where(np.arange(3) < n, a + a, a), 2 * b)
// INPUTS: 2, [1, 2, 3], rand(3)
func.func @three_lanes(%n: index, %a: memref<3xi8>, %b: memref<3xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %mask = vector.create_mask %n : vector<3xi1>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %x = vector.load %a[%c0] : memref<3xi8>, vector<3xi8>
    %doubled = arith.addi %x, %x : vector<3xi8>
    vector.maskedstore %a[%c0], %mask, %doubled : memref<3xi8>, vector<3xi1>, vector<3xi8>
    %y = vector.load %b[%c0] : memref<3xf32>, vector<3xf32>
    %z = arith.addf %y, %y : vector<3xf32>
    vector.store %z, %b[%c0] : memref<3xf32>, vector<3xf32>
    gpu.terminator
  }
  return
}
