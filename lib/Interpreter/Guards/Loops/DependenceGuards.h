//===- DependenceGuards.h - Checks that passes need too ---------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_LOOPS_DEPENDENCEGUARDS_H
#define ROTA_LIB_INTERPRETER_GUARDS_LOOPS_DEPENDENCEGUARDS_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Interfaces/LoopLikeInterface.h"

namespace rota {

/// Refuses to unroll and jam an `scf.for` or an `affine.for` whose iterations
/// depend on each other.
llvm::Error checkJammedLoop(LoopLikeOpInterface loop, int64_t factor);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_LOOPS_DEPENDENCEGUARDS_H
