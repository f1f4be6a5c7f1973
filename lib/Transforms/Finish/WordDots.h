//===- WordDots.h - Lowers rota.word_dot ------------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_FINISH_WORDDOTS_H
#define ROTA_LIB_TRANSFORMS_FINISH_WORDDOTS_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/PatternMatch.h"

namespace rota {

struct Target;

/// To the target's instruction where it has one, and else to arithmetic.
void populateLowerWordDotPatterns(RewritePatternSet &patterns,
                                  const Target &target);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_FINISH_WORDDOTS_H
