// Functions that C cannot call.
//
// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: not rota compile strided.mlir -s none -o out.so 2>&1 | FileCheck strided.mlir
// RUN: not rota compile memory-space.mlir -s none -o out.so 2>&1 | FileCheck memory-space.mlir
// RUN: not rota compile unranked.mlir -s none -o out.so 2>&1 | FileCheck unranked.mlir
// RUN: not rota compile encoding.mlir -s none -o out.so 2>&1 | FileCheck encoding.mlir
// RUN: not rota compile element-type.mlir -s none -o out.so 2>&1 | FileCheck element-type.mlir
// RUN: not rota compile result-type.mlir -s none -o out.so 2>&1 | FileCheck result-type.mlir
// RUN: not rota compile data-dependent.mlir -s none -o out.so 2>&1 | FileCheck data-dependent.mlir
// RUN: not rota compile collision.mlir -s none -o out.so 2>&1 | FileCheck collision.mlir
// RUN: not rota compile all-private.mlir -s none -o out.so 2>&1 | FileCheck all-private.mlir
// RUN: not rota compile unknown-name.mlir -s none --function matmull -o out.so 2>&1 | FileCheck unknown-name.mlir
// RUN: not test -e out.so

//--- strided.mlir
// CHECK: strided.mlir:[[@LINE+1]]:14: error: cannot give 'f' a C interface: argument 0 is {{.*}}: it is strided
func.func @f(%a: memref<4xf32, strided<[2]>>) {
  return
}

//--- memory-space.mlir
// CHECK: memory-space.mlir:[[@LINE+1]]:14: error: cannot give 'f' a C interface: argument 0 is {{.*}}: it is not in the default memory space
func.func @f(%a: memref<4xf32, 3>) {
  return
}

//--- unranked.mlir
// CHECK: unranked.mlir:[[@LINE+1]]:14: error: cannot give 'f' a C interface: argument 0 is {{.*}}: its rank is unknown
func.func @f(%a: tensor<*xf32>) {
  return
}

//--- encoding.mlir
// CHECK: encoding.mlir:[[@LINE+1]]:14: error: cannot give 'f' a C interface: argument 0 is {{.*}}: it has an encoding
func.func @f(%a: tensor<4xf32, "tiled">) {
  return
}

//--- element-type.mlir
// CHECK: element-type.mlir:[[@LINE+1]]:14: error: cannot give 'f' a C interface: argument 0 is {{.*}}: only f64, f32, f16, bf16
func.func @f(%a: tensor<4xcomplex<f32>>) {
  return
}

//--- result-type.mlir
// CHECK: result-type.mlir:[[@LINE+1]]:1: error: cannot give 'f' a C interface: result 0 is 'vector<4xf32>'
func.func @f(%x: f32) -> vector<4xf32> {
  %r = vector.broadcast %x : f32 to vector<4xf32>
  return %r : vector<4xf32>
}

//--- data-dependent.mlir
// CHECK: data-dependent.mlir:[[@LINE+1]]:1: error: cannot give 'f' a C interface: dimension 0 of result 0 depends on the data
func.func @f(%count: tensor<index>, %x: f32) -> tensor<?xf32> {
  %n = tensor.extract %count[] : tensor<index>
  // CHECK: data-dependent.mlir:[[@LINE+1]]:8: note: the result is made here
  %r = tensor.splat %x[%n] : tensor<?xf32>
  return %r : tensor<?xf32>
}

//--- collision.mlir
func.func @a.b() {
  return
}
// CHECK: collision.mlir:[[@LINE+1]]:1: error: 'a_b_shapes' and 'a.b' would both export the C symbol 'rota_a_b_shapes'
func.func @a_b_shapes() {
  return
}

//--- all-private.mlir
// CHECK: error: the payload has no public 'func.func'
func.func private @f() {
  return
}

//--- unknown-name.mlir
// CHECK: error: the payload has no public function 'matmull'{{.*}}'matmul'
func.func @matmul() {
  return
}
