//===- RotaDialect.td - The payload dialect ----------------*- tablegen -*-===//

#ifndef ROTA_DIALECT_ROTADIALECT_TD
#define ROTA_DIALECT_ROTADIALECT_TD

include "mlir/IR/DialectBase.td"

def Rota_Dialect : Dialect {
  let name = "rota";
  let cppNamespace = "::rota";
  let summary = "Payload ops and attributes that Rota's schedules create";
  let useDefaultAttributePrinterParser = 1;
  let hasCanonicalizer = 1;
  let hasOperationAttrVerify = 1;
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::LLVM::LLVMDialect",
                           "::mlir::memref::MemRefDialect",
                           "::mlir::scf::SCFDialect",
                           "::mlir::tensor::TensorDialect"];
  let extraClassDeclaration = [{
    /// On a module: the `#rota.target` that it is compiled for.
    static constexpr ::llvm::StringLiteral kTargetAttrName = "rota.target";
    /// On an op in a kernel: the kernel was cut around this op.
    static constexpr ::llvm::StringLiteral kRootAttrName = "rota.root";
    /// On a forall that becomes a launch: the threads in each block.
    static constexpr ::llvm::StringLiteral kBlockSizeAttrName = "rota.block_size";
    /// On a matrix instruction: the type that a schedule has let it round to.
    static constexpr ::llvm::StringLiteral kRoundsToAttrName = "rota.rounds_to";
  }];
}

#endif // ROTA_DIALECT_ROTADIALECT_TD
