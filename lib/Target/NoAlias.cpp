//===- NoAlias.cpp - Which buffers of a call are distinct -----------------===//

#include "NoAlias.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"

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
