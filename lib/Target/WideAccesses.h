//===- WideAccesses.h - One instruction for a vector ------------*- C++ -*-===//

#ifndef ROTA_TARGET_WIDEACCESSES_H
#define ROTA_TARGET_WIDEACCESSES_H

#include "llvm/IR/Function.h"

namespace rota {

/// Gives each vector access the alignment that its address provably has. An
/// aligned access under a mask becomes a plain one when every lane is on.
void widenAccesses(llvm::Function &function);

/// Keeps a long vector that is loaded and then only stored in registers. LLVM's
/// NVPTX back end would copy it byte by byte at the store, and so read memory
/// that may have changed since the load. Must follow all optimization.
void protectLongCopies(llvm::Function &function);

} // namespace rota

#endif // ROTA_TARGET_WIDEACCESSES_H
