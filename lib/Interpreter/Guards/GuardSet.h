//===- GuardSet.h - Guards, by the op that they watch -----------*- C++ -*-===//
//
// A guard reads a stock step and its payload before the step runs, and refuses
// what stock is known to get wrong. It never refuses a right schedule: where it
// cannot tell, it lets the step through for `rota check` to judge.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_GUARDSET_H
#define ROTA_LIB_INTERPRETER_GUARDS_GUARDSET_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

namespace rota {

class GuardSet {
public:
  struct Guard {
    /// Completes the word "cannot", as "tile in parallel" does.
    StringRef request;
    /// Returns a `Refusal`, or success.
    std::function<llvm::Error(Operation *, transform::TransformState &)> check;
  };

  /// The guards of one op run in the order in which they were added.
  template <typename StepOp>
  void add(StringRef request,
           llvm::Error (*check)(StepOp, transform::TransformState &)) {
    guards[TypeID::get<StepOp>()].push_back(
        {request, [check](Operation *op, transform::TransformState &state) {
           return check(cast<StepOp>(op), state);
         }});
  }

  ArrayRef<Guard> lookup(Operation *step) const {
    auto found = guards.find(step->getName().getTypeID());
    return found == guards.end() ? ArrayRef<Guard>() : found->second;
  }

private:
  DenseMap<TypeID, SmallVector<Guard, 1>> guards;
};

void addGpuGuards(GuardSet &guards);
void addMatcherGuards(GuardSet &guards);
void addPassGuards(GuardSet &guards);

void addBufferGuards(GuardSet &guards);
void addDependenceGuards(GuardSet &guards);
void addLoopFormGuards(GuardSet &guards);
void addPaddingGuards(GuardSet &guards);
void addSpecializeGuards(GuardSet &guards);
void addVectorGuards(GuardSet &guards);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_GUARDSET_H
