// RUN: rota apply %s | FileCheck %s

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func private @use(index)

  // CHECK-LABEL: func @sizes
  func.func @sizes(%x: tensor<?xf32>, %n: index, %flag: i1) {
    %c0 = arith.constant 0 : index
    scf.forall (%i) = (0) to (12) step (4) {
      // A value in a branch serves nothing outside it.
      scf.if %flag {
        %inner = affine.min affine_map<(i)[n] -> (n - i, 4)>(%i)[%n]
        func.call @use(%inner) : (index) -> ()
      }
      // CHECK: scf.if
      // CHECK: }
      // CHECK-NEXT: %[[SIZE:.+]] = affine.min
      %size = affine.min affine_map<(i)[n] -> (n - i, 4)>(%i)[%n]
      %respelled = affine.min affine_map<(n, i) -> (4, -i + n)>(%n, %i)
      %tile = tensor.extract_slice %x[%i] [%respelled] [1] : tensor<?xf32> to tensor<?xf32>
      %dim = tensor.dim %tile, %c0 : tensor<?xf32>
      // CHECK: call @use(%[[SIZE]])
      func.call @use(%dim) : (index) -> ()

      // The steps never leave fewer than 4.
      // CHECK-NEXT: %[[FOUR:.+]] = arith.constant 4
      // CHECK-NEXT: call @use(%[[FOUR]])
      %full = affine.min affine_map<(i) -> (12 - i, 4)>(%i)
      func.call @use(%full) : (index) -> ()

      // CHECK-NEXT: %[[OTHER:.+]] = affine.min
      // CHECK-NEXT: call @use(%[[OTHER]])
      %other = affine.min affine_map<(i) -> (11 - i, 4)>(%i)
      func.call @use(%other) : (index) -> ()
    }
    return
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    transform.rota.merge_indices %payload : !op
    transform.yield
  }
}
