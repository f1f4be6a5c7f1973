//===- Relayouts.h - Schedule one pass over memory --------------*- C++ -*-===//
//
// A *relayout* is a root, which is a gather, a scatter or an elementwise op,
// with the producers that can be computed element by element along with it.
// Each rewrite here leaves it as gathers, at most one `linalg.generic`, and a
// scatter into a buffer, and returns that scatter as the new root.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_TRANSFORMS_LAYOUT_RELAYOUTS_H
#define ROTA_TRANSFORMS_LAYOUT_RELAYOUTS_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/PatternMatch.h"
#include "llvm/Support/Error.h"

namespace rota {

struct MatchedRelayouts {
  SmallVector<Operation *> roots;
  /// With the ops that compute their indices and sizes.
  SetVector<Operation *> producers;
};

/// The relayouts in `scope` that do more than combine elements where they lie.
/// Those in a kernel within it are taken already.
MatchedRelayouts matchRelayouts(Operation *scope);

/// Every rewrite below needs this of its root, beside its own check.
llvm::Error checkRelayout(Operation *root);

/// That none of `roots` belongs to the relayout of another.
llvm::Error checkSeparate(ArrayRef<Operation *> roots);

struct RelayoutFacts {
  SmallVector<int64_t> shape;
  /// Of the widest element that is read or written.
  int64_t bytes = 0;
  /// The most choices that one access has.
  int64_t choices = 0;
  /// A power of two. Runs of this length along the last loop are contiguous and
  /// aligned in each tensor, and never straddle a border.
  int64_t alignedRun = 1;
  /// The loop along which the first read lies closest, or -1.
  int64_t readLoop = -1;
  /// Whether each index and each condition is a linear sum of the loops.
  bool isLinear = false;
  /// Whether a read of a straight relayout steps less by row than by column.
  bool transposes = false;
  /// Of one element from each such read.
  int64_t transposedBytes = 0;
  /// Whether it writes contiguous runs of a flat buffer, at linear places.
  bool streams = false;
  /// Whether vectors can hold the elements.
  bool vectorizes = false;
};
RelayoutFacts describeRelayout(Operation *root);

/// Gives the relayout the four loops of `StraightLoop`, over flat tensors.
Operation *straightenRelayout(RewriterBase &rewriter, Operation *root);

struct RelayoutTiling {
  /// 0 leaves a loop whole.
  SmallVector<int64_t> sizes;
  /// The loops, outermost first, or none for their own order.
  SmallVector<int64_t> order;
  bool isParallel = false;
  /// Has a loop whose size is bounded run up to that bound, around a test.
  bool hasFixedCounts = false;
  /// Moves each last tile back, so that it is full.
  bool overlaps = false;
};
llvm::Error checkRelayoutTiling(Operation *root, const RelayoutTiling &tiling);

/// Returns the tile, and appends the loops.
Operation *tileRelayout(RewriterBase &rewriter, Operation *root,
                        const RelayoutTiling &tiling,
                        SmallVectorImpl<Operation *> &loops);

/// That each size has a constant bound, as those of a tile do.
llvm::Error checkBounded(Operation *root);

/// Appends the versions that need no test, and the one that takes the rest.
void splitInterior(RewriterBase &rewriter, Operation *root,
                   SmallVectorImpl<Operation *> &interior,
                   SmallVectorImpl<Operation *> &border);

llvm::Error checkVectorizable(Operation *root, int64_t lanes);
/// Each load with no mask also prefetches `bytesAhead`, unless that is 0.
void vectorizeRelayout(RewriterBase &rewriter, Operation *root, int64_t lanes,
                       int64_t bytesAhead);

llvm::Error checkStreamable(Operation *root);

/// Returns the relayout, which now writes a small buffer. The copies from there
/// bypass the caches if the destination has `leastBytes`.
Operation *streamRelayout(RewriterBase &rewriter, Operation *root,
                          int64_t leastBytes);

llvm::Error checkStageable(Operation *root);

/// Returns the relayout that reads the staged tiles, and appends those that
/// write them.
Operation *stageRelayout(RewriterBase &rewriter, Operation *root,
                         SmallVectorImpl<Operation *> &copies);

} // namespace rota

#endif // ROTA_TRANSFORMS_LAYOUT_RELAYOUTS_H
