//===- ExactLoads.cpp - Loads that read what they say, and when -----------===//

#include "ExactLoads.h"

#include "Backend.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

/// The size from which `NVPTXLowerAggrCopies` takes a load and its store.
static constexpr uint64_t kLongBytes = 128;

/// The back end would copy a long vector byte by byte at its store, and so read
/// memory that may have changed since the load.
static void separateFromStore(LoadInst &load) {
  auto *store = dyn_cast_if_present<StoreInst>(
      load.hasOneUse() ? load.user_back() : nullptr);
  if (store &&
      load.getDataLayout().getTypeStoreSize(load.getType()) >= kLongBytes)
    store->replaceUsesOfWith(&load, IRBuilder<>(store).CreateFreeze(&load));
}

/// Replaces `load` with a load of each element whose lane `mask` has on.
static void loadByElements(Instruction &load, Value *pointer, Align alignment,
                           const Constant *mask, Value *vector) {
  IRBuilder<> builder(&load);
  auto *type = cast<FixedVectorType>(load.getType());
  Type *element = type->getElementType();
  uint64_t bytes = load.getDataLayout().getTypeStoreSize(element);
  for (unsigned lane : seq(type->getNumElements())) {
    if (mask && !mask->getAggregateElement(lane)->isOneValue())
      continue;
    Value *address = builder.CreateConstGEP1_64(element, pointer, lane);
    vector = builder.CreateInsertElement(
        vector,
        builder.CreateAlignedLoad(element, address,
                                  commonAlignment(alignment, lane * bytes)),
        lane);
  }
  load.replaceAllUsesWith(vector);
  load.eraseFromParent();
}

/// The back end would read an aligned vector whole, with its lanes that are off
/// and up to the next power of two. Those bytes may be another thread's, or lie
/// outside the buffer.
static void keepExact(Instruction &instruction) {
  auto *type = dyn_cast<FixedVectorType>(instruction.getType());
  bool hasByteLanes = type && type->getScalarSizeInBits() % 8 == 0;
  if (auto *load = dyn_cast<LoadInst>(&instruction)) {
    if (hasByteLanes && load->isSimple() &&
        !isPowerOf2_32(type->getNumElements()))
      loadByElements(*load, load->getPointerOperand(), load->getAlign(),
                     /*mask=*/nullptr, PoisonValue::get(type));
    else
      separateFromStore(*load);
    return;
  }
  auto *call = dyn_cast<IntrinsicInst>(&instruction);
  if (!hasByteLanes || !call ||
      call->getIntrinsicID() != Intrinsic::masked_load)
    return;
  if (auto *mask = dyn_cast<Constant>(call->getArgOperand(1)))
    loadByElements(*call, call->getArgOperand(0),
                   call->getParamAlign(0).valueOrOne(), mask,
                   call->getArgOperand(2));
}

void rota::vectorizeExactly(Module &module, TargetMachine &machine) {
  // The back end's own run of this pass would undo the work below. There is no
  // other way to turn it off.
  [[maybe_unused]] static const bool hasFailed =
      cl::getRegisteredOptions()
          .lookup("disable-nvptx-load-store-vectorizer")
          ->addOccurrence(0, "", "true");
  runPipeline(module, machine,
              "function(infer-address-spaces,load-store-vectorizer)");
  for (Function &function : module)
    for (Instruction &instruction :
         make_early_inc_range(instructions(function)))
      keepExact(instruction);
}
