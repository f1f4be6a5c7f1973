//===- LowerDeviceCode.cpp - From kernels to the NVVM dialect -------------===//

#include "LowerDeviceCode.h"

#include "rota/Dialect/TileMoveOps.h"
#include "rota/Transforms/GPU/Mapping.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/NVGPU/IR/NVGPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/Regex.h"

using namespace rota;

/// The stages mirror those of `finish`.
static constexpr llvm::StringLiteral kPipeline = R"(
  inline{default-pipeline=},
  rota-expand-strided-copies,
  rota-lower-gpu-ops,
  scf-forall-to-for,
  convert-linalg-to-loops,
  rota-lower-relayouts,
  rota-lower-vectors,
  rota-place-kernel-buffers,
  rota-flatten-kernel-arguments,

  convert-complex-to-standard,
  rota-lower-math{libm=false},
  math-extend-to-supported-types,

  memref-expand,
  rota-lower-expansions,
  expand-strided-metadata,
  rota-widen-narrow-accesses,

  lower-affine,
  convert-nvgpu-to-nvvm,
  convert-vector-to-llvm{force-32bit-vector-indices=false},
  convert-scf-to-cf,
  gpu.module(convert-gpu-to-nvvm{use-bare-ptr-memref-call-conv}),
  convert-nvvm-to-llvm,
  convert-to-llvm,
  reconcile-unrealized-casts,
  rota-allow-negative-strides,
  rota-verify-lowered)";

/// Runs `action`, and turns the first error that it reports into a refusal.
static llvm::Error refuseOnError(Operation *op,
                                 function_ref<LogicalResult()> action) {
  Location place = op->getLoc();
  std::string reason;
  ScopedDiagnosticHandler capture(op->getContext(), [&](Diagnostic &error) {
    if (error.getSeverity() != DiagnosticSeverity::Error)
      return failure();
    if (reason.empty()) {
      place = error.getLocation();
      reason = error.str();
    }
    return success();
  });
  return succeeded(action()) ? llvm::Error::success() : refuse(place, reason);
}

/// The stock lowering steps its descriptors by distances that suit one form.
static llvm::Error checkWarpgroupMma(nvgpu::WarpgroupMmaOp op) {
  MemRefType left = op.getDescriptorA().getType().getTensor();
  if (left.getElementTypeBitWidth() == 16 && left.getShape().back() == 64 &&
      op.getTransposeB() && !op.getTransposeA())
    return llvm::Error::success();
  return refuse(op.getLoc(),
                "MLIR lowers 'nvgpu.warpgroup.mma' correctly only for 16-bit "
                "operands, K = 64, 'transposeB' and no 'transposeA'",
                "use 'nvvm.wgmma.mma_async' for other forms");
}

static llvm::Error checkLowerable(Operation *op) {
  if (auto mma = dyn_cast<nvgpu::WarpgroupMmaOp>(op))
    return checkWarpgroupMma(mma);
  if (auto loop = dyn_cast<scf::ForallOp>(op);
      loop && loop.getMapping() && !isPeerLoop(loop))
    return refuse(op->getLoc(),
                  "a forall with a mapping is left in a kernel, and every "
                  "thread would run all of it",
                  "map it to threads before the launch is outlined");
  static const llvm::Regex kPtxName("^([A-Za-z]|[_$].)[A-Za-z0-9_$]*$");
  if (op->hasAttr(gpu::GPUDialect::getKernelFuncAttrName())) {
    StringRef name = SymbolTable::getSymbolName(op);
    if (!kPtxName.match(name))
      return refuse(op->getLoc(), "'" + name + "' is not a valid name in PTX",
                    "use letters, digits and '_'");
  }
  return llvm::Error::success();
}

static LogicalResult runPasses(ModuleOp module, StringRef pipeline) {
  PassManager passes(module->getName());
  passes.enableVerifier(false);
  if (failed(parsePassPipeline(pipeline, passes)))
    return failure();
  return passes.run(module);
}

/// The stock pass defines its functions beside the module, out of its reach.
static LogicalResult expandPowers(gpu::GPUModuleOp module) {
  auto parent = cast<ModuleOp>(module->getParentOp());
  if (failed(runPasses(parent, "convert-math-to-funcs")))
    return failure();
  for (Operation &op : llvm::make_early_inc_range(parent.getOps()))
    if (&op != module)
      op.moveBefore(module.getBody(), module.getBody()->end());
  return success();
}

/// The stock lowering drops `llvm.byval`. And without `nvvm.grid_constant`,
/// each thread would copy a tensor map to its frame, where TMA cannot read it.
static LogicalResult lowerKeepingTensorMaps(gpu::GPUModuleOp module) {
  StringRef byValue = LLVM::LLVMDialect::getByValAttrName();
  auto storage =
      TypeAttr::get(TensorMapOp::getStorageType(module.getContext()));
  DenseMap<StringAttr, unsigned> leadingMaps;
  for (auto kernel : module.getOps<gpu::GPUFuncOp>())
    for (unsigned &count = leadingMaps[kernel.getNameAttr()];
         count < kernel.getNumArguments() &&
         kernel.getArgAttr(count, byValue) == storage;)
      ++count;
  if (failed(runPasses(cast<ModuleOp>(module->getParentOp()), kPipeline)))
    return failure();
  for (auto kernel : module.getOps<LLVM::LLVMFuncOp>())
    for (unsigned index : llvm::seq(leadingMaps.lookup(kernel.getNameAttr()))) {
      kernel.setArgAttr(index, byValue, storage);
      kernel.setArgAttr(index, NVVM::NVVMDialect::getGridConstantAttrName(),
                        UnitAttr::get(module.getContext()));
    }
  return success();
}

static LogicalResult addLineNumbers(ModuleOp module) {
  // The stock pass crashes on an inlined op that has no file or no function.
  module.walk([](Operation *op) {
    if (!op->getLoc()->findInstanceOf<CallSiteLoc>())
      return;
    LocationAttr innermost = op->getLoc()->findInstanceOf<FileLineColLoc>();
    op->setLoc(innermost ? innermost : UnknownLoc::get(op->getContext()));
  });
  return runPasses(module, "ensure-debug-info-scope-on-llvm-func{emission-kind="
                           "DebugDirectivesOnly}");
}

llvm::Error rota::lowerDeviceCode(gpu::GPUModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) { ops.push_back(op); });
  for (Operation *op : ops)
    if (llvm::Error error = checkLowerable(op))
      return error;
  return refuseOnError(module, [&] {
    auto parent = cast<ModuleOp>(module->getParentOp());
    return success(succeeded(expandPowers(module)) &&
                   succeeded(lowerKeepingTensorMaps(module)) &&
                   succeeded(addLineNumbers(parent)));
  });
}
