// Sums each row, by way of a temporary. No sum may be negative.
func.func @row_sums(%a: tensor<?x?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %m = tensor.dim %a, %c0 : tensor<?x?xi32>
  %n = tensor.dim %a, %c1 : tensor<?x?xi32>
  %empty = tensor.empty(%m) : tensor<?xi32>
  %r = scf.forall (%i) in (%m) shared_outs(%sums = %empty) -> tensor<?xi32> {
    %row = tensor.extract_slice %a[%i, 0] [1, %n] [1, 1] : tensor<?x?xi32> to tensor<?xi32>
    %twice = arith.addi %row, %row : tensor<?xi32>
    %once = arith.subi %twice, %row : tensor<?xi32>
    %init = tensor.splat %zero : tensor<i32>
    %sum = linalg.reduce { arith.addi } ins(%once : tensor<?xi32>) outs(%init : tensor<i32>) dimensions = [0]
    %x = tensor.extract %sum[] : tensor<i32>
    %isValid = arith.cmpi sge, %x, %zero : i32
    cf.assert %isValid, "a sum is negative"
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %sum into %sums[%i] [1] [1] : tensor<i32> into tensor<?xi32>
    }
  } {mapping = [#rota.threads]}
  return %r : tensor<?xi32>
}

func.func @thread_count() -> index {
  %r = rota.num_threads
  return %r : index
}
