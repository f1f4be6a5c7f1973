// RUN: rota apply %s %{launch} -t sm_90 | FileCheck %s --implicit-check-not=scf.forall
// DEFINE: %{check} = rota check %s %{launch} -t sm_90 --device=sim --function
// RUN: %if cuda %{ %{check} two_kernels %}
// RUN: %if cuda %{ %{check} dynamic_grid --shape 5x70,5x70 %}
// RUN: %if cuda %{ %{check} tall_grid --shape 65540 %}
// RUN: %if cuda %{ %{check} bounds_and_steps %}
// RUN: %if cuda %{ %{check} grid_threads --shape 19x31 %}
// RUN: %if cuda %{ %{check} clusters %}

// CHECK-LABEL: func @two_kernels
// CHECK: gpu.launch blocks({{.*}}) in (%{{.+}} = %c3, %{{.+}} = %c2, %{{.+}} = %c1) threads({{.*}}) in (%{{.+}} = %c40,
// CHECK-NOT: scf.
// CHECK: gpu.launch blocks({{.*}}) in (%{{.+}} = %c6, %{{.+}} = %c1, %{{.+}} = %c1) threads({{.*}}) in (%{{.+}} = %c1,
func.func @two_kernels(%a: memref<2x3x40xf32>, %b: memref<3x2xf32>) {
  scf.forall (%y, %x) in (2, 3) {
    scf.forall (%t) in (40) {
      %v = memref.load %a[%y, %x, %t] : memref<2x3x40xf32>
      %w = arith.addf %v, %v : f32
      memref.store %w, %a[%y, %x, %t] : memref<2x3x40xf32>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.block<y>, #gpu.block<x>]}
  %last = arith.constant 39 : index
  scf.forall (%y, %x) in (2, 3) {
    %v = memref.load %a[%y, %x, %last] : memref<2x3x40xf32>
    memref.store %v, %b[%x, %y] : memref<3x2xf32>
  } {mapping = [#gpu.block<linear_dim_0>, #gpu.block<linear_dim_1>]}
  return
}

// A thread takes every 32nd iteration.
// CHECK-LABEL: func @dynamic_grid
// CHECK: gpu.launch {{.*}} threads(%[[THREAD:[a-z0-9]+]], {{.*}}) in (%{{.+}} = %c32,
// CHECK: scf.for %{{.+}} = %[[THREAD]] to %{{.+}} step %c32
func.func @dynamic_grid(%a: memref<?x?xf32>, %b: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %a, %c0 : memref<?x?xf32>
  %columns = memref.dim %a, %c1 : memref<?x?xf32>
  scf.forall (%i) in (%rows) {
    scf.forall (%j) in (%columns) {
      %v = memref.load %a[%i, %j] : memref<?x?xf32>
      memref.store %v, %b[%i, %j] : memref<?x?xf32>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.block<x>], rota.block_size = 32}
  return
}

// A grid is at most 65535 blocks high.
// CHECK-LABEL: func @tall_grid
// CHECK: affine.min
// CHECK: gpu.launch blocks(%{{[a-z0-9]+}}, %[[Y:[a-z0-9]+]],
// CHECK: scf.for %{{.+}} = %[[Y]] to
func.func @tall_grid(%a: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  scf.forall (%i) in (%n) {
    %v = arith.index_cast %i : index to i32
    memref.store %v, %a[%i] : memref<?xi32>
  } {mapping = [#gpu.block<y>]}
  return
}

// CHECK-LABEL: func @bounds_and_steps
// CHECK: gpu.launch blocks({{.*}}) in (%{{.+}} = %c3, {{.*}} threads({{.*}}) in (%{{.+}} = %c1024,
// CHECK: scf.for %{{.+}} = %{{.+}} to %c1400 step %c1024
func.func @bounds_and_steps(%a: memref<9x7x601xi32>) {
  scf.forall (%i) = (1) to (9) step (3) {
    scf.forall (%j, %k) = (0, 2) to (7, 601) step (1, 3) {
      %sum = arith.addi %j, %k : index
      %v = arith.index_cast %sum : index to i32
      memref.store %v, %a[%i, %j, %k] : memref<9x7x601xi32>
    } {mapping = [#gpu.thread<x>, #gpu.thread<z>]}
  } {mapping = [#gpu.block<x>]}
  return
}

// CHECK-LABEL: func @grid_threads
// CHECK: gpu.launch {{.*}} threads({{.*}}) in (%{{.+}} = %c256,
// CHECK: scf.if
// CHECK: arith.remui %{{.+}}, %c31
func.func @grid_threads(%a: memref<?x31xf32>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?x31xf32>
  scf.forall (%i, %j) in (%n, 31) {
    %v = memref.load %a[%i, %j] : memref<?x31xf32>
    %w = arith.negf %v : f32
    memref.store %w, %a[%i, %j] : memref<?x31xf32>
  } {mapping = [#rota.threads, #rota.threads]}
  return
}

// Each block reads what its neighbour wrote, and then the cluster's first block stores once.
// CHECK-LABEL: func @clusters
// CHECK: gpu.launch clusters({{.*}}) in (%{{.+}} = %c4, {{.*}} blocks({{.*}}) in (%{{.+}} = %c12,
// CHECK: gpu.cluster_block_id x
// CHECK: nvvm.cluster.arrive
// CHECK-NEXT: nvvm.cluster.wait
// CHECK: nvvm.cluster.arrive
// CHECK: scf.if
func.func @clusters(%a: memref<3x4x8xf32>, %b: memref<3x4x8xf32>, %counts: memref<3xi32>) {
  %c3 = arith.constant 3 : index
  %one = arith.constant 1 : i32
  scf.forall (%c) in (3) {
    scf.forall (%i) in (4) {
      scf.forall (%t) in (8) {
        %v = memref.load %a[%c, %i, %t] : memref<3x4x8xf32>
        %w = arith.negf %v : f32
        memref.store %w, %a[%c, %i, %t] : memref<3x4x8xf32>
      } {mapping = [#gpu.thread<x>]}
    } {mapping = [#gpu.block<x>]}
    scf.forall (%i) in (4) {
      %other = arith.subi %c3, %i : index
      scf.forall (%t) in (8) {
        %v = memref.load %a[%c, %other, %t] : memref<3x4x8xf32>
        memref.store %v, %b[%c, %i, %t] : memref<3x4x8xf32>
      } {mapping = [#gpu.thread<x>]}
    } {mapping = [#gpu.block<x>]}
    %count = memref.load %counts[%c] : memref<3xi32>
    %next = arith.addi %count, %one : i32
    memref.store %next, %counts[%c] : memref<3xi32>
  } {mapping = [#rota.cluster<0>]}
  return
}
