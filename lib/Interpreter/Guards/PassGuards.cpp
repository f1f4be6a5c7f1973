//===- PassGuards.cpp - Guards of stock passes ----------------------------===//

#include "GuardSet.h"
#include "Loops/DependenceGuards.h"
#include "rota/Target/Chips.h"

#include "mlir/Dialect/Affine/Analysis/LoopAnalysis.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace rota;

namespace {
/// A pass, as a step is about to run it on one op.
struct PassRun {
  /// The entries of an option, as text. One that is not given has none.
  SmallVector<std::string> getList(StringRef name);
  std::string getText(StringRef name, StringRef otherwise = "") {
    SmallVector<std::string> entries = getList(name);
    return entries.empty() ? otherwise.str() : llvm::join(entries, ",");
  }
  bool isSet(StringRef name) {
    return llvm::is_contained({"true", "1", "unit"}, getText(name));
  }

  /// The first op of `target` that passes `test`.
  template <typename OpType>
  OpType find(function_ref<bool(OpType)> test) {
    OpType found;
    target->walk([&](OpType op) {
      found = test(op) ? op : nullptr;
      return found ? WalkResult::interrupt() : WalkResult::advance();
    });
    return found;
  }

  transform::ApplyRegisteredPassOp step;
  transform::TransformState &state;
  Operation *target;
};
} // namespace

SmallVector<std::string> PassRun::getList(StringRef name) {
  SmallVector<std::string> entries;
  SmallVector<Attribute> pending = {step.getOptions().get(name)};
  while (!pending.empty()) {
    Attribute value = pending.pop_back_val();
    if (!value)
      continue;
    if (auto param = dyn_cast<transform::ParamOperandAttr>(value)) {
      Value operand = step.getDynamicOptions()[param.getIndex().getInt()];
      llvm::append_range(pending, llvm::reverse(state.getParams(operand)));
    } else if (auto list = dyn_cast<ArrayAttr>(value)) {
      llvm::append_range(pending, llvm::reverse(list));
    } else if (auto text = dyn_cast<StringAttr>(value)) {
      for (StringRef entry : llvm::split(text, ','))
        entries.emplace_back(entry);
    } else {
      llvm::raw_string_ostream stream(entries.emplace_back());
      value.print(stream, /*elideType=*/true);
    }
  }
  return entries;
}

static llvm::Error checkForallToFor(PassRun &pass) {
  auto loop = pass.find<scf::ForallOp>(
      [](scf::ForallOp op) { return op.getNumResults() != 0; });
  if (!loop)
    return llvm::Error::success();
  return refuse(loop.getLoc(),
                "it converts only loops on buffers, and this scf.forall "
                "returns tensors",
                "bufferize first");
}

/// To copy the operands of a call, stock asks an analysis that it has skipped.
static llvm::Error checkBufferize(PassRun &pass) {
  bool skipsAll = pass.isSet("copy-before-write");
  SmallVector<std::string> skipped = pass.getList("no-analysis-func-filter");
  if (!pass.isSet("bufferize-function-boundaries") ||
      (!skipsAll && skipped.empty()))
    return llvm::Error::success();
  auto call = pass.find<func::CallOp>([&](func::CallOp op) {
    auto caller = op->getParentOfType<func::FuncOp>();
    return llvm::any_of(op.getOperandTypes(), llvm::IsaPred<TensorType>) &&
           (skipsAll ||
            (caller && llvm::is_contained(skipped, caller.getName())));
  });
  if (!call)
    return llvm::Error::success();
  return refuse(call.getLoc(),
                "it crashes on a call with tensors in a function that it does "
                "not analyze",
                "leave out copy-before-write and no-analysis-func-filter, or "
                "inline the call first");
}

/// LLVM ends the process if `features` name a PTX that is older than the chip.
static llvm::Error checkPtxVersion(Location place, StringRef chipName,
                                   StringRef features) {
  int64_t version = 0;
  for (StringRef feature : llvm::split(features, ','))
    if (int64_t number = 0;
        feature.consume_front("+ptx") && llvm::to_integer(feature, number))
      version = std::max(version, number);
  for (const Chip &chip : getChips())
    if (chip.name == chipName && version != 0 && version < chip.leastPtx)
      return refuse(place,
                    "the chip " + chipName + " is newer than PTX " +
                        Twine(version / 10) + "." + Twine(version % 10),
                    "set the features to \"+ptx" + Twine(chip.leastPtx) +
                        "\" or later");
  return llvm::Error::success();
}

/// The formats below these stop before LLVM's back end.
static bool generatesPtx(StringRef format) {
  return format != "llvm" && format != "offloading";
}

static llvm::Error checkNvvmPipeline(PassRun &pass) {
  Operation *kernel =
      pass.find<Operation *>(llvm::IsaPred<gpu::LaunchOp, gpu::GPUModuleOp>);
  if (!kernel || !generatesPtx(pass.getText("cubin-format")))
    return llvm::Error::success();
  return checkPtxVersion(kernel->getLoc(), pass.getText("cubin-chip"),
                         pass.getText("cubin-features", "+ptx60"));
}

static llvm::Error checkModuleToBinary(PassRun &pass) {
  SmallVector<gpu::GPUModuleOp> modules;
  if (generatesPtx(pass.getText("format")))
    pass.target->walk([&](gpu::GPUModuleOp op) { modules.push_back(op); });
  for (gpu::GPUModuleOp module : modules)
    for (Attribute target :
         module.getTargets().value_or(Builder(module).getArrayAttr({})))
      if (auto nvvm = dyn_cast<NVVM::NVVMTargetAttr>(target))
        if (llvm::Error refusal = checkPtxVersion(
                module.getLoc(), nvvm.getChip(), nvvm.getFeatures()))
          return refusal;
  return llvm::Error::success();
}

static llvm::Error checkFactors(PassRun &pass, StringRef option) {
  for (const std::string &entry : pass.getList(option))
    if (int64_t factor = 0; llvm::to_integer(entry, factor) && factor < 1)
      return refuse(pass.step.getLoc(),
                    "its option " + option + " must be positive, but holds " +
                        entry,
                    "use 1 or more");
  return llvm::Error::success();
}

static bool hasFixedInnerBounds(affine::AffineForOp outer) {
  auto isFixed = [&](Value bound) {
    return outer.isDefinedOutsideOfLoop(bound);
  };
  return !outer.getBody()
              ->walk([&](affine::AffineForOp inner) {
                return llvm::all_of(inner.getControlOperands(), isFixed)
                           ? WalkResult::advance()
                           : WalkResult::interrupt();
              })
              .wasInterrupted();
}

/// The pass takes only a loop that opens its function, and skips one that it
/// cannot jam.
static llvm::Error checkUnrollJam(PassRun &pass) {
  if (llvm::Error refusal = checkFactors(pass, "unroll-jam-factor"))
    return refusal;
  auto function = dyn_cast<FunctionOpInterface>(pass.target);
  unsigned factor = 0;
  if (!function || function.isExternal() ||
      !llvm::to_integer(pass.getText("unroll-jam-factor", "4"), factor))
    return llvm::Error::success();
  auto loop = dyn_cast<affine::AffineForOp>(function.front().front());
  if (!loop || affine::getConstantTripCount(loop) < factor ||
      !hasFixedInnerBounds(loop))
    return llvm::Error::success();
  return checkJammedLoop(loop, factor);
}

static llvm::Error checkPass(transform::ApplyRegisteredPassOp step,
                             transform::TransformState &state) {
  using Check = llvm::Error (*)(PassRun &);
  Check check = llvm::StringSwitch<Check>(step.getPassName())
                    .Case("scf-forall-to-for", checkForallToFor)
                    .Case("one-shot-bufferize", checkBufferize)
                    .Case("gpu-lower-to-nvvm-pipeline", checkNvvmPipeline)
                    .Case("gpu-module-to-binary", checkModuleToBinary)
                    .Case("affine-loop-unroll-jam", checkUnrollJam)
                    .Case("linalg-block-pack-matmul",
                          [](PassRun &pass) {
                            return checkFactors(pass, "block-factors");
                          })
                    .Default(nullptr);
  if (!check)
    return llvm::Error::success();
  for (Operation *target : state.getPayloadOps(step.getTarget())) {
    PassRun pass{step, state, target};
    if (llvm::Error refusal = check(pass))
      return refusal;
  }
  return llvm::Error::success();
}

void rota::addPassGuards(GuardSet &guards) {
  guards.add("run the pass", checkPass);
}
