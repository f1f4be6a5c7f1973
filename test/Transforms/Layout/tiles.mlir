// The ops that take a straight relayout to loops and vectors, one after another.

// DEFINE: %{from} =
// DEFINE: %{check} = rota check %s --entry-point %{from}
// DEFINE: %{both} = rota apply %s --entry-point %{from} | FileCheck %s --check-prefix=%{from} && %{check}

!op = !transform.any_op

// The result has 11 rows and 14 columns, of which the first is padding.
func.func @f(%x: tensor<13x11xf32>, %value: f32) -> tensor<11x14xf32> {
  %padded = tensor.pad %x low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : f32
  } : tensor<13x11xf32> to tensor<14x11xf32>
  %e = tensor.empty() : tensor<11x14xf32>
  %turned = linalg.transpose ins(%padded : tensor<14x11xf32>) outs(%e : tensor<11x14xf32>) permutation = [1, 0]
  %y = linalg.negf ins(%turned : tensor<11x14xf32>) outs(%e : tensor<11x14xf32>) -> tensor<11x14xf32>
  return %y : tensor<11x14xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @straighten(%payload: !op {transform.readonly}) -> !op {
    %root, %producers = transform.rota.match_relayouts %payload : (!op) -> (!op, !op)
    %straight = transform.rota.straighten_relayout %root : (!op) -> !op
    transform.yield %straight : !op
  }

  transform.named_sequence @squares(%payload: !op {transform.readonly}) -> !op {
    %straight = transform.include @straighten failures(propagate) (%payload) : (!op) -> !op
    %tile, %loops = transform.rota.tile_relayout %straight [1, 4, 4, 1] : (!op) -> (!op, !op)
    transform.yield %tile : !op
  }

  // The 5 tiles of columns go around the 3 of rows, and the producers come along.
  // REDEFINE: %{from} = serial
  // RUN: %{both}
  // serial: scf.for {{.*}} to %c5
  // serial: scf.for {{.*}} to %c3
  // serial: rota.gather ins(%arg0, %arg1 :
  // serial: arith.negf
  // serial: rota.scatter
  // serial-COUNT-2: } {made}
  transform.named_sequence @serial(%payload: !op {transform.readonly}) {
    %root, %producers = transform.rota.match_relayouts %payload : (!op) -> (!op, !op)
    %size = transform.param.constant 3 : i64 -> !transform.param<i64>
    %tile, %loops = transform.rota.tile_relayout %root [4, %size] order [1, 0] : (!op, !transform.param<i64>) -> (!op, !op)
    transform.annotate %loops "made" : !op
    transform.yield
  }

  // A last block has only 3 rows, but still counts to 4.
  // REDEFINE: %{from} = parallel
  // RUN: %{both}
  // RUN: %if cuda %{ %{check} -t sm_80 --device=sim %}
  // parallel: scf.forall ({{.+}}) in (3, 5)
  // parallel: scf.forall ({{.+}}) in (4)
  // parallel: scf.if
  // parallel: rota.scatter ins(%{{.+}} : tensor<1x1x?x1xf32>)
  transform.named_sequence @parallel(%payload: !op {transform.readonly}) {
    %straight = transform.include @straighten failures(propagate) (%payload) : (!op) -> !op
    %block, %blocks = transform.rota.tile_relayout parallel %straight [1, 4, 3, 0] : (!op) -> (!op, !op)
    %row, %rows = transform.rota.tile_relayout parallel %block [0, 1, 0, 0] {fixed_counts} : (!op) -> (!op, !op)
    transform.rota.run_on_threads %blocks : !op
    transform.yield
  }

  // The last tiles start at row 7 and at column 10, and are full.
  // REDEFINE: %{from} = overlap
  // RUN: %{both}
  // overlap: scf.for {{.*}} to %c3
  // overlap: arith.minsi %{{.+}}, %c7
  // overlap: scf.for {{.*}} to %c4
  // overlap: arith.minsi %{{.+}}, %c10
  // overlap: rota.scatter ins(%{{.+}} : tensor<1x4x4x1xf32>)
  transform.named_sequence @overlap(%payload: !op {transform.readonly}) {
    %straight = transform.include @straighten failures(propagate) (%payload) : (!op) -> !op
    %tile, %loops = transform.rota.tile_relayout %straight [1, 4, 4, 1] {overlap} : (!op) -> (!op, !op)
    transform.yield
  }

  // REDEFINE: %{from} = split
  // RUN: %{both}
  // split: scf.if
  // split-NOT: arith.cmpi
  // split: rota.scatter ins(%{{.+}} : tensor<1x4x4x1xf32>)
  // split: } {interior}
  // split-NEXT: } else {
  // split: rota.choose input 0[%{{.+}}] if %{{.+}}, input 1
  // split: rota.scatter ins(%{{.+}} : tensor<1x?x?x1xf32>)
  // split: } {border}
  transform.named_sequence @split(%payload: !op {transform.readonly}) {
    %tile = transform.include @squares failures(propagate) (%payload) : (!op) -> !op
    %interior, %border = transform.rota.split_interior %tile : (!op) -> (!op, !op)
    transform.annotate %interior "interior" : !op
    transform.annotate %border "border" : !op
    transform.yield
  }

  // A square is transposed in 8 shuffles. Only the border has masks, and only the interior prefetches.
  // REDEFINE: %{from} = vectors
  // RUN: %{both}
  // vectors: scf.if
  // vectors-COUNT-4: vector.transfer_read %{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true]} : tensor<143xf32>, vector<4xf32>{{[[:space:]]+}}rota.prefetch
  // vectors-COUNT-8: vector.shuffle
  // vectors-COUNT-4: arith.negf %{{.+}} : vector<4xf32>
  // vectors-COUNT-4: vector.transfer_write %{{[^ ]+}}, %{{[^ ]+}}] {in_bounds
  // vectors-NEXT: } else {
  // vectors-COUNT-4: vector.transfer_read %{{[^ ]+}}], %{{[^ ]+}}, %{{[^ ]+}} {in_bounds = [true]} : tensor<143xf32>, vector<4xf32>
  // vectors-NOT: rota.prefetch
  // vectors: arith.negf
  // vectors-COUNT-4: vector.transfer_write %{{[^ ]+}}, %{{[^ ]+}}], %{{[^ ]+}} {in_bounds
  transform.named_sequence @vectors(%payload: !op {transform.readonly}) {
    %tile = transform.include @squares failures(propagate) (%payload) : (!op) -> !op
    %interior, %border = transform.rota.split_interior %tile : (!op) -> (!op, !op)
    %tiles = transform.merge_handles %interior, %border : !op
    transform.rota.vectorize_relayout %tiles lanes 4 prefetch 128 : (!op) -> ()
    transform.yield
  }

  // The buffer of 8 x 8 elements has a gap after the first 32.
  // REDEFINE: %{from} = staged
  // RUN: %{both}
  // staged: %[[BUFFER:.+]] = memref.alloc() : memref<65xf32>
  // staged: rota.scatter {{.*}} outs(%[[BUFFER]] :
  // staged: } {copy}
  // staged: rota.gather ins(%[[BUFFER]] :
  // staged: arith.negf
  // staged: } {reader}
  transform.named_sequence @staged(%payload: !op {transform.readonly}) {
    %straight = transform.include @straighten failures(propagate) (%payload) : (!op) -> !op
    %tile, %loops = transform.rota.tile_relayout %straight [1, 8, 8, 1] : (!op) -> (!op, !op)
    %copy, %reader = transform.rota.stage_relayout %tile : (!op) -> (!op, !op)
    transform.annotate %copy "copy" : !op
    transform.annotate %reader "reader" : !op
    transform.yield
  }
}
