//===- VectorMasks.h - Removes `vector.mask` --------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_FINISH_VECTORMASKS_H
#define ROTA_TRANSFORMS_FINISH_VECTORMASKS_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/PatternMatch.h"

namespace rota {

/// Removes a `vector.mask` around an access, which takes the mask itself, or
/// around a reduction, whose masked lanes get a neutral value. No pattern needs
/// a second round.
void populateVectorMaskPatterns(RewritePatternSet &patterns);

} // namespace rota

#endif // ROTA_TRANSFORMS_FINISH_VECTORMASKS_H
