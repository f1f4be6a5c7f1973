// The attributes, value handles and results of the two ops.

// DEFINE: %{from} =
// DEFINE: %{check} = FileCheck %s --check-prefix=%{from} --implicit-check-not='{{rota\.(gather|scatter)}}'
// DEFINE: %{both} = rota apply %s --entry-point %{from} | %{check} && rota check %s --entry-point %{from}

!op = !transform.any_op
!value = !transform.any_value

// Between computations lie a transpose, a view, and a transpose in a forall. A slice is returned.
func.func @f(%x: tensor<2x3xf32>) -> tensor<2x2xf32> {
  %tall = tensor.empty() : tensor<3x2xf32>
  %a = math.absf %x {first} : tensor<2x3xf32>
  %turned = linalg.transpose ins(%a : tensor<2x3xf32>) outs(%tall : tensor<3x2xf32>) permutation = [1, 0] {turned}
  %b = arith.negf %turned : tensor<3x2xf32>
  %view = tensor.collapse_shape %b [[0, 1]] : tensor<3x2xf32> into tensor<6xf32>
  %c = arith.addf %view, %view : tensor<6xf32>
  %init = tensor.empty() : tensor<2x6xf32>
  %rows = scf.forall (%i) in (2) shared_outs(%out = %init) -> tensor<2x6xf32> {
    %e = tensor.empty() : tensor<1x6xf32>
    %column = tensor.expand_shape %c [[0, 1]] output_shape [6, 1] : tensor<6xf32> into tensor<6x1xf32>
    %row = linalg.transpose ins(%column : tensor<6x1xf32>) outs(%e : tensor<1x6xf32>) permutation = [1, 0]
    %d = arith.mulf %row, %row : tensor<1x6xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %d into %out[%i, 0] [1, 6] [1, 1] : tensor<1x6xf32> into tensor<2x6xf32>
    }
  }
  %y = tensor.extract_slice %rows[0, 1] [2, 2] [1, 3] : tensor<2x6xf32> to tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

module attributes {transform.with_named_sequence} {
  // REDEFINE: %{from} = source_anywhere
  // RUN: %{both}
  // RUN: rota-opt %s --rota-combine-source-layouts=anywhere | FileCheck %s --check-prefix=source_anywhere
  // source_anywhere-COUNT-2: rota.gather
  // source_anywhere: scf.forall (
  // source_anywhere: rota.gather
  // source_anywhere: scf.forall.in_parallel
  // source_anywhere: rota.gather
  transform.named_sequence @source_anywhere(%payload: !op {transform.readonly}) {
    transform.rota.combine_source_layouts %payload {anywhere} : (!op) -> !op
    transform.yield
  }

  // REDEFINE: %{from} = result_anywhere
  // RUN: %{both}
  // RUN: rota-opt %s --rota-combine-result-layouts=anywhere | FileCheck %s --check-prefix=result_anywhere
  // result_anywhere-COUNT-2: rota.scatter
  // result_anywhere: scf.forall (
  // result_anywhere: rota.scatter
  // result_anywhere: scf.forall.in_parallel
  // result_anywhere: rota.scatter
  transform.named_sequence @result_anywhere(%payload: !op {transform.readonly}) {
    transform.rota.combine_result_layouts %payload {anywhere} : (!op) -> (!op, !op)
    transform.yield
  }

  // REDEFINE: %{from} = source_keeps
  // RUN: %{both}
  // source_keeps: rota.gather
  // source_keeps: tensor.collapse_shape
  // source_keeps: scf.forall (
  // source_keeps: linalg.transpose
  // source_keeps: scf.forall.in_parallel
  // source_keeps: rota.gather
  transform.named_sequence @source_keeps(%payload: !op {transform.readonly}) {
    transform.rota.combine_source_layouts %payload {anywhere, keep_views, skip_parallel} : (!op) -> !op
    transform.yield
  }

  // REDEFINE: %{from} = result_keeps
  // RUN: %{both}
  // result_keeps: rota.scatter
  // result_keeps: tensor.collapse_shape
  // result_keeps: scf.forall (
  // result_keeps: linalg.transpose
  // result_keeps: scf.forall.in_parallel
  // result_keeps: tensor.extract_slice
  transform.named_sequence @result_keeps(%payload: !op {transform.readonly}) {
    transform.rota.combine_result_layouts %payload {anywhere, keep_views, skip_parallel} : (!op) -> (!op, !op)
    transform.yield
  }

  // REDEFINE: %{from} = from_value
  // RUN: %{both}
  // from_value: %[[START:.+]] = math.absf
  // from_value: rota.gather ins(%[[START]] :
  // from_value: } {made}
  transform.named_sequence @from_value(%payload: !op {transform.readonly}) {
    %first = transform.structured.match attributes {first} in %payload : (!op) -> !op
    %start = transform.get_result %first[0] : (!op) -> !value
    %gathers = transform.rota.combine_source_layouts %start : (!value) -> !op
    transform.annotate %gathers "made" : !op
    transform.yield
  }

  // The returned slice is no end here.
  // REDEFINE: %{from} = to_value
  // RUN: %{both}
  // to_value: %[[END:.+]] = rota.scatter
  // to_value: } {made}
  // to_value-NEXT: arith.negf %[[END]]
  transform.named_sequence @to_value(%payload: !op {transform.readonly}) {
    %turned = transform.structured.match attributes {turned} in %payload : (!op) -> !op
    %end = transform.get_result %turned[0] : (!op) -> !value
    %scatters, %paddings = transform.rota.combine_result_layouts %end : (!value) -> (!op, !op)
    transform.annotate %scatters "made" : !op
    transform.yield
  }

  // REDEFINE: %{from} = in_loop
  // RUN: %{both}
  // in_loop: scf.forall (
  // in_loop: rota.gather
  // in_loop: scf.forall.in_parallel
  transform.named_sequence @in_loop(%payload: !op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.forall"]} in %payload : (!op) -> !op
    transform.rota.combine_source_layouts %loop {anywhere} : (!op) -> !op
    transform.yield
  }
}
