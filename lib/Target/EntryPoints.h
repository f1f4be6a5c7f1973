//===- EntryPoints.h - The functions that a kernel exports ------*- C++ -*-===//

#ifndef ROTA_TARGET_ENTRYPOINTS_H
#define ROTA_TARGET_ENTRYPOINTS_H

#include "rota/Target/CodeGen.h"

#include "llvm/IR/Module.h"

namespace rota {

/// Adds the symbols that Signature.h lists. Fails if the lowered function's
/// type fits no convention for its signature.
llvm::Error addEntryPoints(llvm::Module &module, const Export &exported);

} // namespace rota

#endif // ROTA_TARGET_ENTRYPOINTS_H
