// One warp multiplies two tiles on tensor cores, through `nvgpu` ops.
//
// RUN: %{simulate} %s %t.so -s none -t sm_80

!tile = memref<16x16xf16, #gpu.address_space<workgroup>>

// NUMPY: lambda a, b, c: (a, b, a.astype("f4") @ b[:8].astype("f4").T)
func.func @mma(%a: memref<16x16xf16>, %b: memref<16x16xf16>, %c: memref<16x8xf32>) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %zero = arith.constant dense<0.0> : vector<2x2xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %left = memref.alloc() : !tile
    %right = memref.alloc() : !tile
    %row = affine.apply affine_map<(lane) -> (lane mod 16)>(%tx)
    %column = affine.apply affine_map<(lane) -> (lane floordiv 16 * 8)>(%tx)
    %first = nvgpu.device_async_copy %a[%row, %column], %left[%row, %column], 8 : memref<16x16xf16> to !tile
    %second = nvgpu.device_async_copy %b[%row, %column], %right[%row, %column], 8 : memref<16x16xf16> to !tile
    %group = nvgpu.device_async_create_group %first, %second
    nvgpu.device_async_wait %group
    gpu.barrier

    %n = affine.apply affine_map<(lane) -> (lane mod 8)>(%tx)
    %k = affine.apply affine_map<(lane) -> (lane floordiv 8 mod 2 * 8)>(%tx)
    %x = nvgpu.ldmatrix %left[%row, %column] {numTiles = 4 : i32, transpose = false} : !tile -> vector<4x2xf16>
    %y = nvgpu.ldmatrix %right[%n, %k] {numTiles = 2 : i32, transpose = false} : !tile -> vector<2x2xf16>
    %z = nvgpu.mma.sync(%x, %y, %zero) {mmaShape = [16, 8, 16]} : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>

    %i = affine.apply affine_map<(lane) -> (lane floordiv 4)>(%tx)
    %below = affine.apply affine_map<(lane) -> (lane floordiv 4 + 8)>(%tx)
    %j = affine.apply affine_map<(lane) -> (lane mod 4 * 2)>(%tx)
    %upper = vector.extract %z[0] : vector<2xf32> from vector<2x2xf32>
    %lower = vector.extract %z[1] : vector<2xf32> from vector<2x2xf32>
    vector.store %upper, %c[%i, %j] : memref<16x8xf32>, vector<2xf32>
    vector.store %lower, %c[%below, %j] : memref<16x8xf32>, vector<2xf32>
    gpu.terminator
  }
  return
}
