//===- ValueNames.h - SSA names that last -----------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRACE_VALUENAMES_H
#define ROTA_LIB_TRACE_VALUENAMES_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringSet.h"

#include <vector>

namespace rota {

/// Names the payload's values so that they keep their names from step to step.
/// MLIR's printer counts them, so one new op would change every line below it.
class ValueNames {
public:
  /// Stands for a name, which may not have been spelt yet.
  using Id = unsigned;

  /// Takes the names from values that are gone, and gives names to new ones.
  void update(ModuleOp payload);

  /// 0 for a value that is not in the payload.
  Id getId(Value value) const { return ids.lookup(value); }

  /// The name, with its `%`. The first call makes it from `printed`, which is
  /// what MLIR's printer calls the value.
  std::string spell(Value value, StringRef printed);

private:
  struct Name {
    /// What the values that may bear this name have in common.
    size_t kind = 0;
    /// The symbol of the function, in which the name is unique.
    Attribute function;
    Value bearer;
    unsigned lastUpdate = 0;
    StringRef spelling;
  };

  struct Spellings {
    llvm::StringSet<> taken;
    llvm::StringMap<unsigned> nextSuffix;
  };

  void releaseNamesOfErasedValues();
  Id acquire(const Name &wanted);

  std::vector<Name> names = {Name()};
  DenseMap<Value, Id> ids;
  /// The names that are borne, in the order of the payload.
  std::vector<Id> borne;
  DenseMap<size_t, SmallVector<Id>> releasedByKind;
  DenseMap<Attribute, Spellings> spellingsByFunction;
  unsigned numUpdates = 0;
};

} // namespace rota

#endif // ROTA_LIB_TRACE_VALUENAMES_H
