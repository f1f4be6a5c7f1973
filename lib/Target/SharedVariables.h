//===- SharedVariables.h - A block's variables ------------------*- C++ -*-===//

#ifndef ROTA_TARGET_SHAREDVARIABLES_H
#define ROTA_TARGET_SHAREDVARIABLES_H

#include "llvm/IR/Module.h"

namespace rota {

/// Makes the empty arrays in shared memory one `.extern .shared` array, which
/// is the launch's dynamic memory, and aligns the other variables there.
void layOutSharedVariables(llvm::Module &module);

} // namespace rota

#endif // ROTA_TARGET_SHAREDVARIABLES_H
