//===- WideAccesses.h - One instruction for a vector ------------*- C++ -*-===//

#ifndef ROTA_TARGET_WIDEACCESSES_H
#define ROTA_TARGET_WIDEACCESSES_H

#include "llvm/IR/Function.h"

namespace rota {

/// Gives each vector access the alignment that its address provably has. An
/// aligned access under a mask becomes a plain one when every lane is on.
void widenAccesses(llvm::Function &function);

} // namespace rota

#endif // ROTA_TARGET_WIDEACCESSES_H
