//===- NoAlias.cpp - Which buffers of a call are distinct -----------------===//

#include "NoAlias.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

void rota::inferNoAlias(CallInst &call) {
  SmallVector<std::pair<Argument *, const Value *>> pointers;
  for (Argument &parameter : call.getCalledFunction()->args())
    if (parameter.getType()->isPointerTy() && !parameter.use_empty())
      pointers.emplace_back(&parameter, getUnderlyingObject(call.getArgOperand(
                                            parameter.getArgNo())));

  for (auto [parameter, object] : pointers) {
    auto isDistinct = [&](auto other) {
      return other.first == parameter ||
             (other.second != object && (isIdentifiedObject(other.second) ||
                                         isa<Argument>(other.second)));
    };
    if (isIdentifiedFunctionLocal(object) && all_of(pointers, isDistinct))
      parameter->addAttr(Attribute::NoAlias);
  }
}

static bool maySynchronize(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  return instruction.isAtomic() || instruction.isVolatile() ||
         (call && !call->hasFnAttr(Attribute::NoSync) &&
          !call->onlyAccessesInaccessibleMemory());
}

void rota::dropNoAliasAcrossThreads(Function &function) {
  if (none_of(instructions(function), maySynchronize))
    return;
  for (Argument &argument : function.args())
    if (argument.hasNoAliasAttr() && !argument.onlyReadsMemory())
      argument.removeAttr(Attribute::NoAlias);
}
