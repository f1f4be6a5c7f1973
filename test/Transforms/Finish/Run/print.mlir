// RUN: %python -m against_numpy %s %t.so -s none | FileCheck %s --match-full-lines

// NUMPY: lambda a, h, b, n: ()
// INPUTS: [[1, 2.5], [-3, 4]], 0.25, -6, -7
func.func @prints(%a: tensor<2x2xf32>, %h: f16, %b: bf16, %n: i8) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : f32
  %v = vector.transfer_read %a[%c0, %c0], %pad : tensor<2x2xf32>, vector<2x2xf32>
  // CHECK: values
  vector.print str "values\n"
  // CHECK-NEXT: ( ( 1, 2.5 ), ( -3, 4 ) )
  vector.print %v : vector<2x2xf32>
  // CHECK-NEXT: 0.25
  vector.print %h : f16
  // CHECK-NEXT: -6
  vector.print %b : bf16
  // CHECK-NEXT: -7
  vector.print %n : i8
  // CHECK-NEXT: 0
  vector.print %c0 : index
  return
}
