// Its constants decide its speed and its faults, and strings.mlir sets them.
func.func @puppet(%seed: i64, %out: memref<4xi64>) {
  %spins = arith.constant {spins} 200000 : i64
  %factor = arith.constant {factor} 3 : i64
  %offset = arith.constant {offset} 0 : i64
  %words = arith.constant {words} 8 : i64
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %odd = arith.constant 6364136223846793005 : i64
  %shift = arith.constant 29 : i64

  %size = arith.index_cast %words : i64 to index
  %scratch = memref.alloc(%size) : memref<?xi64>
  linalg.fill ins(%seed : i64) outs(%scratch : memref<?xi64>)
  %place = arith.index_cast %seed : i64 to index
  %start = memref.load %scratch[%place] : memref<?xi64>
  memref.dealloc %scratch : memref<?xi64>

  // This never gives zero, but no compiler can tell.
  %noise = scf.for %i = %zero to %spins step %one iter_args(%x = %start) -> i64 : i64 {
    %high = arith.shrui %x, %shift : i64
    %mixed = arith.xori %x, %high : i64
    %next = arith.muli %mixed, %odd : i64
    scf.yield %next : i64
  }
  %never = arith.cmpi eq, %noise, %zero : i64
  %product = arith.muli %seed, %factor : i64
  %value = arith.select %never, %zero, %product : i64
  %index = arith.index_cast %offset : i64 to index
  memref.store %value, %out[%index] : memref<4xi64>
  return
}
