//===- WideAccesses.cpp - One instruction for a vector --------------------===//
//
// A GPU faults on a misaligned vector, so LLVM splits an access unless it is
// marked as aligned, and always splits one that has a mask. Its own inference
// of alignment looks only six operations deep, which a tiled index exceeds.
// Scalar evolution has no such limit, and sees through loops.
//
//===----------------------------------------------------------------------===//

#include "WideAccesses.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

/// No access is wider than 2^4 bytes.
static constexpr uint32_t kMaxAlignmentLog = 4;

namespace {
class AlignmentAnalysis {
public:
  explicit AlignmentAnalysis(Function &function)
      : library(function.getParent()->getTargetTriple()), libraryInfo(library),
        assumptions(function), dominators(function), loops(dominators),
        evolution(function, libraryInfo, assumptions, dominators, loops) {}

  Align get(Value *pointer) {
    const SCEV *address = evolution.getSCEV(pointer);
    // Scalar evolution stops at a cast from shared memory to a generic pointer.
    const auto *base = dyn_cast<SCEVUnknown>(evolution.getPointerBase(address));
    if (auto *cast =
            base ? dyn_cast<AddrSpaceCastOperator>(base->getValue()) : nullptr)
      return std::min(get(cast->getPointerOperand()),
                      get(evolution.removePointerBase(address)));
    return get(address);
  }

private:
  Align get(const SCEV *address) {
    return Align(1ULL << std::min(evolution.getMinTrailingZeros(address),
                                  kMaxAlignmentLog));
  }

  TargetLibraryInfoImpl library;
  TargetLibraryInfo libraryInfo;
  AssumptionCache assumptions;
  DominatorTree dominators;
  LoopInfo loops;
  ScalarEvolution evolution;
};

/// A call of `llvm.masked.load` or `llvm.masked.store`.
struct MaskedAccess {
  static bool matches(const Instruction &instruction) {
    const auto *call = dyn_cast<IntrinsicInst>(&instruction);
    return call && (call->getIntrinsicID() == Intrinsic::masked_load ||
                    call->getIntrinsicID() == Intrinsic::masked_store);
  }

  bool isStore() const { return call->getType()->isVoidTy(); }
  Value *getPointer() const { return call->getArgOperand(isStore() ? 1 : 0); }
  Value *getMask() const { return call->getArgOperand(isStore() ? 2 : 1); }
  Value *getVector() const { return isStore() ? call->getArgOperand(0) : call; }

  CallInst *call;
  Align alignment = {};
};
} // namespace

/// Computes one lane of `vector` from scalars, as far as it is made of them.
static Value *getLane(IRBuilderBase &builder, Value *vector, unsigned lane) {
  if (!vector->getType()->isVectorTy())
    return vector;
  if (Value *scalar = findScalarElement(vector, lane))
    return scalar;
  auto *operation = dyn_cast<Instruction>(vector);
  if (!isa_and_present<ICmpInst, SelectInst, BinaryOperator>(operation) ||
      !vector->getType()->isIntOrIntVectorTy(1))
    return builder.CreateExtractElement(vector, lane);
  Instruction *scalar = operation->clone();
  scalar->mutateType(builder.getInt1Ty());
  for (Use &operand : scalar->operands())
    operand.set(getLane(builder, operand, lane));
  return builder.Insert(scalar);
}

/// On scalars, the test of a range's mask folds to one comparison.
static Value *areAllOn(IRBuilderBase &builder, Value *mask) {
  Value *all = builder.getTrue();
  for (unsigned lane :
       seq(cast<FixedVectorType>(mask->getType())->getNumElements()))
    all = builder.CreateAnd(getLane(builder, mask, lane), all);
  return all;
}

static void addUnmaskedPath(const MaskedAccess &access) {
  CallInst *call = access.call;
  IRBuilder<> builder(call);
  Instruction *whole = nullptr, *partial = nullptr;
  SplitBlockAndInsertIfThenElse(areAllOn(builder, access.getMask()),
                                call->getIterator(), &whole, &partial);
  BasicBlock *join = call->getParent();
  call->moveBefore(partial->getIterator());

  builder.SetInsertPoint(whole);
  if (access.isStore()) {
    builder.CreateAlignedStore(access.getVector(), access.getPointer(),
                               access.alignment);
    return;
  }
  Value *loaded = builder.CreateAlignedLoad(
      call->getType(), access.getPointer(), access.alignment);
  builder.SetInsertPoint(join->begin());
  PHINode *result = builder.CreatePHI(call->getType(), 2);
  call->replaceAllUsesWith(result);
  result->addIncoming(loaded, whole->getParent());
  result->addIncoming(call, partial->getParent());
}

/// Raises the alignments, and returns the masked accesses that could be wider
/// than an element.
static SmallVector<MaskedAccess> raiseAlignments(Function &function) {
  AlignmentAnalysis analysis(function);
  SmallVector<MaskedAccess> masked;
  for (Instruction &instruction : instructions(function)) {
    if (Value *pointer = getLoadStorePointerOperand(&instruction)) {
      setLoadStoreAlignment(
          &instruction,
          std::max(getLoadStoreAlignment(&instruction), analysis.get(pointer)));
    } else if (MaskedAccess::matches(instruction)) {
      MaskedAccess access = {cast<CallInst>(&instruction)};
      access.alignment = analysis.get(access.getPointer());
      if (8 * access.alignment.value() >
          access.getVector()->getType()->getScalarSizeInBits())
        masked.push_back(access);
    }
  }
  return masked;
}

void rota::widenAccesses(Function &function) {
  if (!function.isDeclaration())
    for_each(raiseAlignments(function), addUnmaskedPath);
}
