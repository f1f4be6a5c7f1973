memref.global "private" constant @weights : memref<4xf32> = dense<[1.0, 2.0, 3.0, 4.0]>

func.func @launch(%a: memref<?xf32>, %factor: f32, %threads: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %bytes = arith.constant 65536 : i32
  %n = memref.dim %a, %c0 : memref<?xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) dynamic_shared_memory_size %bytes {
    %weight = math.exp %factor : f32
    memref.store %weight, %a[%bx] : memref<?xf32>
    gpu.terminator
  }
  return
}

func.func @temporaries(%a: memref<4xf32>, %is_allowed: i1) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %weights = memref.get_global @weights : memref<4xf32>
  %first = memref.alloc() : memref<4xf32>
  %second = memref.alloca() : memref<4xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %weight = memref.load %weights[%tx] : memref<4xf32>
    memref.store %weight, %first[%tx] : memref<4xf32>
    memref.store %weight, %second[%tx] : memref<4xf32>
    gpu.terminator
  }
  cf.assert %is_allowed, "not allowed"
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %x = memref.load %first[%tx] : memref<4xf32>
    %y = memref.load %second[%tx] : memref<4xf32>
    %sum = arith.addf %x, %y : f32
    memref.store %sum, %a[%tx] : memref<4xf32>
    gpu.terminator
  }
  return
}
