//===- Rules.cpp - The sequences that a dispatch tries --------------------===//

#include "Rules.h"

using namespace rota;
using transform::NamedSequenceOp;

Rules rota::lookUpRules(Operation *user, ArrayAttr names) {
  return llvm::map_to_vector(
      names.getAsRange<FlatSymbolRefAttr>(), [&](FlatSymbolRefAttr name) {
        return SymbolTable::lookupNearestSymbolFrom<NamedSequenceOp>(user,
                                                                     name);
      });
}

LogicalResult rota::verifyRules(Operation *user, ArrayRef<Attribute> names,
                                RuleKind kind, SymbolTableCollection &symbols) {
  bool takesModule = kind == RuleKind::Module;
  for (Attribute name : names) {
    auto rule = symbols.lookupNearestSymbolFrom<NamedSequenceOp>(
        user, cast<FlatSymbolRefAttr>(name));
    if (!rule)
      return user->emitOpError()
             << "names " << name << ", which is no named sequence";
    if (rule.getNumArguments() != (takesModule ? 1 : 2) ||
        rule.getNumResults() != 0 ||
        !llvm::all_of(rule.getArgumentTypes(),
                      llvm::IsaPred<transform::TransformHandleTypeInterface>))
      return user->emitOpError()
             << "needs rule " << name << " to take "
             << (takesModule ? "one op handle, the module,"
                             : "two op handles, the kernel and its root,")
             << " and to return nothing";
    if (rule->isAncestor(user))
      return user->emitOpError() << "lies in its own rule " << name;
  }
  return success();
}

namespace {
struct PreferredRules : transform::TransformState::Extension {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PreferredRules)

  explicit PreferredRules(transform::TransformState &state)
      : Extension(state) {}

  Rules rules;
};
} // namespace

Rules &rota::getPreferredRules(transform::TransformState &state) {
  auto *preferred = state.getExtension<PreferredRules>();
  return (preferred ? *preferred : state.addExtension<PreferredRules>()).rules;
}
