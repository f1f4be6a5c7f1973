//===- Explanation.cpp - Which rule took each kernel, and why -------------===//

#include "rota/Interpreter/Explanation.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "llvm/ADT/StringExtras.h"

using namespace rota;

DiagnosedSilenceableFailure Explanation::intercept(Step step, Proceed proceed) {
  return RuleWatcher::intercept(step, [&] {
    auto include = dyn_cast<transform::IncludeOp>(step.op);
    StringRef callee =
        include ? include.getTarget().getLeafReference().getValue() : "";
    if (!rules.empty() && callee.ends_with(".rule"))
      rules.push_back(callee.str());
    return proceed();
  });
}

void Explanation::observe(const Knob &knob, Attribute value) {
  std::string setting = (knob.getName() + " = " + Knob::spell(value)).str();
  if (rules.empty())
    os << "outside the kernels: " << setting << '\n';
  else if (!llvm::is_contained(settings, setting))
    settings.push_back(setting);
}

void Explanation::observeFixed(const Knob &knob, Attribute value) {
  observe(knob, value);
}

void Explanation::beginRule(KernelOp kernel, StringRef name) {
  rules = {name.str()};
  settings.clear();
  if (std::exchange(waiting, kernel) == kernel)
    return;
  os << "kernel " << ++kernels << ": " << describeKernel(kernel) << " at "
     << describePlace(kernel.getLoc()) << '\n';
  for (Operation &op : *kernel.getBody())
    if (isa<DestinationStyleOpInterface>(op) && &op != kernel.getRoot())
      os << "  with " << op.getName().stripDialect() << " at "
         << describePlace(op.getLoc()) << '\n';
}

DiagnosedSilenceableFailure
Explanation::endRule(DiagnosedSilenceableFailure outcome) {
  std::string names = llvm::join(std::exchange(rules, {}), ", then ");
  if (outcome.isSilenceableFailure()) {
    os << "  passed over by " << names << ": "
       << StringRef(outcome.getMessage()).split('\n').first << '\n';
    return outcome;
  }
  waiting = nullptr;
  os << (outcome.succeeded() ? "  taken by " : "  failed in ") << names << '\n';
  for (StringRef setting : settings)
    os << "    " << setting << '\n';
  return outcome;
}

void Explanation::finish() {
  if (kernels == 0)
    os << "the schedule has dispatched no kernel\n";
}
