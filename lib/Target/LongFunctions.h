//===- LongFunctions.h - Keeps compile time linear --------------*- C++ -*-===//

#ifndef ROTA_TARGET_LONGFUNCTIONS_H
#define ROTA_TARGET_LONGFUNCTIONS_H

#include "llvm/IR/Module.h"

namespace rota {

/// Moves each loop nest of a function that has many into a function of its own.
/// LLVM's loop passes take a time that grows with the square of their number.
void splitLongFunctions(llvm::Module &module);

} // namespace rota

#endif // ROTA_TARGET_LONGFUNCTIONS_H
