func.func @scale(%a: tensor<?x2xf32>, %b: tensor<2xf32>) -> tensor<?x2xf32> {
  %rows = linalg.broadcast ins(%b : tensor<2xf32>) outs(%a : tensor<?x2xf32>) dimensions = [0]
  %r = linalg.mul ins(%a, %rows : tensor<?x2xf32>, tensor<?x2xf32>) outs(%a : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}

func.func @order(%head: tensor<?xi16>, %x: i16, %total: memref<?x?xf64>, %y: f64) -> (i16, tensor<?xi16>, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %total, %c1 : memref<?x?xf64>
  %tail = tensor.splat %x[%n] : tensor<?xi16>
  %joined = tensor.concat dim(0) %head, %tail : (tensor<?xi16>, tensor<?xi16>) -> tensor<?xi16>
  %old = memref.load %total[%c1, %c0] : memref<?x?xf64>
  memref.store %y, %total[%c1, %c0] : memref<?x?xf64>
  %first = tensor.extract %head[%c0] : tensor<?xi16>
  return %first, %joined, %old : i16, tensor<?xi16>, f64
}

func.func @flags(%a: tensor<19xi1>, %flip: i1) -> (tensor<19xi1>, i1) {
  %c18 = arith.constant 18 : index
  %flips = tensor.splat %flip : tensor<19xi1>
  %r = arith.xori %a, %flips : tensor<19xi1>
  %last = tensor.extract %r[%c18] : tensor<19xi1>
  return %r, %last : tensor<19xi1>, i1
}

func.func @halves(%h: f16, %b: bf16, %u: tensor<1xui8>) -> (f32, tensor<1xui8>) {
  %x = arith.extf %h : f16 to f32
  %y = arith.extf %b : bf16 to f32
  %sum = arith.addf %x, %y : f32
  return %sum, %u : f32, tensor<1xui8>
}

func.func @copies(%a: tensor<3xi32>) -> (tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) {
  %twice = arith.addi %a, %a : tensor<3xi32>
  return %a, %twice, %twice : tensor<3xi32>, tensor<3xi32>, tensor<3xi32>
}

// With whole vectors, which would fault if they were taken to be aligned.
func.func @vectors(%a: tensor<16xf32>, %b: memref<16xf32>) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : f32
  %x = vector.transfer_read %a[%c0], %pad : tensor<16xf32>, vector<16xf32>
  %whole = vector.type_cast %b : memref<16xf32> to memref<vector<16xf32>>
  %y = memref.load %whole[] : memref<vector<16xf32>>
  memref.store %x, %whole[] : memref<vector<16xf32>>
  %sum = arith.addf %x, %y : vector<16xf32>
  %empty = tensor.empty() : tensor<16xf32>
  %r = vector.transfer_write %sum, %empty[%c0] : vector<16xf32>, tensor<16xf32>
  return %r : tensor<16xf32>
}

func.func @"layer.0/add-1"(%int: i32, %x.y: i32, %0: i32, %result0: i32) -> i32 {
  %difference = arith.subi %int, %x.y : i32
  %product = arith.muli %0, %result0 : i32
  %r = arith.addi %difference, %product : i32
  return %r : i32
}

// It must not stand in for the C library's function, which it calls.
func.func @exp(%x: f64) -> f64 {
  %y = math.exp %x : f64
  %r = arith.negf %y : f64
  return %r : f64
}

func.func @nothing() {
  return
}
