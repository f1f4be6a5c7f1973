func.func @scale(%factor: f32, %data: memref<?x32xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %rows = memref.dim %data, %c0 : memref<?x32xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %rows, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %x = memref.load %data[%bx, %tx] : memref<?x32xf32>
    %y = arith.mulf %x, %factor : f32
    memref.store %y, %data[%bx, %tx] : memref<?x32xf32>
    gpu.terminator
  }
  return
}
