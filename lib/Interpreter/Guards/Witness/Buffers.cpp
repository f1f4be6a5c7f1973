//===- Buffers.cpp - Where a value comes from -----------------------------===//

#include "Buffers.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace rota;

bool rota::isCallersChoice(Value value) {
  Block *block = value.getParentBlock();
  auto function = dyn_cast<func::FuncOp>(block->getParentOp());
  return isa<BlockArgument>(value) && function && function.isPublic() &&
         block->isEntryBlock();
}

Value rota::getUnderlyingBuffer(Value view) {
  while (auto op = view.getDefiningOp<ViewLikeOpInterface>())
    view = op.getViewSource();
  return view;
}

/// The ops that may write `buffer`, through any memref that is made from it.
static SmallVector<Operation *> findWriters(Value buffer) {
  SmallVector<Operation *> writers;
  SetVector<Value> aliases;
  aliases.insert(buffer);
  for (size_t next = 0; next != aliases.size(); ++next) {
    Value alias = aliases[next];
    for (Operation *user : alias.getUsers()) {
      // A branch or a loop passes the memref on to places that are not
      // followed.
      bool escapes = user->hasTrait<OpTrait::IsTerminator>() ||
                     !isa<MemoryEffectOpInterface>(user);
      if (escapes || hasEffect<MemoryEffects::Write>(user, alias))
        writers.push_back(user);
      for (Value result : user->getResults())
        if (isa<BaseMemRefType>(result.getType()))
          aliases.insert(result);
    }
  }
  return writers;
}

/// Whether an execution of `late` may follow one of `early`.
static bool mayFollow(Operation *late, Operation *early) {
  for (Operation *outer = early; outer->getBlock();
       outer = outer->getParentOp())
    if (Operation *sibling = outer->getBlock()->findAncestorOpInBlock(*late))
      return outer->isBeforeInBlock(sibling) ||
             !outer->getParentRegion()->hasOneBlock() ||
             outer->getParentOfType<LoopLikeOpInterface>();
  return true;
}

bool rota::mayBeWrittenBefore(Value buffer, Operation *op) {
  return llvm::any_of(findWriters(buffer), [&](Operation *writer) {
    return writer != op && mayFollow(op, writer);
  });
}

bool rota::mayBeWrittenAfter(Value buffer, Operation *op) {
  return llvm::any_of(findWriters(buffer),
                      [&](Operation *writer) { return mayFollow(writer, op); });
}
