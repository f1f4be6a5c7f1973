//===- OutlineLaunches.cpp - From launches to kernel functions ------------===//

#include "rota/Transforms/Device/OutlineLaunches.h"

#include "LaunchLimits.h"
#include "MemorySpaces.h"
#include "PointerFacts.h"
#include "rota/Dialect/TileMoveOps.h"
#include "rota/Target/KernelABI.h"
#include "rota/Transforms/GPU/Team.h"
#include "rota/Transforms/TensorCores/TileMoves.h"

#include "mlir/Dialect/GPU/Utils/GPUUtils.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/StringExtras.h"

using namespace rota;

/// Whether `type` is a buffer that the host cannot name: a block's or a
/// thread's.
static bool isOnChip(Type type) {
  auto buffer = dyn_cast<BaseMemRefType>(type);
  return buffer && getAddressSpace(buffer) != gpu::AddressSpace::Global;
}

/// Whether a kernel should have its own copy of `op`. Given the arithmetic and
/// the views behind an address, the compiler can see how that is aligned.
static bool shouldSink(Operation *op) {
  if (!op || op->getNumRegions() != 0 || !isPure(op))
    return false;
  if (auto global = dyn_cast<memref::GetGlobalOp>(op))
    return isOnChip(global.getType());
  if (matchPattern(op, m_Constant()))
    return true;
  if (isa<memref::CastOp, memref::CollapseShapeOp, memref::ExpandShapeOp,
          memref::ReinterpretCastOp, memref::SubViewOp, memref::TransposeOp,
          memref::ViewOp>(op))
    return isa<MemRefType>(op->getOperand(0).getType());
  auto isInteger = [](Type type) { return type.isIntOrIndex(); };
  return op->getNumOperands() > 0 &&
         llvm::all_of(op->getOperandTypes(), isInteger) &&
         llvm::all_of(op->getResultTypes(), isInteger);
}

namespace {
/// What the body of a launch takes from outside.
struct Captures {
  explicit Captures(gpu::LaunchOp launch) {
    visitUsedValuesDefinedAbove(launch.getBody(), launch.getBody(),
                                [&](OpOperand *use) { add(use->get()); });
  }

  void add(Value value) {
    Operation *op = value.getDefiningOp();
    if (!shouldSink(op)) {
      passed.insert(value);
    } else if (!sunk.contains(op)) {
      for (Value operand : op->getOperands())
        add(operand);
      sunk.insert(op);
    }
  }

  /// Each comes after the ops that it uses.
  SetVector<Operation *> sunk;
  SetVector<Value> passed;
};
} // namespace

//===----------------------------------------------------------------------===//
// Analysis
//===----------------------------------------------------------------------===//

static llvm::Error checkPassable(Value value) {
  Type type = value.getType();
  if (isa<TensorType>(type))
    return refuse(value.getLoc(), "the launch uses a tensor",
                  "bufferize first, with transform.rota.bufferize");
  if (isOnChip(type))
    return refuse(value.getLoc(),
                  "the launch uses shared or private memory that comes from "
                  "outside it",
                  "allocate that inside the launch");
  if (isa<BaseMemRefType>(type) &&
      !(isa<MemRefType>(type) && cast<MemRefType>(type).isStrided()))
    return refuse(value.getLoc(), "the launch uses a buffer that has no rank, "
                                  "or a layout without strides");
  return llvm::Error::success();
}

/// Whether `op` names a global that the host's code shares, and so passes.
static bool isPassedGlobal(Operation *op) {
  auto global = dyn_cast<memref::GetGlobalOp>(op);
  return global && !isOnChip(global.getType());
}

/// Adds the symbols that `root` and the ops in it use, directly or not.
static llvm::Error collectSymbols(Operation *root, SymbolTable &host,
                                  SetVector<Operation *> &symbols) {
  auto uses = SymbolTable::getSymbolUses(root);
  if (!uses)
    return refuse(root->getLoc(), "the symbols that it uses are not known");
  for (const SymbolTable::SymbolUse &use : *uses) {
    bool isInLaunch = isa<gpu::LaunchOp>(root);
    if (isInLaunch && (use.getUser() == root || isPassedGlobal(use.getUser())))
      continue;
    Operation *symbol = host.lookup(use.getSymbolRef().getRootReference());
    auto global = dyn_cast_if_present<memref::GlobalOp>(symbol);
    if (global && !global.getConstant() && !isOnChip(global.getType()))
      return refuse(use.getUser()->getLoc(),
                    "a function that the launch calls uses a writable global",
                    "inline the function, or pass it the buffer");
    if (symbol && symbols.insert(symbol))
      if (llvm::Error error = collectSymbols(symbol, host, symbols))
        return error;
  }
  return llvm::Error::success();
}

static llvm::Error planOne(gpu::LaunchOp launch, const Target &target,
                           SymbolTable &host, OutlinePlan &plan) {
  if (launch->getParentOfType<gpu::LaunchOp>() ||
      launch->getParentOfType<gpu::GPUModuleOp>())
    return refuse(launch.getLoc(), "the launch is inside a kernel");
  if (launch->getParentOfType<ModuleOp>() != host.getOp())
    return refuse(launch.getLoc(), "the launches are in different modules");
  if (llvm::Error error = checkLimits(LaunchShape(launch), target))
    return error;

  if (llvm::Error error = checkTileMoves(launch))
    return error;
  if (holds(launch, [&](Operation *op) {
        return isa<NumMultiprocessorsOp>(op) ||
               (isa<TensorMapOp>(op) &&
                launch->isAncestor(
                    op->getOperand(0).getParentBlock()->getParentOp()));
      }))
    return refuse(launch.getLoc(),
                  "the launch counts multiprocessors, or makes a tensor map "
                  "of its own buffer; only the host can do those");
  Captures captures(launch);
  for (Value value : captures.passed)
    if (llvm::Error error = checkPassable(value))
      return error;
  for (Operation *op : captures.sunk)
    if (llvm::Error error = collectSymbols(op, host, plan.symbols))
      return error;
  plan.launches.push_back(launch);
  return collectSymbols(launch, host, plan.symbols);
}

llvm::Expected<OutlinePlan>
rota::planOutlining(ArrayRef<gpu::LaunchOp> launches) {
  llvm::Expected<Target> target = getGpuTarget(launches.front());
  if (!target)
    return target.takeError();
  SymbolTable host(launches.front()->getParentOfType<ModuleOp>());
  OutlinePlan plan;
  for (gpu::LaunchOp launch : launches)
    if (llvm::Error error = planOne(launch, *target, host, plan))
      return error;
  return plan;
}

//===----------------------------------------------------------------------===//
// Edit
//===----------------------------------------------------------------------===//

/// Leaves in the launch what the kernel computes, and outside what it is given.
static void settleCaptures(RewriterBase &rewriter, gpu::LaunchOp launch) {
  launch.walk([&](memref::GetGlobalOp global) {
    if (isPassedGlobal(global))
      rewriter.moveOpBefore(global, launch);
  });
  rewriter.setInsertionPointToStart(&launch.getBody().front());
  IRMapping copies;
  for (Operation *op : Captures(launch).sunk) {
    rewriter.clone(*op, copies);
    for (Value result : op->getResults())
      replaceAllUsesInRegionWith(result, copies.lookup(result),
                                 launch.getBody());
  }
}

/// Stock outlining would give these arguments the number of clusters.
static void readClusterSize(RewriterBase &rewriter, gpu::LaunchOp launch) {
  std::optional<gpu::KernelDim3> size = launch.getClusterSize();
  if (!size)
    return;
  rewriter.setInsertionPointToStart(&launch.getBody().front());
  for (auto [argument, axis] : {std::pair(size->x, gpu::Dimension::x),
                                std::pair(size->y, gpu::Dimension::y),
                                std::pair(size->z, gpu::Dimension::z)})
    rewriter.replaceAllUsesWith(argument, gpu::ClusterDimBlocksOp::create(
                                              rewriter, launch.getLoc(), axis));
}

/// Null unless all of `sizes` are positive constants.
static DenseI32ArrayAttr getKnownSizes(ArrayRef<Value> sizes) {
  SmallVector<int32_t> known;
  for (Value size : sizes)
    known.push_back(getConstantIntValue(size).value_or(0));
  if (known.empty() || *llvm::min_element(known) < 1)
    return nullptr;
  return DenseI32ArrayAttr::get(sizes.front().getContext(), known);
}

static std::string getKernelName(gpu::LaunchOp launch) {
  std::string name = launch.getFunction().value_or("").str();
  if (name.empty()) {
    auto function = launch->getParentOfType<FunctionOpInterface>();
    StringRef stem = function ? function.getName() : "";
    stem.consume_front(abi::kPayloadPrefix);
    name = (stem + "_kernel").str();
  }
  std::ranges::replace_if(name, [](char c) { return !llvm::isAlnum(c); }, '_');
  return llvm::isDigit(name.front()) ? "_" + name : name;
}

static gpu::GPUFuncOp createKernel(RewriterBase &rewriter, gpu::LaunchOp launch,
                                   SmallVectorImpl<Value> &operands) {
  lowerTileMoves(rewriter, launch);
  // The maps come first. Their buffers stay operands, and so stay alive.
  SetVector<Value> mapped;
  launch.walk([&](TensorMapOp map) {
    rewriter.moveOpBefore(map, launch);
    operands.push_back(map);
    mapped.insert(map.getSource());
  });
  llvm::append_range(operands, mapped);
  settleCaptures(rewriter, launch);
  readClusterSize(rewriter, launch);
  gpu::GPUFuncOp kernel =
      outlineKernelFunc(launch, getKernelName(launch), operands);
  for (auto [index, operand] : llvm::enumerate(operands))
    if (operand.getDefiningOp<TensorMapOp>()) {
      kernel.setArgAttr(
          index, LLVM::LLVMDialect::getByValAttrName(),
          TypeAttr::get(TensorMapOp::getStorageType(launch.getContext())));
      kernel.setArgAttr(index, LLVM::LLVMDialect::getAlignAttrName(),
                        rewriter.getI64IntegerAttr(TensorMapOp::kAlignment));
    }
  StringRef registers = NVVM::NVVMDialect::getMaxnregAttrName();
  if (Attribute limit = launch->getAttr(registers))
    kernel->setAttr(registers, limit);
  LaunchShape shape(launch);
  kernel.setKnownGridSizeAttr(getKnownSizes(shape.grid));
  kernel.setKnownBlockSizeAttr(getKnownSizes(shape.block));
  kernel.setKnownClusterSizeAttr(getKnownSizes(shape.cluster));
  // It starts by reading every index and size, whether or not it needs them.
  for (Operation &op : llvm::make_early_inc_range(kernel.front()))
    if (isOpTriviallyDead(&op))
      op.erase();
  return kernel;
}

OutlinedKernels rota::outlineLaunches(RewriterBase &rewriter,
                                      const OutlinePlan &plan) {
  auto host = plan.launches.front()->getParentOfType<ModuleOp>();
  rewriter.modifyOpInPlace(host, [&] {
    host->setAttr(gpu::GPUDialect::getContainerModuleAttrName(),
                  rewriter.getUnitAttr());
  });
  OutlinedKernels outlined;
  rewriter.clearInsertionPoint();
  outlined.module = gpu::GPUModuleOp::create(
      rewriter, plan.launches.front()->getLoc(), "kernels");
  SymbolTable(host).insert(outlined.module);

  // These go first, so that it is a kernel that yields a name.
  SymbolTable symbols(outlined.module);
  for (Operation *symbol : plan.symbols)
    symbols.insert(symbol->clone());

  PointerFacts facts(host);
  for (gpu::LaunchOp launch : plan.launches) {
    SmallVector<Value> operands;
    gpu::GPUFuncOp kernel = createKernel(rewriter, launch, operands);
    symbols.insert(kernel);

    rewriter.setInsertionPoint(launch);
    Value token = launch.getAsyncToken();
    auto call = rewriter.replaceOpWithNewOp<gpu::LaunchFuncOp>(
        launch, kernel, launch.getGridSizeOperandValues(),
        launch.getBlockSizeOperandValues(), launch.getDynamicSharedMemorySize(),
        operands, token ? token.getType() : nullptr,
        launch.getAsyncDependencies(), launch.getClusterSizeOperandValues());
    facts.record(kernel, call);
    outlined.functions.push_back(kernel);
    outlined.calls.push_back(call);
  }
  return outlined;
}
