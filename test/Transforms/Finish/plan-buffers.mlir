// Temporaries that are never live together share a place in one buffer.

// RUN: rota-opt %s --rota-plan-buffers --canonicalize | FileCheck %s
// RUN: %python -m against_numpy %s %t.so -s none

!m = memref<10000xf32>

// CHECK-LABEL: func @chain
// CHECK: %[[ALL:.*]] = memref.alloc() {alignment = 64 : i64} : memref<80000xi8>
// CHECK: memref.view %[[ALL]][%c0]
// CHECK: memref.view %[[ALL]][%c40000]
// CHECK: memref.view %[[ALL]][%c0]
// CHECK-NOT: memref.alloc
// CHECK: memref.dealloc %[[ALL]]
// NUMPY: lambda x: -x**4
func.func @chain(%x: !m) {
  %a = memref.alloc() : !m
  %b = memref.alloc() : !m
  %c = memref.alloc() : !m
  linalg.square ins(%x : !m) outs(%a : !m)
  linalg.square ins(%a : !m) outs(%b : !m)
  memref.dealloc %a : !m
  linalg.negf ins(%b : !m) outs(%c : !m)
  memref.dealloc %b : !m
  memref.copy %c, %x : !m to !m
  memref.dealloc %c : !m
  return
}

// CHECK-LABEL: func @sized_by_the_call
// CHECK: memref.alloc(%{{.*}}) {alignment = 64 : i64} : memref<?xi8>
// CHECK-NOT: memref.alloc
// NUMPY: lambda x: x**2 - x
// SHAPES: (37,),
// SHAPES: (0,),
func.func @sized_by_the_call(%x: memref<?xf64>) {
  %first = arith.constant 0 : index
  %size = memref.dim %x, %first : memref<?xf64>
  %a = memref.alloc(%size) : memref<?xf64>
  %b = memref.alloc(%size) : memref<?xf64>
  linalg.square ins(%x : memref<?xf64>) outs(%a : memref<?xf64>)
  linalg.negf ins(%x : memref<?xf64>) outs(%b : memref<?xf64>)
  linalg.add ins(%a, %b : memref<?xf64>, memref<?xf64>) outs(%x : memref<?xf64>)
  memref.dealloc %a : memref<?xf64>
  memref.dealloc %b : memref<?xf64>
  return
}

// CHECK-LABEL: func private @sized_by_the_data
// CHECK-NOT: memref.view
func.func private @sized_by_the_data(%sizes: memref<index>, %x: memref<?xf64>) {
  %size = memref.load %sizes[] : memref<index>
  %a = memref.alloc(%size) : memref<?xf64>
  %b = memref.alloc(%size) : memref<?xf64>
  linalg.negf ins(%a : memref<?xf64>) outs(%b : memref<?xf64>)
  memref.copy %b, %x : memref<?xf64> to memref<?xf64>
  memref.dealloc %a : memref<?xf64>
  memref.dealloc %b : memref<?xf64>
  return
}
