//===- DirectStores.h - From registers to memory ----------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_TENSORCORES_DIRECTSTORES_H
#define ROTA_LIB_TRANSFORMS_TENSORCORES_DIRECTSTORES_H

#include "LaunchCode.h"

namespace rota {

/// Replaces `store` with the widest stores that the rows' length allows.
void storeDirectly(RewriterBase &rewriter, gpu::LaunchOp launch,
                   StoreFragmentsOp store);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_TENSORCORES_DIRECTSTORES_H
