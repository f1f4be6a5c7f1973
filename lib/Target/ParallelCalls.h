//===- ParallelCalls.h - Runs outlined loops on threads ---------*- C++ -*-===//

#ifndef ROTA_TARGET_PARALLELCALLS_H
#define ROTA_TARGET_PARALLELCALLS_H

#include "llvm/IR/Module.h"

namespace rota {

/// Has the support code divide each call of a parallel function among threads.
void forkParallelCalls(llvm::Module &module);

} // namespace rota

#endif // ROTA_TARGET_PARALLELCALLS_H
