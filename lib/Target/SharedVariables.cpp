//===- SharedVariables.cpp - A block's variables --------------------------===//
//
// This works on LLVM IR so that it also mends what a schedule has lowered with
// stock passes. They define the dynamic memory as an internal array, to which
// ptxas gives one byte among the static variables.
//
//===----------------------------------------------------------------------===//

#include "SharedVariables.h"

#include "llvm/IR/Constants.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;

/// What the widest swizzle of the tensor cores' operands needs.
static constexpr uint64_t kLargestAlignment = 1024;
static constexpr uint64_t kVectorAlignment = 16;

/// `alloca_to_global` forgets the alignment that was asked for. A buffer needs
/// no more than the power of two that divides its size, which wastes no room.
static void align(GlobalVariable &variable, uint64_t bytes) {
  Align natural = commonAlignment(Align(kLargestAlignment), bytes);
  Align stated = variable.getAlign().value_or(natural);
  variable.setAlignment(std::max(stated, Align(kVectorAlignment)));
}

void rota::layOutSharedVariables(Module &module) {
  GlobalVariable *dynamic = nullptr;
  for (GlobalVariable &variable : make_early_inc_range(module.globals())) {
    if (variable.getAddressSpace() != NVPTXAS::ADDRESS_SPACE_SHARED)
      continue;
    if (uint64_t bytes =
            module.getDataLayout().getTypeAllocSize(variable.getValueType())) {
      align(variable, bytes);
    } else if (dynamic) {
      // LLVM would take two names for two objects.
      variable.replaceAllUsesWith(dynamic);
      variable.eraseFromParent();
    } else {
      dynamic = &variable;
      dynamic->setInitializer(nullptr);
      dynamic->setLinkage(GlobalValue::ExternalLinkage);
      dynamic->setAlignment(Align(kLargestAlignment));
      dynamic->setName("dynamic_shared");
    }
  }
}
