// For a GPU, the simulator finds all three kinds, in shared and in global memory.

// REQUIRES: cuda
// RUN: %python -m diagnose_each %s -t sm_80 --device=sim

!shared = memref<64xf32, #gpu.address_space<workgroup>>

func.func @no_barrier(%a: memref<64xf32>) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1)
             workgroup(%shared : !shared) {
    %x = memref.load %a[%t] : memref<64xf32>
    memref.store %x, %shared[%t] : !shared
    %neighbour = arith.xori %t, %c1 : index
    // ERROR: thread (0, 0, 0) of block (0, 0, 0) reads 4 bytes at shared address 0x404, in a data race
    %y = memref.load %shared[%neighbour] : !shared
    memref.store %y, %a[%t] : memref<64xf32>
    gpu.terminator
  }
  return
}

func.func @past_the_end(%a: memref<64xf32>) {
  %c1 = arith.constant 1 : index
  %c65 = arith.constant 65 : index
  %one = arith.constant 1.0 : f32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%sx = %c65, %sy = %c1, %sz = %c1) {
    // ERROR: thread (64, 0, 0) of block (0, 0, 0) writes 4 bytes
    memref.store %one, %a[%t] : memref<64xf32>
    gpu.terminator
  }
  return
}

// The maximum passes over the NaNs that the simulator's fresh memory holds.
func.func @unwritten_shared(%a: memref<32xf32>) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1)
             workgroup(%shared : !shared) {
    %x = memref.load %a[%t] : memref<32xf32>
    memref.store %x, %shared[%t] : !shared
    gpu.barrier
    %next = arith.addi %t, %c1 : index
    // ERROR: uninitialized read: thread (31, 0, 0)
    %y = memref.load %shared[%next] : !shared
    %z = arith.maxnumf %x, %y : f32
    memref.store %z, %a[%t] : memref<32xf32>
    gpu.terminator
  }
  return
}

func.func @unwritten_global(%a: memref<8xi32>) {
  %one = arith.constant 1 : i32
  %temporary = memref.alloc() : memref<8xi32>
  %part = memref.subview %temporary[0] [6] [1] : memref<8xi32> to memref<6xi32, strided<[1]>>
  linalg.fill ins(%one : i32) outs(%part : memref<6xi32, strided<[1]>>)
  // ERROR: uninitialized read: thread (6, 0, 0)
  linalg.add ins(%a, %temporary : memref<8xi32>, memref<8xi32>) outs(%a : memref<8xi32>)
  return
}

func.func @dropped_padding(%a: tensor<6xf32>) -> tensor<6xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  %padded = tensor.insert_slice %a into %empty[0] [6] [1] : tensor<6xf32> into tensor<8xf32>
  %squares = linalg.mul ins(%padded, %padded : tensor<8xf32>, tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %r = tensor.extract_slice %squares[0] [6] [1] : tensor<8xf32> to tensor<6xf32>
  return %r : tensor<6xf32>
}
