//===- ScheduleRun.cpp - A schedule while it runs -------------------------===//

#include "rota/Interpreter/ScheduleRun.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "llvm/ADT/ScopeExit.h"

using namespace rota;

void ScheduleRun::beginStep(Operation *op,
                            const transform::TransformState &state) {
  // The first step of an alternative may consume the handle to the drafts.
  if (isa_and_present<transform::AlternativesOp>(op->getParentOp()) &&
      !op->getPrevNode())
    alternatives.back().drafts =
        llvm::to_vector(state.getPayloadOps(op->getBlock()->getArgument(0)));
  runningSteps.push_back(op);
}

DiagnosedSilenceableFailure
ScheduleRun::applyStep(Operation *op, const transform::TransformState &state,
                       function_ref<DiagnosedSilenceableFailure()> apply) {
  auto choice = dyn_cast<transform::AlternativesOp>(op);
  if (!choice)
    return apply();

  Drafts &scope = alternatives.emplace_back();
  if (choice.getScope())
    llvm::append_range(scope.originals, state.getPayloadOps(choice.getScope()));
  else
    scope.originals.push_back(payload);
  llvm::scope_exit leave([&] { alternatives.pop_back(); });
  return apply();
}

OwningOpRef<ModuleOp> ScheduleRun::copyPayload(IRMapping &mapping) const {
  OwningOpRef<ModuleOp> copy = cast<ModuleOp>(payload->clone(mapping));
  for (const Drafts &scope : alternatives) {
    for (auto [original, draft] : llvm::zip(scope.originals, scope.drafts)) {
      // Only the inside of a scope can change, as it is isolated from above.
      Operation *place = mapping.lookup(original);
      place->setAttrs(draft->getAttrDictionary());
      for (auto [from, to] :
           llvm::zip_equal(draft->getRegions(), place->getRegions())) {
        Region replacement;
        from.cloneInto(&replacement, mapping);
        to.takeBody(replacement);
      }
      mapping.map(draft, place);
    }
  }
  return copy;
}

OwningOpRef<ModuleOp> ScheduleRun::copyPayload() const {
  IRMapping mapping;
  return copyPayload(mapping);
}

static void swapContents(ArrayRef<Operation *> originals,
                         ArrayRef<Operation *> drafts) {
  for (auto [original, draft] : llvm::zip(originals, drafts)) {
    DictionaryAttr attributes = original->getAttrDictionary();
    original->setAttrs(draft->getAttrDictionary());
    draft->setAttrs(attributes);
    for (auto [first, second] :
         llvm::zip_equal(original->getRegions(), draft->getRegions())) {
      Region spare;
      spare.takeBody(first);
      first.takeBody(second);
      second.takeBody(spare);
    }
  }
}

void ScheduleRun::inspectPayload(function_ref<void(ModuleOp)> inspect) const {
  // The innermost goes first, as its scope may be a draft itself.
  for (const Drafts &scope : llvm::reverse(alternatives))
    swapContents(scope.originals, scope.drafts);
  inspect(payload);
  for (const Drafts &scope : alternatives)
    swapContents(scope.originals, scope.drafts);
}

Operation *ScheduleRun::getOriginal(Operation *op) const {
  for (const Drafts &scope : llvm::reverse(alternatives))
    for (auto [original, draft] : llvm::zip(scope.originals, scope.drafts))
      if (op == draft)
        op = original;
  return op;
}

DiagnosedSilenceableFailure ScheduleRun::stop() {
  stoppedPayload = copyPayload();
  // Nothing else gets past `failures(suppress)`.
  return DiagnosedSilenceableFailure::definiteFailure();
}

void ScheduleRun::restoreStoppedPayload() {
  payload.getBodyRegion().takeBody(stoppedPayload->getBodyRegion());
  payload->setAttrs(stoppedPayload.get()->getAttrDictionary());
}
