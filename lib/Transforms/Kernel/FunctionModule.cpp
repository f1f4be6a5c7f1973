//===- FunctionModule.cpp - A function on its own -------------------------===//

#include "rota/Transforms/Kernel/FunctionModule.h"

#include "llvm/ADT/SetVector.h"

using namespace rota;

SmallVector<func::FuncOp> rota::getPublicFunctions(ModuleOp module) {
  return llvm::filter_to_vector(
      module.getOps<func::FuncOp>(), [](func::FuncOp function) {
        return function.isPublic() && !function.isExternal();
      });
}

OwningOpRef<ModuleOp> rota::copyIntoOwnModule(func::FuncOp function,
                                              const SymbolTable &symbols) {
  SetVector<Operation *> needed;
  needed.insert(function);
  for (size_t next = 0; next < needed.size(); ++next)
    if (auto uses = SymbolTable::getSymbolUses(needed[next]))
      for (const SymbolTable::SymbolUse &use : *uses)
        if (Operation *used =
                symbols.lookup(use.getSymbolRef().getRootReference()))
          needed.insert(used);

  OwningOpRef<ModuleOp> module = ModuleOp::create(symbols.getOp()->getLoc());
  module.get()->setDiscardableAttrs(
      symbols.getOp()->getDiscardableAttrDictionary());
  for (Operation *symbol : needed) {
    Operation *copy = symbol->clone();
    if (symbol != function && isa<FunctionOpInterface>(symbol))
      SymbolTable::setSymbolVisibility(copy, SymbolTable::Visibility::Private);
    module->push_back(copy);
  }
  return module;
}
