//===- ExactLoads.cpp - Loads that read what they say, and when -----------===//

#include "ExactLoads.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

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

/// The back end would round an aligned vector's length up to a power of two.
/// The extra bytes may be another thread's, or lie outside the buffer.
static void loadByElements(LoadInst &load, FixedVectorType *type) {
  IRBuilder<> builder(&load);
  Type *element = type->getElementType();
  uint64_t bytes = load.getDataLayout().getTypeStoreSize(element);
  Value *vector = PoisonValue::get(type);
  for (unsigned lane : seq(type->getNumElements())) {
    Value *address = builder.CreateConstInBoundsGEP1_64(
        element, load.getPointerOperand(), lane);
    vector = builder.CreateInsertElement(
        vector,
        builder.CreateAlignedLoad(
            element, address, commonAlignment(load.getAlign(), lane * bytes)),
        lane);
  }
  load.replaceAllUsesWith(vector);
  load.eraseFromParent();
}

void rota::keepLoadsExact(Function &function) {
  for (Instruction &instruction :
       make_early_inc_range(instructions(function))) {
    auto *load = dyn_cast<LoadInst>(&instruction);
    if (!load)
      continue;
    auto *type = dyn_cast<FixedVectorType>(load->getType());
    if (type && load->isSimple() && !isPowerOf2_32(type->getNumElements()) &&
        type->getScalarSizeInBits() % 8 == 0)
      loadByElements(*load, type);
    else
      separateFromStore(*load);
  }
}
