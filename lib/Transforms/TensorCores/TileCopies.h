//===- TileCopies.h - A tile by cp.async ------------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_TENSORCORES_TILECOPIES_H
#define ROTA_LIB_TRANSFORMS_TENSORCORES_TILECOPIES_H

#include "LaunchCode.h"

namespace rota {

/// Has the launch's threads start to copy the box of `fetch` at `indices` to
/// the pointer `tile`.
void startCopies(ThreadCode &code, gpu::LaunchOp launch, FetchTileOp fetch,
                 ValueRange indices, Value tile);

/// Waits until all threads have at most `pending` groups of copies in flight.
void awaitCopies(ThreadCode &code, const FetchGroup &group, int64_t pending);

/// Fetches the group's tiles where the first is needed, and waits for them.
void fetchAtOnce(RewriterBase &rewriter, gpu::LaunchOp launch,
                 const FetchGroup &group);

/// Replaces the fetches with their places in the buffer at `pointer`.
void replaceFetches(RewriterBase &rewriter, ThreadCode &code,
                    const FetchGroup &group, Value pointer);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_TENSORCORES_TILECOPIES_H
