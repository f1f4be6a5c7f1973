//===- Accusation.cpp - The error at a guilty step ------------------------===//

#include "Accusation.h"

#include "Replay.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "llvm/ADT/DenseSet.h"

using namespace rota;

namespace {
/// Outlives the op that it describes.
struct OpSketch {
  explicit OpSketch(Operation *op)
      : name(op->getName()), location(op->getLoc()),
        fingerprint(llvm::hash_combine(
            name, location,
            op->getParentOp() ? op->getParentOp()->getLoc() : location,
            op->getAttrDictionary(), TypeRange(op->getOperandTypes()),
            TypeRange(op->getResultTypes()))) {}

  OperationName name;
  Location location;
  /// The same for a copy of the op in a copy of its parent.
  llvm::hash_code fingerprint;
};

/// Finds the payload ops that a step acts on.
class TargetFinder : public StepInterceptor {
public:
  DiagnosedSilenceableFailure intercept(Step step, Proceed proceed) override;

  /// The ops behind the step's handles. A function or a module says little, so
  /// it gives way to the ops inside that are no longer in `after`.
  SmallVector<OpSketch> getTargets(ModuleOp after) const;

private:
  SmallVector<OpSketch> targets, scopes, contents;
};
} // namespace

DiagnosedSilenceableFailure TargetFinder::intercept(Step step,
                                                    Proceed proceed) {
  for (Value handle : step.op->getOperands()) {
    if (!isa<transform::TransformHandleTypeInterface>(handle.getType()))
      continue;
    for (Operation *op : step.state.getPayloadOps(handle)) {
      if (!op->hasTrait<OpTrait::IsIsolatedFromAbove>()) {
        targets.emplace_back(op);
        continue;
      }
      scopes.emplace_back(op);
      op->walk<WalkOrder::PreOrder>([&](Operation *nested) {
        if (!nested->hasTrait<OpTrait::ConstantLike>() &&
            !nested->hasTrait<OpTrait::IsTerminator>())
          contents.emplace_back(nested);
      });
    }
  }
  return proceed();
}

SmallVector<OpSketch> TargetFinder::getTargets(ModuleOp after) const {
  DenseSet<llvm::hash_code> kept;
  after->walk([&](Operation *op) { kept.insert(OpSketch(op).fingerprint); });
  SmallVector<OpSketch> found = targets;
  for (const OpSketch &op : contents)
    if (!kept.contains(op.fingerprint))
      found.push_back(op);
  return found.empty() ? scopes : found;
}

static void noteCallers(InFlightDiagnostic &error,
                        ArrayRef<StepHistory::Entry> steps, size_t index) {
  while (std::optional<size_t> parent = steps[index].parent) {
    Operation *caller = steps[*parent].op;
    bool isInOtherSequence = !caller->isAncestor(steps[index].op);
    if (isa<transform::IncludeOp>(caller))
      error.attachNote(caller->getLoc()) << "included from here";
    else if (isInOtherSequence)
      error.attachNote(caller->getLoc())
          << "chosen by this '" << caller->getName() << "'";
    index = *parent;
  }
}

static void noteTargets(InFlightDiagnostic &error,
                        const AppliedSchedule &applied, size_t index) {
  constexpr size_t kMaxNotes = 3;
  TargetFinder finder;
  OwningOpRef<ModuleOp> after = replay(applied, index, &finder);
  if (!after)
    return;
  DenseSet<Location> noted;
  for (const OpSketch &op : finder.getTargets(*after))
    if (noted.size() < kMaxNotes && noted.insert(op.location).second)
      error.attachNote(op.location)
          << "the step acted on this payload op, '" << op.name << "'";
}

InFlightDiagnostic rota::accuseStep(const AppliedSchedule &applied,
                                    size_t index, StringRef effect) {
  ArrayRef<StepHistory::Entry> steps = applied.history.getEntries();
  Operation *step = steps[index].op;
  InFlightDiagnostic error = emitError(step->getLoc())
                             << "'" << step->getName()
                             << "' is the first step after which " << effect;

  auto isSameOp = [&](const StepHistory::Entry &entry) {
    return entry.op == step;
  };
  if (size_t runs = llvm::count_if(steps, isSameOp); runs > 1)
    error << " (run " << llvm::count_if(steps.take_front(index + 1), isSameOp)
          << " of " << runs << ")";
  noteCallers(error, steps, index);
  noteTargets(error, applied, index);
  return error;
}
