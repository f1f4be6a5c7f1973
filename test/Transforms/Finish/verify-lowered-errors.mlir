// RUN: rota-opt %s --rota-verify-lowered --split-input-file --verify-diagnostics

// The op is to blame, and not the cast that it keeps alive.
llvm.func @left_over(%x: i64) {
  %0 = builtin.unrealized_conversion_cast %x : i64 to index
  // expected-error @below {{cannot lower 'arith.addi' to LLVM for a CPU}}
  %1 = arith.addi %0, %0 : index
  llvm.return
}

// -----

// expected-note @below {{a kernel links with the C and math libraries only}}
llvm.func @cblas_sgemm()

llvm.func @undefined_function() {
  // expected-error @below {{cannot link a use of 'cblas_sgemm', which the payload does not define}}
  llvm.call @cblas_sgemm() : () -> ()
  llvm.return
}

// -----

// expected-note @below {{a kernel links with the C and math libraries only}}
llvm.mlir.global external @weights() : f32

llvm.func @undefined_global() {
  // expected-error @below {{cannot link a use of 'weights'}}
  %0 = llvm.mlir.addressof @weights : !llvm.ptr
  llvm.return
}

// -----

llvm.func @scalable(%x: vector<[4]xf32>) {
  // expected-error @below {{cannot lower this op: vectors must have a fixed length}}
  %0 = llvm.fneg %x : vector<[4]xf32>
  llvm.return
}

// -----

llvm.func @wide_float(%x: f128) {
  // expected-error @below {{floats must be f64, f32, f16 or bf16}}
  %0 = llvm.fadd %x, %x : f128
  llvm.return
}

// -----

llvm.func @wide_division(%x: i128) {
  // expected-error @below {{integers of over 64 bits cannot be divided}}
  %0 = llvm.sdiv %x, %x : i128
  llvm.return
}

// -----

llvm.func @rounding_mode(%x: f32) {
  // expected-error @below {{floats can only be rounded to the nearest}}
  %0 = llvm.intr.experimental.constrained.fptrunc %x downward ignore : f32 to f16
  llvm.return
}
