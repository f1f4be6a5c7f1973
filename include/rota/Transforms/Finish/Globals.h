//===- Globals.h - Loads of ml_program globals ------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_FINISH_GLOBALS_H
#define ROTA_TRANSFORMS_FINISH_GLOBALS_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/PatternMatch.h"

namespace rota {

/// Turns each load of a global that nothing can change into a constant.
void populateFoldGlobalsPatterns(RewritePatternSet &patterns);

/// Has any other load copy its global, which stock bufferization would let a
/// later store change. These must be applied only once.
void populateCopyGlobalsPatterns(RewritePatternSet &patterns);

} // namespace rota

#endif // ROTA_TRANSFORMS_FINISH_GLOBALS_H
