//===- Schedule.cpp - A linked script that is ready to run ----------------===//

#include "rota/Interpreter/Schedule.h"

#include "Guards/StockGuard.h"
#include "KnobResolver.h"
#include "StepBlame.h"

#include "mlir/IR/Verifier.h"
#include "llvm/Support/Process.h"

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

LogicalResult Schedule::apply(ModuleOp payload,
                              ArrayRef<StepInterceptor *> interceptors) const {
  StepBlame blame(payload.getContext());
  StepVerifier verifier;
  StockGuard guard;
  KnobResolver resolver(knobs, selections);

  SmallVector<StepInterceptor *> chain = {&blame};
  if (llvm::sys::Process::GetEnv("ROTA_VERIFY_EACH") == "1")
    chain.push_back(&verifier);
  llvm::append_range(chain, interceptors);
  if (hasGuards)
    chain.push_back(&guard);
  chain.push_back(&resolver);

  if (failed(applyWithInterceptors(
          cast<transform::TransformOpInterface>(entryPoint), payload, chain)))
    return failure();
  if (failed(verify(payload)))
    return entryPoint->emitError("the schedule left the payload invalid; set "
                                 "ROTA_VERIFY_EACH=1 to find the step");
  return success();
}
