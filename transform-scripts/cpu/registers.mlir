// What every CPU rule ends with: each linalg op that is left in the kernel becomes loops over register tiles.
// The tiles follow from how the op's operands lie in memory.
!op = !transform.any_op
!int = !transform.param<i64>
!any = !transform.any_param
module attributes {transform.with_named_sequence} {
  transform.named_sequence @everything(%kernel: !op {transform.readonly}) {
    %never = transform.param.constant 0 : i64 -> !int
    transform.include @with_prefetches failures(propagate) (%kernel, %never) : (!op, !int) -> ()
    transform.yield
  }

  // Each elementwise op fetches its first input and its result so many elements ahead.
  transform.named_sequence @with_prefetches(%kernel: !op {transform.readonly}, %ahead: !int {transform.readonly}) {
    transform.apply_dce to %kernel : !op
    // A reduction takes its start and its epilogue along, and an elementwise op may leave a fill unused.
    %all = transform.structured.match interface{LinalgOp} in %kernel : (!op) -> !op
    %reductions = transform.rota.filter %all "op.fits_registers && op.reductions > 0" : (!op) -> !op
    transform.include @reductions failures(propagate) (%reductions) : (!op) -> ()
    %rest = transform.structured.match interface{LinalgOp} in %kernel : (!op) -> !op
    %maps = transform.rota.filter %rest "op.fits_registers && op.name != 'linalg.fill'" : (!op) -> !op
    transform.include @elementwise failures(propagate) (%maps, %ahead) : (!op, !int) -> ()
    %last = transform.structured.match ops{["linalg.fill"]} in %kernel : (!op) -> !op
    %fills = transform.rota.filter %last "op.fits_registers" : (!op) -> !op
    transform.include @elementwise failures(propagate) (%fills, %ahead) : (!op, !int) -> ()

    transform.apply_patterns to %kernel { transform.apply_patterns.rota.vector_math } {apply_cse} : !op
    %loops = transform.structured.match ops{["scf.for"]} in %kernel : (!op) -> !op
    transform.apply_licm to %loops : !op
    transform.yield
  }

  // Eight independent totals hide the latency of an addition.
  transform.named_sequence private @reductions(%ops: !op {transform.consumed}) {
    transform.foreach %ops : !op {
    ^bb0(%op: !op):
      transform.rota.describe<"op"> %op : (!op) -> !any
      %lanes = transform.rota.eval<"lanes"> "op.vectorizes ? max(1, target.vector_bytes / max(1, op.widest_bytes)) : 1" -> !int
      %next = transform.rota.eval "op.next_loop" -> !int
      %fastest = transform.rota.eval "op.fastest_loop" -> !int
      transform.rota.if "op.reduces_rows && !op.reorders" {
        // The terms stay in order, so each lane takes a row.
        transform.rota.tile_registers %op loops [%next, %fastest] sizes [%lanes, %lanes] vectors %next lanes %lanes : (!op, !int, !int, !int, !int, !int, !int) -> ()
      } else {
        transform.rota.eval<"vectors"> "clamp(ceil_div(known_or(op.fastest_size, 4096), lanes * (op.reduces_rows ? 4 : 1)), 1, op.next_size == 1 ? 8 : 2)" -> !int
        %rows = transform.rota.eval "op.reduces_rows ? 4 : 8 / vectors" -> !int
        %width = transform.rota.eval "vectors * lanes" -> !int
        transform.rota.tile_registers %op loops [%next, %fastest] sizes [%rows, %width] vectors %fastest lanes %lanes : (!op, !int, !int, !int, !int, !int, !int) -> ()
      }
    }
    transform.yield
  }

  // An input that lies across the result is turned in squares, and read in order.
  transform.named_sequence @elementwise(%ops: !op {transform.consumed}, %ahead: !int {transform.readonly}) {
    transform.foreach %ops : !op {
    ^bb0(%op: !op):
      transform.rota.describe<"op"> %op : (!op) -> !any
      transform.rota.eval<"native"> "op.vectorizes ? max(1, target.vector_bytes / max(1, op.widest_bytes)) : 1" -> !int
      %lanes = transform.rota.eval<"lanes"> "op.crossing_loop < 0 ? native : min(native, 16)" -> !int
      %width = transform.rota.eval "op.crossing_loop < 0 && lanes > 1 ? 2 * lanes : lanes" -> !int
      %crossing = transform.rota.eval "op.crossing_loop" -> !int
      %fastest = transform.rota.eval "op.fastest_loop" -> !int
      %result = transform.rota.eval "op.operands - 1" -> !int
      transform.rota.tile_registers %op loops [%fastest, %crossing] sizes [%width, %lanes] vectors %fastest lanes %lanes
          prefetch [0, %result] ahead %ahead : (!op, !int, !int, !int, !int, !int, !int, !int, !int) -> ()
    }
    transform.yield
  }
}
