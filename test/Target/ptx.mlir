// REQUIRES: cuda
// RUN: rota compile %s -t sm_90a -s none --emit=ptx -o %t.ptx
// RUN: FileCheck %s --input-file %t.ptx --implicit-check-not malloc --implicit-check-not __nv_

!bytes = memref<?xi8, #gpu.address_space<workgroup>>
!tile = memref<8x64xf32, #gpu.address_space<workgroup>>
!row = memref<?xf16, strided<[1], offset: ?>>

// Stock lowering makes this a static variable of one byte.
// CHECK: .target sm_90a
// CHECK: .extern .shared .align 1024 .b8 dynamic_shared[];

// The index is too deep for LLVM's own inference of alignment.
// CHECK-LABEL: .entry loop_kernel(
// CHECK:       .maxntid 16, 8, 1
// CHECK-NOT:   {{(ld|st)\.(global|shared)(\.nc)?\.b}}
// CHECK:       .loc 1 [[# @LINE + 15]] 12
// CHECK:       ld.global.nc.v{{4.b32|2.b64}}
// CHECK-NEXT:  .loc 1 [[# @LINE + 14]] 7
// CHECK:       st.shared.v{{4.b32|2.b64}}
// CHECK-NOT:   {{(ld|st)\.(global|shared)(\.nc)?\.b}}
func.func @loop(%a: memref<?x?x64xf32>, %n: index, %start: index) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %size = arith.constant 4096 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c16, %sy = %c8, %sz = %c1) dynamic_shared_memory_size %size {
    %arena = gpu.dynamic_shared_memory : !bytes
    %tile = memref.view %arena[%c16][] : !bytes to !tile
    scf.for %i = %start to %n step %c8 {
      %j = affine.apply affine_map<(t, i, b) -> ((((t + i) * 3 + b) floordiv 5 + i) mod 16 * 4)>(%tx, %i, %bx)
      %x = vector.load %a[%bx, %i, %j] : memref<?x?x64xf32>, vector<4xf32>
      vector.store %x, %tile[%ty, %j] : !tile, vector<4xf32>
      gpu.barrier
    }
    gpu.terminator
  }
  return
}

// A whole vector is one access, behind one comparison. Only the edge goes by elements.
// CHECK-LABEL: .entry ragged_kernel(
// CHECK-NOT:   selp.b16
// CHECK-DAG:   ld.global.v{{4.b32|2.b64}}
// CHECK-DAG:   st.global.v{{4.b32|2.b64}}
// CHECK-DAG:   ld.global.b16
func.func @ragged(%a: memref<?xf16>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %zero = arith.constant 0.0 : f16
  %n = memref.dim %a, %c0 : memref<?xf16>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %start = affine.apply affine_map<(b, t) -> (b * 256 + t * 8)>(%bx, %tx)
    %size = affine.min affine_map<(i)[n] -> (8, n - i)>(%start)[%n]
    %row = memref.subview %a[%start] [%size] [1] : memref<?xf16> to !row
    %x = vector.transfer_read %row[%c0], %zero : !row, vector<8xf16>
    %y = arith.addf %x, %x : vector<8xf16>
    vector.transfer_write %y, %row[%c0] : vector<8xf16>, !row
    gpu.terminator
  }
  return
}

// A row of unknown length may start anywhere.
// CHECK-LABEL: .entry unaligned_kernel(
// CHECK-NOT:   .global{{.*}}.v{{[24]}}
func.func @unaligned(%a: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %x = vector.load %a[%tx, %c0] : memref<?x?xf32>, vector<4xf32>
    %y = math.exp %x : vector<4xf32>
    vector.store %y, %a[%tx, %c0] : memref<?x?xf32>, vector<4xf32>
    gpu.terminator
  }
  return
}

// With `noalias`, LLVM would take the first value for the second, though another thread writes between them.
// CHECK-LABEL: .entry reread_kernel(
// CHECK:       ld.global
// CHECK:       bar.sync
// CHECK:       ld.global
func.func @reread(%a: memref<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %before = memref.load %a[%c0] : memref<2xf32>
    gpu.barrier
    %after = memref.load %a[%c0] : memref<2xf32>
    %change = arith.subf %after, %before : f32
    memref.store %change, %a[%c1] : memref<2xf32>
    gpu.terminator
  }
  return
}

// CHECK-LABEL: .entry cluster_kernel(
// CHECK:       .reqnctapercluster 2, 1, 1
// CHECK-NOT:   %nclusterid
func.func @cluster(%a: memref<8xindex>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  gpu.launch clusters(%cx, %cy, %cz) in (%kx = %c2, %ky = %c1, %kz = %c1) blocks(%bx, %by, %bz) in (%gx = %c8, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    memref.store %kx, %a[%bx] : memref<8xindex>
    gpu.terminator
  }
  return
}

// `alloca_to_global` leaves such a global, whatever alignment the alloca had.
// CHECK-LABEL: .entry forgotten_kernel(
// CHECK:       .shared .align 1024 .b8 {{.*}}[2048];
memref.global "private" @tile : !tile
func.func @forgotten(%x: f32, %out: memref<f32>) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1) {
    %tile = memref.get_global @tile : !tile
    memref.store %x, %tile[%tx, %tx] : !tile
    gpu.barrier
    %y = memref.load %tile[%c1, %c1] : !tile
    memref.store %y, %out[] : memref<f32>
    gpu.terminator
  }
  return
}

// CHECK: .file 1 "{{.*}}ptx.mlir"
