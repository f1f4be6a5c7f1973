//===- Bufferize.cpp - Bufferize into the caller's buffers ----------------===//

#include "rota/Transforms/Finish/Bufferize.h"

#include "CarriedTensors.h"
#include "Destinations.h"
#include "ResultBuffers.h"
#include "WriteChains.h"
#include "rota/Dialect/TargetAttr.h"
#include "rota/Target/KernelABI.h"
#include "rota/Transforms/Finish/AmbiguousSlices.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotModuleBufferize.h"
#include "mlir/Dialect/Bufferization/Transforms/Transforms.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace rota;
using namespace mlir::bufferization;

static bool hasTensors(TypeRange types) {
  return llvm::any_of(types, llvm::IsaPred<TensorType>);
}

static bool worksOnTensors(Operation *op) {
  if (auto function = dyn_cast<func::FuncOp>(op))
    return hasTensors(function.getArgumentTypes());
  return hasTensors(op->getOperandTypes()) || hasTensors(op->getResultTypes());
}

llvm::Error rota::checkBufferizable(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) {
    if (worksOnTensors(op))
      ops.push_back(op);
  });
  SymbolTable symbols(module);
  for (Operation *op : ops) {
    if (!isa<BufferizableOpInterface>(op))
      return refuse(op->getLoc(), "'" + op->getName().getStringRef() +
                                      "' has no form on buffers");
    auto call = dyn_cast<func::CallOp>(op);
    auto callee =
        call ? symbols.lookup<func::FuncOp>(call.getCallee()) : nullptr;
    if (callee && callee.isExternal())
      return refuse(op->getLoc(),
                    "the payload does not define '" + call.getCallee() + "'");
  }
  return llvm::Error::success();
}

/// Points calls of a public function at a private copy, because only the public
/// one changes its convention.
static void separateEntryPointsFromCallees(ModuleOp module) {
  SymbolTable symbols(module);
  SymbolTableCollection tables;
  SymbolUserMap users(tables, module);
  SmallVector<func::FuncOp> called;
  for (auto function : module.getOps<func::FuncOp>())
    if (function.isPublic() && !users.useEmpty(function))
      called.push_back(function);

  for (func::FuncOp function : called) {
    func::FuncOp callee = function.clone();
    callee.setPrivate();
    StringAttr name = symbols.insert(callee, function->getIterator());
    (void)SymbolTable::replaceAllSymbolUses(function, name, module);
  }
}

static bool mayWrite(OpOperand &use) {
  Operation *user = use.getOwner();
  if (isa<memref::ExtractAlignedPointerAsIndexOp, UnrealizedConversionCastOp>(
          user))
    return true;
  if (auto toTensor = dyn_cast<ToTensorOp>(user))
    return toTensor.getWritable();
  // These only pass the buffer on, to values that count as its aliases.
  if (isa<RegionBranchOpInterface>(user) ||
      user->hasTrait<OpTrait::IsTerminator>())
    return false;
  return !isa<MemoryEffectOpInterface>(user) ||
         hasEffect<MemoryEffects::Write>(user, use.get());
}

/// Describes the seams that an earlier, partial bufferization left. Without
/// this, One-Shot Bufferize copies at each `to_buffer` and rejects `to_tensor`.
static void annotateSeams(ModuleOp module) {
  BufferViewFlowAnalysis views(module);
  module.walk([&](ToBufferOp op) {
    if (llvm::none_of(views.resolve(op.getResult()), [](Value alias) {
          return llvm::any_of(alias.getUses(), mayWrite);
        }))
      op.setReadOnly(true);
  });
  module.walk([](ToTensorOp op) { op.setRestrict(true); });
}

static void protectTensorArguments(func::FuncOp function) {
  if (!hasTensors(function.getArgumentTypes()))
    return;
  Builder builder(function);
  for (BlockArgument argument : function.getArguments())
    if (isa<TensorType>(argument.getType()))
      function.setArgAttr(argument.getArgNumber(),
                          BufferizationDialect::kWritableAttrName,
                          builder.getBoolAttr(false));

  SmallVector<Attribute> passthrough;
  if (auto existing = function->getAttrOfType<ArrayAttr>("passthrough"))
    llvm::append_range(passthrough, existing);
  passthrough.push_back(builder.getStringAttr(abi::kPreservesTensorsAttribute));
  function->setAttr("passthrough", builder.getArrayAttr(passthrough));
}

static LogicalResult runOneShotBufferize(ModuleOp module) {
  OneShotBufferizationOptions options;
  options.allowReturnAllocsFromLoops = true;
  options.bufferizeFunctionBoundaries = true;
  options.setFunctionBoundaryTypeConversion(LayoutMapOption::IdentityLayoutMap);
  BufferizationState state;
  {
    HiddenWriteChains hidden(module);
    if (failed(insertTensorCopies(module, options, state)))
      return failure();
  }
  keepCarriedTensorsInPlace(module, options);
  return bufferizeModuleOp(module, options, state);
}

/// Records for a GPU's kernels what the C interface promises: that only the
/// arguments which were memrefs from the start may overlap a written buffer.
static void markDistinctBuffers(func::FuncOp function, FunctionType original) {
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes()))
    if (isa<MemRefType>(type) && (index >= original.getNumInputs() ||
                                  isa<TensorType>(original.getInput(index))))
      function.setArgAttr(index, LLVM::LLVMDialect::getNoAliasAttrName(),
                          UnitAttr::get(function.getContext()));
}

LogicalResult rota::bufferize(ModuleOp module) {
  separateEntryPointsFromCallees(module);
  SmallVector<func::FuncOp> entryPoints;
  for (auto function : module.getOps<func::FuncOp>())
    if (function.isPublic())
      entryPoints.push_back(function);

  auto originalTypes =
      llvm::map_to_vector(entryPoints, [](func::FuncOp function) {
        return function.getFunctionType();
      });

  WalkResult tensors = module.walk([](Operation *op) {
    return worksOnTensors(op) ? WalkResult::interrupt() : WalkResult::advance();
  });
  if (tensors.wasInterrupted()) {
    annotateSeams(module);
    prepareDestinations(module);
    splitAmbiguousSlices(module);
    llvm::for_each(entryPoints, protectTensorArguments);
    if (failed(runOneShotBufferize(module)))
      return failure();
  }
  llvm::for_each(entryPoints, passResultBuffers);
  if (getTarget(module).value_or(Target()).isGpu())
    for (auto [function, type] : llvm::zip_equal(entryPoints, originalTypes))
      markDistinctBuffers(function, type);
  return success();
}
