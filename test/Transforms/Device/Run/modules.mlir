// A payload's own modules, streams and device buffers.
//
// RUN: %{simulate} %s %t.so -s none -t sm_80,sm_90

// Stock passes may have lowered the kernels already.
// RUN: %{simulate} %s %t.so -s %S/../Inputs/stock.mlir --entry-point to_nvvm -t sm_90
// RUN: %{simulate} %s %t.so -s %S/../Inputs/stock.mlir --entry-point to_ptx -t sm_90

!strided = memref<?xf32, strided<[2], offset: ?>>

module attributes {gpu.container_module} {
  gpu.module @kernels {
    // This name is also one of the host's.
    func.func private @tokens(%x: f32) -> f32 {
      %y = arith.negf %x : f32
      return %y : f32
    }
    gpu.func @negate(%a: !strided) kernel {
      %i = gpu.block_id x
      %x = memref.load %a[%i] : !strided
      %y = func.call @tokens(%x) : (f32) -> f32
      memref.store %y, %a[%i] : !strided
      gpu.return
    }
  }

  // NUMPY: lambda a, b, start: (np.where(np.arange(8) % 2 == start, -a, a), np.full(3, 7))
  // INPUTS: rand(8), rand(3), 1
  func.func @tokens(%a: memref<8xf32>, %b: memref<3xf32>, %start: index) {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %seven = arith.constant 7.0 : f32
    %t0 = gpu.wait async
    %copy, %t1 = gpu.alloc async [%t0] () : memref<8xf32>
    %t2 = gpu.memcpy async [%t1] %copy, %a : memref<8xf32>, memref<8xf32>
    %half = memref.subview %copy[%start] [%c4] [2] : memref<8xf32> to !strided
    %t3 = gpu.launch_func async [%t2] @kernels::@negate blocks in (%c4, %c1, %c1) threads in (%c1, %c1, %c1) args(%half : !strided)
    %t4 = gpu.memcpy async [%t3] %a, %copy : memref<8xf32>, memref<8xf32>
    %t5 = gpu.memset async [%t0] %b, %seven : memref<3xf32>, f32
    %t6 = gpu.dealloc async [%t4, %t5] %copy : memref<8xf32>
    gpu.wait [%t6]
    return
  }
}
