// What a wrong kernel does to memory is found in the simulator and on a GPU.

// RUN: %{mock-gpu} %t
// DEFINE: %{sim} = not %{check-instead} - -t sm_80 --device=sim
// DEFINE: %{gpu} = env LD_LIBRARY_PATH=%t not %{check-instead} - -t sm_80 --device=cuda

// RUN: sed 's/TARGET/out/; s/SHIFT/1/' %s | %{sim} 2>&1 | FileCheck %s --check-prefix=FAULT
// RUN: sed 's/TARGET/out/; s/SHIFT/1/' %s | %{gpu} 2>&1 | FileCheck %s --check-prefix=PAST
// RUN: sed 's/TARGET/out/; s/SHIFT/-1/' %s | %{gpu} 2>&1 | FileCheck %s --check-prefix=BEFORE
// PAST:   error: the scheduled kernel failed: out-of-bounds write past the end of 'result0'
// BEFORE: error: the scheduled kernel failed: out-of-bounds write before 'result0'

// RUN: sed 's/TARGET/in/; s/SHIFT/0/' %s | %{sim} 2>&1 | FileCheck %s --check-prefix=ARGUMENT
// ARGUMENT: error: the scheduled kernel failed: write to the tensor argument 'a'

// RUN: sed 's/TARGET/out/; s/SHIFT/0/; s/sx = .c32/sx = %%c1/' %s | %{sim} 2>&1 | FileCheck %s --check-prefix=UNWRITTEN
// UNWRITTEN:      error: mismatch: 'result0' differs from the unscheduled payload in 31 of 32 elements
// UNWRITTEN-NEXT: [1]: never written

func.func @f(%a: tensor<32xf32>) -> tensor<32xf32> {
  %twice = arith.addf %a, %a : tensor<32xf32>
  return %twice : tensor<32xf32>
}

func.func @instead(%a: tensor<32xf32>) -> tensor<32xf32> {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %in = bufferization.to_buffer %a read_only : tensor<32xf32> to memref<32xf32>
  %out = memref.alloc() : memref<32xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %shift = arith.constant SHIFT : index
    %to = arith.addi %tx, %shift : index
    %x = memref.load %in[%tx] : memref<32xf32>
    %twice = arith.addf %x, %x : f32
    // FAULT: <stdin>:[[@LINE+1]]:5: error:
    memref.store %twice, %TARGET[%to] : memref<32xf32>
    gpu.terminator
  }
  %result = bufferization.to_tensor %out restrict writable : memref<32xf32> to tensor<32xf32>
  return %result : tensor<32xf32>
}
