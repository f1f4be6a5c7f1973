//===- ExactLoads.h - Loads that read what they say, and when ---*- C++ -*-===//

#ifndef ROTA_TARGET_EXACTLOADS_H
#define ROTA_TARGET_EXACTLOADS_H

#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

namespace rota {

/// Merges neighbouring accesses in place of LLVM's NVPTX back end, and keeps
/// that from delaying a load or reading extra bytes. Must follow all other
/// optimization.
void vectorizeExactly(llvm::Module &module, llvm::TargetMachine &machine);

} // namespace rota

#endif // ROTA_TARGET_EXACTLOADS_H
