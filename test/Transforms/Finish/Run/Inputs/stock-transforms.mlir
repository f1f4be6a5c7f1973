// Schedules for a matmul that feeds a `linalg.abs`.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @tile(%payload: !op {transform.readonly}) -> !op {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %tile, %loops:3 = transform.structured.tile_using_for %matmul tile_sizes [2, 4, 4] : (!op) -> (!op, !op, !op, !op)
    transform.yield %tile : !op
  }

  transform.named_sequence @pad(%payload: !op {transform.readonly}) {
    %tile = transform.include @tile failures(propagate) (%payload) : (!op) -> !op
    %padded, %pads, %copies = transform.structured.pad %tile {padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32], padding_dimensions = [0, 1, 2]} : (!op) -> (!op, !op, !op)
    transform.yield
  }

  transform.named_sequence @pack(%payload: !op {transform.readonly}) {
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    transform.foreach %matmuls : !op {
    ^bb0(%matmul: !op):
      %packed = transform.structured.pack %matmul packed_sizes = [2, 4, 3] : (!op) -> !op
    }
    transform.yield
  }

  transform.named_sequence @promote(%payload: !op {transform.consumed}) {
    %buffers = transform.rota.bufferize %payload : (!op) -> !op
    %tiles = transform.include @tile failures(propagate) (%buffers) : (!op) -> !op
    %promoted = transform.structured.promote %tiles {operands_to_promote = [0, 2]} : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @fuse_into_forall(%payload: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    transform.foreach %functions : !op {
    ^bb0(%function: !op):
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %function : (!op) -> !op
      %abs = transform.structured.match ops{["linalg.abs"]} in %function : (!op) -> !op
      %tile, %forall = transform.structured.tile_using_forall %abs num_threads [4, 2] (mapping = [#gpu.block<y>, #gpu.block<x>]) : (!op) -> (!op, !op)
      %fused, %loop = transform.structured.fuse_into_containing_op %matmul into %forall : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }

  transform.named_sequence @tile_reduction(%payload: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %fill, %partial, %total, %loop = transform.structured.tile_reduction_using_for %matmul by tile_sizes = [0, 0, 4] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }

  transform.named_sequence @tile_reduction_in_parallel(%payload: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %fill, %partial, %total, %loop = transform.structured.tile_reduction_using_forall %matmul by tile_sizes = [0, 0, 4] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }

  transform.named_sequence @vectorize(%payload: !op {transform.readonly}) {
    %tiles = transform.include @tile failures(propagate) (%payload) : (!op) -> !op
    transform.structured.vectorize %tiles vector_sizes [2, 4, 4] : !op
    transform.yield
  }

  transform.named_sequence @vectorize_to_contraction(%payload: !op {transform.readonly}) {
    %tiles = transform.include @tile failures(propagate) (%payload) : (!op) -> !op
    transform.structured.vectorize %tiles vector_sizes [2, 4, 4] {create_named_contraction} : !op
    transform.yield
  }

  transform.named_sequence @lower_vectors_through_memory(%payload: !op {transform.consumed}) {
    transform.include @vectorize_to_contraction failures(propagate) (%payload) : (!op) -> ()
    transform.apply_patterns to %payload { transform.apply_patterns.vector.lower_masked_transfers } : !op
    %buffers = transform.rota.bufferize %payload : (!op) -> !op
    %lowered = transform.apply_registered_pass "convert-vector-to-scf" to %buffers : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @split_transfers(%payload: !op {transform.consumed}) {
    transform.include @pad failures(propagate) (%payload) : (!op) -> ()
    %functions = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    transform.structured.vectorize %matmuls : !op
    transform.apply_patterns to %functions { transform.apply_patterns.linalg.pad_vectorization } : !op
    %buffers = transform.rota.bufferize %payload : (!op) -> !op
    transform.apply_patterns to %buffers { transform.apply_patterns.vector.split_transfer_full_partial } : !op
    transform.yield
  }
}
