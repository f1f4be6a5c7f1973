//===- ValueNames.cpp - SSA names that last -------------------------------===//
//
// A value's address is not enough to know it by: an alternative works on a copy
// of its scope, a rule that is given up is undone from a copy, and patterns
// often replace an op with its like. So a new value inherits the name of an
// erased one of the same kind, which means the same op, type and location.
//
//===----------------------------------------------------------------------===//

#include "ValueNames.h"

#include "mlir/IR/SymbolTable.h"

using namespace rota;

static size_t getKind(Value value, Operation *owner, Attribute function) {
  auto result = dyn_cast<OpResult>(value);
  // `%c0` must not come to mean another number.
  size_t constant = 0;
  if (owner->hasTrait<OpTrait::ConstantLike>())
    constant = owner->hashProperties();
  return llvm::hash_combine(
      function, owner->getName(), owner->getLoc(), value.getType(), constant,
      result ? result.getResultNumber()
             : ~cast<BlockArgument>(value).getArgNumber());
}

static void forEachValue(Operation *root,
                         function_ref<void(Value, Operation *owner)> visit) {
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    for (Value result : op->getResults())
      visit(result, op);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (Value argument : block.getArguments())
          visit(argument, op);
  });
}

void ValueNames::update(ModuleOp payload) {
  ++numUpdates;
  std::vector<Id> current;
  std::vector<std::pair<size_t, Name>> newcomers;
  for (Operation &op : payload) {
    Attribute function = op.getAttr(SymbolTable::getSymbolAttrName());
    forEachValue(&op, [&](Value value, Operation *owner) {
      size_t kind = getKind(value, owner, function);
      Id id = getId(value);
      if (id != 0 && names[id].kind == kind)
        names[id].lastUpdate = numUpdates;
      else
        newcomers.push_back({current.size(), {kind, function, value, 0, ""}});
      current.push_back(id);
    });
  }

  releaseNamesOfErasedValues();
  for (const auto &[position, wanted] : newcomers)
    current[position] = acquire(wanted);
  borne = std::move(current);
}

void ValueNames::releaseNamesOfErasedValues() {
  // In reverse, so that a copy acquires its original's names in order.
  for (Id id : llvm::reverse(borne)) {
    if (names[id].lastUpdate == numUpdates)
      continue;
    ids.erase(names[id].bearer);
    releasedByKind[names[id].kind].push_back(id);
  }
}

ValueNames::Id ValueNames::acquire(const Name &wanted) {
  Id id = names.size();
  auto released = releasedByKind.find(wanted.kind);
  if (released == releasedByKind.end() || released->second.empty())
    names.push_back(wanted);
  else
    id = released->second.pop_back_val();
  names[id].bearer = wanted.bearer;
  return ids[wanted.bearer] = id;
}

/// What a number is appended to: `%` for `%7`, `%arg` for `%arg2`, and `%c4_`
/// for `%c4` and `%c4_1`.
static std::string getStem(StringRef printed) {
  StringRef stem = printed.rtrim("0123456789");
  if (stem == "%" || stem == "%arg" || stem.ends_with('_'))
    return stem.str();
  return printed.str() + '_';
}

std::string ValueNames::spell(Value value, StringRef printed) {
  Id id = getId(value);
  if (id == 0)
    return printed.str();
  Name &name = names[id];
  if (name.spelling.empty()) {
    Spellings &spellings = spellingsByFunction[name.function];
    std::string stem = getStem(printed), candidate = printed.str();
    while (spellings.taken.contains(candidate))
      candidate = stem + std::to_string(spellings.nextSuffix[stem]++);
    name.spelling = spellings.taken.insert(candidate).first->getKey();
  }
  return name.spelling.str();
}
