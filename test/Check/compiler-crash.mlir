// A crash in LLVM's back end is traced to the step that led to it.

// DEFINE: %{substituting} = %s --function f -s %S/Inputs/substitute.mlir
// RUN: not rota compile %{substituting} -o %t.so 2>&1 | FileCheck %s
// RUN: not rota check %{substituting} 2>&1 | FileCheck %s
// RUN: not ls %t.so

// CHECK: substitute.mlir:10:5: error: 'transform.annotate' is the first step after which the payload crashes the compiler
// CHECK: error: crashed{{.*}}: Cannot select
// CHECK: note: wrote a reproducer

func.func @f() -> i32 {
  %zero = arith.constant 0 : i32
  return %zero : i32
}

// No CPU has this instruction.
func.func private @instead() -> i32 {
  %lane = llvm.call_intrinsic "llvm.nvvm.read.ptx.sreg.laneid"() : () -> i32
  return %lane : i32
}
