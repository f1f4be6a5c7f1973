//===- Schedule.cpp - A linked script that is ready to run ----------------===//

#include "rota/Interpreter/Schedule.h"

#include "Guards/StockGuard.h"
#include "KnobResolver.h"
#include "StepBlame.h"
#include "StepLimits.h"
#include "StepVerifier.h"

using namespace rota;

LogicalResult Schedule::selectKnob(StringRef name, StringRef value) {
  llvm::Expected<const Knob *> knob = findKnob(knobs, name);
  if (!knob)
    return entryPoint->emitError(toString(knob.takeError()));
  llvm::Expected<Attribute> option = (*knob)->parseOption(value);
  if (!option)
    return (*knob)->getOp()->emitError(toString(option.takeError()));
  selections[(*knob)->getOp()] = *option;
  return success();
}

LogicalResult
Schedule::runOnce(ModuleOp payload, const PayloadSize &size,
                  StepVerifier &verifier,
                  ArrayRef<StepInterceptor *> interceptors) const {
  StepBlame blame(payload.getContext());
  StockGuard guard;
  StepLimits limits(size);
  KnobResolver resolver(knobs, selections, knobSupplier);

  SmallVector<StepInterceptor *> chain = {&blame, &verifier};
  llvm::append_range(chain, interceptors);
  if (hasGuards)
    chain.push_back(&guard);
  chain.append({&limits, &resolver});

  if (failed(applyWithInterceptors(
          cast<transform::TransformOpInterface>(entryPoint), payload, chain)))
    return failure();
  verifier.endRun(payload);
  return success();
}

LogicalResult Schedule::apply(ModuleOp payload,
                              ArrayRef<StepInterceptor *> interceptors) const {
  PayloadSize size = PayloadSize::measure(payload);
  StepVerifier verifier(size);
  OwningOpRef<ModuleOp> original = payload.clone();
  if (failed(runOnce(payload, size, verifier, interceptors)))
    return failure();
  if (!verifier.hasFoundFault())
    return success();

  // The first run has given the warnings and remarks.
  ScopedDiagnosticHandler onlyErrors(payload.getContext(), [](Diagnostic &any) {
    return success(any.getSeverity() != DiagnosticSeverity::Error);
  });
  while (verifier.needsReplay()) {
    verifier.beginReplay();
    OwningOpRef<ModuleOp> copy = original->clone();
    if (failed(runOnce(*copy, size, verifier, {})))
      return failure();
  }
  return verifier.reportFault(entryPoint->getLoc(), "the schedule");
}
