// A kernel with right values still fails if it strays from its buffers.

// RUN: split-file %s %t
// DEFINE: %{check} = not %{check-instead} - 2>&1 | FileCheck %s --check-prefix
// RUN: sed s/INDEX/5/ %t/f.mlir %t/read.mlir | %{check} PAST
// RUN: sed s/INDEX/-1/ %t/f.mlir %t/read.mlir | %{check} BEFORE
// RUN: cat %t/f.mlir %t/write.mlir | %{check} WRITE

// Both sides are watched when the inputs are files, too.
// RUN: %python -c "import numpy, sys; numpy.save(sys.argv[1], numpy.ones(5, 'f4'))" %t/a.npy
// RUN: sed s/INDEX/-1/ %t/f.mlir %t/read.mlir | not %{check-instead} - -i %t/a.npy 2>&1 | FileCheck %s --check-prefix BEFORE

// PAST: error: crashed while running the scheduled kernel: out-of-bounds access past the end of 'a'
// BEFORE: error: crashed while running the scheduled kernel: out-of-bounds access before 'a'
// WRITE: error: crashed while running the scheduled kernel: write to the tensor argument 'a'

//--- f.mlir
func.func @f(%a: tensor<5xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  return %zero : f32
}

//--- read.mlir
func.func private @instead(%a: tensor<5xf32>) -> f32 {
  %buffer = bufferization.to_buffer %a read_only : tensor<5xf32> to memref<5xf32>
  %address = memref.extract_aligned_pointer_as_index %buffer : memref<5xf32> -> index
  %bits = arith.index_cast %address : index to i64
  %first = llvm.inttoptr %bits : i64 to !llvm.ptr
  %stray = llvm.getelementptr %first[INDEX] : (!llvm.ptr) -> !llvm.ptr, f32
  %unused = llvm.load volatile %stray : !llvm.ptr -> f32
  %zero = arith.constant 0.0 : f32
  return %zero : f32
}

//--- write.mlir
func.func private @instead(%a: tensor<5xf32>) -> f32 {
  %buffer = bufferization.to_buffer %a read_only : tensor<5xf32> to memref<5xf32>
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  memref.store %zero, %buffer[%c0] : memref<5xf32>
  return %zero : f32
}
