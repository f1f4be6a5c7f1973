func.func @branches(%a: memref<4xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = scf.index_switch %n -> f32
  case 2 {
    %two = arith.constant 2.0 : f32
    scf.yield %two : f32
  }
  default {
    %old = memref.load %a[%c0] : memref<4xf32>
    scf.yield %old : f32
  }
  %end:2 = scf.while (%i = %c0, %y = %x) : (index, f32) -> (index, f32) {
    %more = arith.cmpi slt, %i, %n : index
    scf.condition(%more) %i, %y : index, f32
  } do {
  ^bb0(%j: index, %z: f32):
    %next = arith.addi %j, %c1 : index
    %square = arith.mulf %z, %z : f32
    scf.yield %next, %square : index, f32
  }
  memref.store %end#1, %a[%c1] : memref<4xf32>
  return
}
