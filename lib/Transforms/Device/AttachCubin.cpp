//===- AttachCubin.cpp - From a module of kernels to a binary -------------===//

#include "rota/Transforms/Device/AttachCubin.h"

#include "LaunchLimits.h"
#include "LowerDeviceCode.h"
#include "PointerFacts.h"
#include "rota/Target/Cubin.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "llvm/Support/Regex.h"

using namespace rota;

/// The launches of a module's kernels, by the kernels' names.
using Launches = DenseMap<StringAttr, SmallVector<gpu::LaunchFuncOp>>;

static Launches findLaunches(gpu::GPUModuleOp module) {
  Launches launches;
  module->getParentOp()->walk([&](gpu::LaunchFuncOp launch) {
    if (launch.getKernelModuleName() == module.getName())
      launches[launch.getKernelName()].push_back(launch);
  });
  return launches;
}

/// A kernel that was compiled for one size of its launch is wrong for another.
static llvm::Error checkKnownSizes(gpu::GPUFuncOp kernel,
                                   const LaunchShape &shape) {
  auto check = [&](DenseI32ArrayAttr known, ArrayRef<Value> sizes,
                   StringRef noun) -> llvm::Error {
    if (!known)
      return llvm::Error::success();
    for (auto [promised, size] : llvm::zip(known.asArrayRef(), sizes))
      if (getConstantIntValue(size).value_or(promised) != promised)
        return refuse(shape.loc, "the launch's " + noun +
                                     " is not the kernel's known_" + noun +
                                     "_size");
    return llvm::Error::success();
  };
  if (llvm::Error error =
          check(kernel.getKnownGridSizeAttr(), shape.grid, "grid"))
    return error;
  if (llvm::Error error =
          check(kernel.getKnownBlockSizeAttr(), shape.block, "block"))
    return error;
  return check(kernel.getKnownClusterSizeAttr(), shape.cluster, "cluster");
}

/// Checks the launches of `copy`, and tells its kernels about their buffers.
static llvm::Error describeKernels(gpu::GPUModuleOp copy, ModuleOp host,
                                   const Launches &launches,
                                   const Target &target) {
  PointerFacts facts(host);
  for (auto kernel : copy.getOps<gpu::GPUFuncOp>()) {
    SmallVector<gpu::LaunchFuncOp> calls =
        launches.lookup(kernel.getNameAttr());
    for (gpu::LaunchFuncOp call : calls) {
      if (llvm::Error error = checkLimits(LaunchShape(call), target))
        return error;
      if (llvm::Error error = checkKnownSizes(kernel, LaunchShape(call)))
        return error;
    }
    facts.record(kernel, calls);
  }
  return llvm::Error::success();
}

/// LLVM would end the process on meeting an instruction that the chip lacks.
static llvm::Error checkInstructions(gpu::GPUModuleOp lowered, StringRef chip) {
  // Not all ops state what they need.
  static const llvm::Regex kSinceHopper(
      "^nvvm.*(cluster|bulk|elect|fence.proxy|fence.mbarrier|griddepcontrol|"
      "mapa|stmatrix|tensormap|try_wait|_tx)");
  static const llvm::Regex kHopperOnly("^nvvm.wgmma");
  auto version = NVVM::NVVMCheckSMVersion::getTargetSMVersionFromStr(chip);
  Operation *culprit = nullptr;
  lowered.walk([&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    auto stated = dyn_cast<NVVM::RequiresSMInterface>(op);
    if (!culprit && name.starts_with("nvvm.") &&
        ((stated &&
          !stated.getRequiredMinSMVersion().isCompatibleWith(version)) ||
         (chip.starts_with("sm_8") && kSinceHopper.match(name)) ||
         (chip != "sm_90a" && kHopperOnly.match(name))))
      culprit = op;
  });
  if (!culprit)
    return llvm::Error::success();
  return refuse(culprit->getLoc(),
                chip + " has no '" + culprit->getName().getStringRef() + "'");
}

static llvm::Error addResources(CubinPlan &plan, const KernelResources &used,
                                ArrayRef<gpu::LaunchFuncOp> launches,
                                const Target &target) {
  plan.registers = std::max(plan.registers, used.registers);
  plan.spillBytes = std::max(plan.spillBytes, used.spillBytes);
  plan.sharedBytes = std::max(plan.sharedBytes, used.staticSharedBytes);
  for (gpu::LaunchFuncOp launch : launches) {
    LaunchShape shape(launch);
    if (llvm::Error error = checkLimits(shape, target, used.staticSharedBytes))
      return error;
    plan.sharedBytes = std::max(
        plan.sharedBytes, used.staticSharedBytes + shape.getKnownSharedBytes());
  }
  return llvm::Error::success();
}

static gpu::KernelMetadataAttr describe(LLVM::LLVMFuncOp kernel,
                                        const KernelResources &used) {
  Builder builder(kernel);
  NamedAttrList figures;
  figures.set("registers", builder.getI64IntegerAttr(used.registers));
  figures.set("spill_bytes", builder.getI64IntegerAttr(used.spillBytes));
  figures.set("static_shared_bytes",
              builder.getI64IntegerAttr(used.staticSharedBytes));
  return gpu::KernelMetadataAttr::get(
      kernel.getNameAttr(), kernel.getFunctionType(), /*argAttrs=*/nullptr,
      figures.getDictionary(kernel.getContext()));
}

static llvm::Error addChip(CubinPlan &plan, gpu::GPUModuleOp lowered,
                           StringRef chip, const Launches &launches,
                           const Target &target) {
  if (llvm::Error error = checkInstructions(lowered, chip))
    return error;
  llvm::Expected<Cubin> cubin = buildCubin(lowered, chip);
  if (!cubin)
    return refuse(lowered.getLoc(), toString(cubin.takeError()));
  for (const std::string &warning : cubin->warnings)
    plan.warnings.push_back((chip + ": " + warning).str());

  SmallVector<gpu::KernelMetadataAttr> kernels;
  for (auto function : lowered.getOps<LLVM::LLVMFuncOp>()) {
    auto used = cubin->kernels.find(function.getName());
    if (used == cubin->kernels.end())
      continue;
    if (llvm::Error error =
            addResources(plan, used->second,
                         launches.lookup(function.getNameAttr()), target))
      return error;
    kernels.push_back(describe(function, used->second));
  }

  MLIRContext *context = lowered.getContext();
  auto machine = NVVM::NVVMTargetAttr::get(
      context, /*optLevel=*/3, "nvptx64-nvidia-cuda", chip,
      "+ptx" + std::to_string(cubin->ptxVersion));
  plan.objects.push_back(gpu::ObjectAttr::get(
      machine, gpu::CompilationTarget::Binary,
      StringAttr::get(context, cubin->bytes), /*properties=*/nullptr,
      gpu::KernelTableAttr::get(context, kernels)));
  plan.objects.push_back(
      gpu::ObjectAttr::get(machine, gpu::CompilationTarget::Assembly,
                           StringAttr::get(context, cubin->ptx)));
  return llvm::Error::success();
}

llvm::Expected<CubinPlan> rota::planCubin(gpu::GPUModuleOp module) {
  llvm::Expected<Target> target = getGpuTarget(module);
  if (!target)
    return target.takeError();
  Launches launches = findLaunches(module);

  OwningOpRef<ModuleOp> scratch = ModuleOp::create(module.getLoc());
  gpu::GPUModuleOp copy = module.clone();
  scratch->push_back(copy);
  // The inliner would remove a private module that nothing here launches.
  copy.setPublic();
  copy.removeTargetsAttr();
  if (llvm::Error error = describeKernels(
          copy, module->getParentOfType<ModuleOp>(), launches, *target))
    return error;
  if (llvm::Error error = lowerDeviceCode(copy))
    return error;

  CubinPlan plan;
  plan.module = module;
  for (StringRef chip : target->chips)
    if (llvm::Error error = addChip(plan, copy, chip, launches, *target))
      return error;
  return plan;
}

gpu::BinaryOp rota::attachCubin(RewriterBase &rewriter, const CubinPlan &plan) {
  gpu::GPUModuleOp module = plan.module;
  rewriter.setInsertionPoint(module);
  auto binary =
      gpu::BinaryOp::create(rewriter, module.getLoc(), module.getName(),
                            /*offloadingHandler=*/nullptr, plan.objects);
  rewriter.eraseOp(module);
  return binary;
}
