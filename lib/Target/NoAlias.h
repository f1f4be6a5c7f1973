//===- NoAlias.h - Which buffers of a call are distinct ---------*- C++ -*-===//

#ifndef ROTA_TARGET_NOALIAS_H
#define ROTA_TARGET_NOALIAS_H

#include "llvm/IR/Instructions.h"

namespace rota {

/// Tells the callee of its only `call` which pointers are distinct, while the
/// call still shows where they come from.
void inferNoAlias(llvm::CallInst &call);

/// Drops `noalias` from the buffers that a GPU kernel writes, if its threads
/// may synchronize. LLVM would move accesses to them across the barriers.
void dropNoAliasAcrossThreads(llvm::Function &function);

} // namespace rota

#endif // ROTA_TARGET_NOALIAS_H
