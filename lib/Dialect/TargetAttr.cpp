//===- TargetAttr.cpp - The target of a piece of IR -----------------------===//

#include "rota/Dialect/TargetAttr.h"

#include "rota/Dialect/RotaDialect.h"
#include "rota/Support/Suggest.h"

using namespace rota;

static FailureOr<Target> resolve(function_ref<InFlightDiagnostic()> emitError,
                                 StringRef name, DictionaryAttr overrides) {
  llvm::Expected<Target> target = Target::lookup(name);
  if (!target)
    return emitError() << toString(target.takeError());
  if (!overrides)
    return std::move(*target);

  ArrayRef<Target::Fact> facts = Target::getFacts();
  for (NamedAttribute entry : overrides) {
    StringRef key = entry.getName();
    const auto *fact = llvm::find_if(
        facts, [&](const Target::Fact &fact) { return fact.name == key; });
    if (fact == facts.end()) {
      auto names = llvm::map_to_vector(
          facts, [](const Target::Fact &fact) { return fact.name.str(); });
      return emitError() << "a target has no fact '" << key << "'"
                         << suggestNearest(key, names);
    }
    auto value = dyn_cast<IntegerAttr>(entry.getValue());
    if (!value || !value.getValue().isStrictlyPositive())
      return emitError() << "the target's '" << key
                         << "' must be a positive integer, but is "
                         << entry.getValue();
    (*target).*fact->member = value.getValue().getSExtValue();
  }
  return std::move(*target);
}

LogicalResult TargetAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                 StringRef targetName, DictionaryAttr facts) {
  return resolve(emitError, targetName, facts);
}

FailureOr<Target> rota::getTarget(Operation *op) {
  auto emitError = [&] { return op->emitError(); };
  for (Operation *scope = op; scope; scope = scope->getParentOp())
    if (auto attr =
            scope->getAttrOfType<TargetAttr>(RotaDialect::kTargetAttrName))
      return resolve(emitError, attr.getTargetName(), attr.getFacts());
  return resolve(emitError, "host", nullptr);
}
