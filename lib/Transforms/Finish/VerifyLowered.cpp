//===- VerifyLowered.cpp - Diagnose what is left over ---------------------===//

#include "rota/Dialect/TargetAttr.h"
#include "rota/Target/KernelABI.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/TargetParser/Triple.h"

namespace rota {
#define GEN_PASS_DEF_VERIFYLOWEREDPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

static bool isLowered(Operation *op) {
  if (isa_and_present<LLVM::LLVMDialect>(op->getDialect()))
    return true;
  // Kernels are lowered on their own, in a module that has nothing else.
  if (isa<gpu::GPUModuleOp>(op))
    return llvm::hasSingleElement(*op->getBlock());
  return op->getName().getDialectNamespace() == "nvvm" &&
         op->getParentOfType<gpu::GPUModuleOp>();
}

static StringRef describePlace(Operation *op) {
  if (op->getParentOfType<gpu::GPUModuleOp>())
    return "a GPU";
  return getTarget(op).value_or(Target()).isGpu() ? "the host" : "a CPU";
}

/// Returns the op to blame for a module that is not all LLVM, or null. Casts
/// are left over because of some other op, so they come last.
static Operation *findUnloweredOp(ModuleOp module) {
  Operation *culprit = nullptr;
  module.getBody()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isLowered(op))
      return WalkResult::advance();
    bool isCast = isa<UnrealizedConversionCastOp>(op);
    if (!culprit || !isCast)
      culprit = op;
    return isCast ? WalkResult::advance() : WalkResult::interrupt();
  });
  return culprit;
}

/// Whether LLVM does arithmetic on `type` by calling the compiler's runtime
/// library, or not at all.
static bool isUnsupportedFloat(Type type) {
  return type.isFloat() && !type.isF64() && !type.isF32() && !type.isF16() &&
         !type.isBF16();
}

/// Returns why LLVM cannot generate code for `op`, or nothing if it can.
static StringRef findObstacle(Operation *op) {
  bool needsRuntimeIfWide =
      isa<LLVM::SDivOp, LLVM::UDivOp, LLVM::SRemOp, LLVM::URemOp,
          LLVM::SIToFPOp, LLVM::UIToFPOp, LLVM::FPToSIOp, LLVM::FPToUIOp>(op);
  for (Type type : llvm::concat<Type>(TypeRange(op->getOperands()),
                                      TypeRange(op->getResults()))) {
    Type element = getElementTypeOrSelf(type);
    if (LLVM::isCompatibleVectorType(type) && LLVM::isScalableVectorType(type))
      return "vectors must have a fixed length";
    if (isUnsupportedFloat(element))
      return "floats must be f64, f32, f16 or bf16";
    if (needsRuntimeIfWide && element.isInteger() &&
        element.getIntOrFloatBitWidth() > 64)
      return "integers of over 64 bits cannot be divided, or converted to or "
             "from floats";
  }
  // It only promises the rounding mode, and does not set it.
  if (auto rounding = dyn_cast<LLVM::ConstrainedFPTruncIntr>(op);
      rounding &&
      rounding.getRoundingmode() != LLVM::RoundingMode::NearestTiesToEven)
    return "floats can only be rounded to the nearest, ties to even";
  return isa<LLVM::vscale>(op) ? "vectors must have a fixed length" : "";
}

static LogicalResult verifyOpsAreSupported(ModuleOp module) {
  WalkResult result = module.walk([](Operation *op) -> WalkResult {
    if (StringRef obstacle = findObstacle(op); !obstacle.empty())
      return emitError(op->getLoc()) << "cannot lower this op: " << obstacle;
    return WalkResult::advance();
  });
  return failure(result.wasInterrupted());
}

/// Whether every kernel is linked with a function called `name`.
static bool isProvided(StringRef name) {
  static const llvm::TargetLibraryInfoImpl kCLibrary(
      llvm::Triple("x86_64-unknown-linux-gnu"));
  // LLVM's list of the C library has no `erfc`, and includes C++'s `new`.
  llvm::LibFunc function{};
  return (kCLibrary.getLibFunc(name, function) && !name.starts_with("_Z")) ||
         llvm::is_contained(abi::kPrintFunctions, name) ||
         llvm::is_contained<std::initializer_list<StringRef>, StringRef>(
             {"abort", "erfc", "erfcf", abi::kLaunch, abi::kEncodeTensorMap,
              abi::kNumMultiprocessors, abi::kNumThreads, abi::kOutOfMemory,
              abi::kStreamBegin, abi::kStreamCopy, abi::kStreamEnd,
              abi::kStridedCopy},
             name);
}

static bool isUndefined(Operation *symbol) {
  if (auto function = dyn_cast<LLVM::LLVMFuncOp>(symbol))
    return function.isExternal() && !isProvided(function.getName());
  auto global = dyn_cast<LLVM::GlobalOp>(symbol);
  return global && !global.getValue() && !global.getInitializerBlock() &&
         global.getLinkage() == LLVM::Linkage::External;
}

static LogicalResult verifySymbolsAreDefined(ModuleOp module) {
  SymbolTableCollection tables;
  SymbolUserMap users(tables, module);
  for (Operation &symbol : module.getOps()) {
    if (!isUndefined(&symbol) || users.useEmpty(&symbol))
      continue;
    InFlightDiagnostic error = emitError(users.getUsers(&symbol)[0]->getLoc())
                               << "cannot link a use of '"
                               << SymbolTable::getSymbolName(&symbol).getValue()
                               << "', which the payload does not define";
    error.attachNote(symbol.getLoc())
        << "a kernel links with the C and math libraries only";
    return error;
  }
  return success();
}

namespace {
struct VerifyLowered : rota::impl::VerifyLoweredPassBase<VerifyLowered> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    if (Operation *op = findUnloweredOp(getOperation())) {
      emitError(op->getLoc()) << "cannot lower '" << op->getName()
                              << "' to LLVM for " << describePlace(op);
      return signalPassFailure();
    }
    if (failed(verifyOpsAreSupported(getOperation())) ||
        failed(verifySymbolsAreDefined(getOperation())))
      signalPassFailure();
  }
};
} // namespace
