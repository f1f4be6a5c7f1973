// After each stock rewrite, a collective is still right, and its workers still share it.

// DEFINE: %{apply} = rota apply %s -t sm_80 --entry-point
// DEFINE: %{is-shared} = rota apply - -s %S/Inputs/bufferize-and-launch.mlir | FileCheck %s
// DEFINE: %{on-cpu} = rota check %s --entry-point
// DEFINE: %{on-gpu} = rota check %s -t sm_80 --device=sim --entry-point

// RUN: %{apply} cleanups | %{is-shared}
// RUN: %{on-cpu} cleanups
// RUN: %if cuda %{ %{on-gpu} cleanups %}

// RUN: %{apply} tiling | %{is-shared}
// RUN: %{on-cpu} tiling
// RUN: %if cuda %{ %{on-gpu} tiling %}

// RUN: %{apply} vectorization | %{is-shared}
// RUN: %{on-cpu} vectorization
// RUN: %if cuda %{ %{on-gpu} vectorization %}

// RUN: %{apply} peeling_and_unrolling | %{is-shared}
// RUN: %{on-cpu} peeling_and_unrolling
// RUN: %if cuda %{ %{on-gpu} peeling_and_unrolling %}

// RUN: %{apply} bufferization | %{is-shared}
// RUN: %{on-cpu} bufferization
// RUN: %if cuda %{ %{on-gpu} bufferization %}

// CHECK-NOT: rota.peers
// CHECK: #gpu.address_space<workgroup>
// CHECK-NOT: rota.peers

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @product(%a: tensor<16x20xf32>, %b: tensor<20x16xf32>, %c: tensor<16x16xf32>) -> tensor<16x16xf32> {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %c20 = arith.constant 20 : index
    %r = scf.forall (%y, %x) = (0, 0) to (16, 16) step (2, 2) shared_outs(%out = %c) -> (tensor<16x16xf32>) {
      %own = tensor.extract_slice %out[%y, %x] [2, 2] [1, 1] : tensor<16x16xf32> to tensor<2x2xf32>
      %sum = scf.for %k = %c0 to %c20 step %c4 iter_args(%acc = %own) -> tensor<2x2xf32> {
        %empty_a = tensor.empty() : tensor<16x4xf32>
        %tile_a = rota.collective (%i) in (16) shared_outs(%dest = %empty_a) -> (tensor<16x4xf32>) {
          %from = tensor.extract_slice %a[%i, %k] [1, 4] [1, 1] : tensor<16x20xf32> to tensor<1x4xf32>
          %to = tensor.extract_slice %dest[%i, 0] [1, 4] [1, 1] : tensor<16x4xf32> to tensor<1x4xf32>
          %row = linalg.copy ins(%from : tensor<1x4xf32>) outs(%to : tensor<1x4xf32>) -> tensor<1x4xf32>
          rota.in_parallel { tensor.parallel_insert_slice %row into %dest[%i, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<16x4xf32> }
        }
        // Each iteration has a temporary, which CSE and LICM would like to share.
        %empty_b = tensor.empty() : tensor<4x16xf32>
        %tile_b = rota.collective (%j) in (16) shared_outs(%dest = %empty_b) -> (tensor<4x16xf32>) {
          %from = tensor.extract_slice %b[%k, %j] [4, 1] [1, 1] : tensor<20x16xf32> to tensor<4x1xf32>
          %to = tensor.empty() : tensor<4x1xf32>
          %column = linalg.negf ins(%from : tensor<4x1xf32>) outs(%to : tensor<4x1xf32>) -> tensor<4x1xf32>
          rota.in_parallel { tensor.parallel_insert_slice %column into %dest[0, %j] [4, 1] [1, 1] : tensor<4x1xf32> into tensor<4x16xf32> }
        }
        // Sunk into this branch, a collective would be reached by some threads only.
        %upper = arith.cmpi ule, %y, %x : index
        %next = scf.if %upper -> tensor<2x2xf32> {
          %rows = tensor.extract_slice %tile_a[%y, 0] [2, 4] [1, 1] : tensor<16x4xf32> to tensor<2x4xf32>
          %columns = tensor.extract_slice %tile_b[0, %x] [4, 2] [1, 1] : tensor<4x16xf32> to tensor<4x2xf32>
          %more = linalg.matmul ins(%rows, %columns : tensor<2x4xf32>, tensor<4x2xf32>) outs(%acc : tensor<2x2xf32>) -> tensor<2x2xf32>
          scf.yield %more : tensor<2x2xf32>
        } else {
          scf.yield %acc : tensor<2x2xf32>
        }
        scf.yield %next : tensor<2x2xf32>
      }
      scf.forall.in_parallel { tensor.parallel_insert_slice %sum into %out[%y, %x] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<16x16xf32> }
    } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
    return %r : tensor<16x16xf32>
  }

  transform.named_sequence @cleanups(%payload: !op {transform.consumed}) {
    %0 = transform.apply_registered_pass "loop-invariant-code-motion" to %payload : (!op) -> !op
    %1 = transform.apply_registered_pass "loop-invariant-subset-hoisting" to %0 : (!op) -> !op
    %2 = transform.apply_registered_pass "cse" to %1 : (!op) -> !op
    %3 = transform.apply_registered_pass "canonicalize" to %2 : (!op) -> !op
    %4 = transform.apply_registered_pass "control-flow-sink" to %3 : (!op) -> !op
    %5 = transform.apply_registered_pass "sccp" to %4 : (!op) -> !op
    %6 = transform.apply_registered_pass "fold-tensor-subset-ops" to %5 : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @tiling(%payload: !op {transform.readonly}) {
    %ops = transform.structured.match interface{LinalgOp} in %payload : (!op) -> !op
    %tiles, %loops:2 = transform.structured.tile_using_for %ops tile_sizes [1, 3] : (!op) -> (!op, !op, !op)
    transform.yield
  }

  transform.named_sequence @vectorization(%payload: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    %0 = transform.structured.vectorize_children_and_apply_patterns %function : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @peeling_and_unrolling(%payload: !op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} in %payload : (!op) -> !transform.op<"scf.for">
    %first, %rest = transform.loop.peel %loop {peel_front = true} : (!transform.op<"scf.for">) -> (!op, !op)
    transform.loop.unroll %rest {factor = 2} : !op
    transform.yield
  }

  transform.named_sequence @bufferization(%payload: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    transform.structured.eliminate_empty_tensors %function : !op
    %0 = transform.bufferization.one_shot_bufferize %function : (!op) -> !op
    %1 = transform.apply_registered_pass "buffer-loop-hoisting" to %0 : (!op) -> !op
    transform.yield
  }
}
