// Turns each nest of foralls and serial loops into one forall around the serial loops, where that is legal.
//
//   for k                              forall
//     forall: stage A                    for k
//     forall: stage B          =>          all threads: stage A, stage B
//     forall: C += A * B                   own tile of C += A * B
//
// `-D explain=1` says why any loop or op was left where it is.
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %max_recompute = transform.tune.knob<"max_recompute"> options = {from = 0, to = 1048576, step = 1} {default = "64"} -> !int
    %explain = transform.tune.knob<"explain"> options = [0, 1] -> !int
    transform.rota.fuse_and_hoist %payload max_recompute %max_recompute explain %explain : (!op, !int, !int) -> ()
    transform.yield
  }
}
