// The host's own code, on buffers that are in device memory.
//
// RUN: %{simulate} %s %t.so -s none -t sm_80

memref.global "private" constant @weights : memref<4xf32> = dense<[1.0, 2.0, 3.0, 4.0]>
memref.global "private" @calls : memref<i64> = dense<0>

// The host reads a grid's size from a buffer, and returns a value that a kernel wrote.
// NUMPY: lambda count, a: (a[0] + 4, True, count, np.where(np.arange(4) < count, a + [4, 3, 2, 1], a))
// INPUTS: 3, rand(4)
func.func @round_trip(%count: memref<index>, %a: memref<4xf32>) -> (f32, i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %weights = memref.get_global @weights : memref<4xf32>
  %n = memref.load %count[] : memref<index>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %mirror = arith.subi %c3, %bx : index
    %weight = memref.load %weights[%mirror] : memref<4xf32>
    %x = memref.load %a[%bx] : memref<4xf32>
    %sum = arith.addf %x, %weight : f32
    memref.store %sum, %a[%bx] : memref<4xf32>
    gpu.terminator
  }
  %first = memref.load %a[%c0] : memref<4xf32>
  %is_three = arith.cmpi eq, %n, %c3 : index
  return %first, %is_three : f32, i1
}

// A global keeps its value from one call to the next.
// NUMPY: lambda expected: expected
// INPUTS: 1
// INPUTS: 2
func.func @count(%expected: i64) -> i64 {
  %one = arith.constant 1 : i64
  %calls = memref.get_global @calls : memref<i64>
  %before = memref.atomic_rmw addi %one, %calls[] : (i64, memref<i64>) -> i64
  %after = memref.load %calls[] : memref<i64>
  return %after : i64
}

// Each iteration's buffer is the next one's input.
// NUMPY: lambda a, steps: (a * 2**steps, a)
// INPUTS: rand(4), 5
func.func @carried(%a: memref<4xf32>, %steps: index) -> memref<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %last = scf.for %i = %c0 to %steps step %c1 iter_args(%previous = %a) -> memref<4xf32> {
    %next = memref.alloc() : memref<4xf32>
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
      %x = memref.load %previous[%tx] : memref<4xf32>
      %y = arith.addf %x, %x : f32
      memref.store %y, %next[%tx] : memref<4xf32>
      gpu.terminator
    }
    scf.yield %next : memref<4xf32>
  }
  return %last : memref<4xf32>
}
