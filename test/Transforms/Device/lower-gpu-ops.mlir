// RUN: rota-opt %s --rota-lower-gpu-ops | FileCheck %s --implicit-check-not address_space

gpu.module @kernels {
  // CHECK:       memref.global "private" @rota.dynamic_shared : memref<0xi8, 3>
  // CHECK-LABEL: @memory(%arg0: memref<4xi8>)
  // CHECK:       memref.get_global @rota.dynamic_shared
  // CHECK:       linalg.copy ins(%{{.*}} : memref<4xi8, 3>) outs(%arg0 : memref<4xi8>)
  gpu.func @memory(%out: memref<4xi8, #gpu.address_space<global>>) kernel {
    %c0 = arith.constant 0 : index
    %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    %view = memref.view %bytes[%c0][] : memref<?xi8, #gpu.address_space<workgroup>> to memref<4xi8, #gpu.address_space<workgroup>>
    memref.copy %view, %out : memref<4xi8, #gpu.address_space<workgroup>> to memref<4xi8, #gpu.address_space<global>>
    gpu.return
  }

  // CHECK-LABEL:   @warps(
  // CHECK:         arith.ceildivui %{{.*}}, %c32
  // CHECK-COUNT-5: gpu.shuffle xor
  // CHECK:         memref.store %{{.*}}, %arg0[%{{.*}}, %c32]
  gpu.func @warps(%out: memref<?x?xf32>, %x: f32) kernel {
    %warps = gpu.num_subgroups : index
    %lanes = gpu.subgroup_size : index
    %sum = gpu.subgroup_reduce add %x : (f32) -> f32
    memref.store %sum, %out[%warps, %lanes] : memref<?x?xf32>
    gpu.return
  }
}
