//===- Chains.h - The relayout ops of a scope -------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_LAYOUT_CHAINS_H
#define ROTA_LIB_TRANSFORMS_LAYOUT_CHAINS_H

#include "Move.h"
#include "rota/Transforms/Layout/CombineLayouts.h"

#include "llvm/ADT/MapVector.h"

namespace rota {

/// A chain is cut after this many ops if its map is involved by then. The index
/// arithmetic would cost more than a second pass, and LLVM takes far more than
/// linear time for it.
constexpr size_t kLongestInvolvedChain = 64;
/// Up to here, an involved chain is followed to see whether it cancels out.
constexpr size_t kLongestTrial = 256;

bool isInvolved(const Case &choice);

/// How many relayout ops `op` counts as. A gather may stand for many.
size_t getWeight(Operation *op);

/// What both sides need to know of the ops that they may fold. No op is erased
/// before `finish`, so that the algebra's formulas stay good.
class Chains {
public:
  Chains(RewriterBase &rewriter, Operation *scope,
         const CombineOptions &options);

  /// The relayout ops and the gathers, in the order of the program.
  ArrayRef<Operation *> getOps() const { return ops.getArrayRef(); }
  bool contains(Operation *op) const { return ops.contains(op); }

  /// Null for a gather, and for an op that is no relayout op.
  const Move *getMove(Operation *op) const;

  /// The uses of the elements of `op`'s result, rather than of its sizes.
  static SmallVector<OpOperand *> getElementUses(Operation *op);

  /// Whether `use` returns or stores its value, or is a forall's insert.
  static bool isStore(OpOperand &use);

  /// Whether `user`, which comes later, can read what `op` reads.
  bool canDelay(Operation *op, Operation *user) const;

  /// Whether `cases` say that `result` is `source`, element for element.
  /// `keepsCount` says that the two have as many elements.
  bool isIdentity(const Cases &cases, ArrayRef<IndexExpr> coordinates,
                  Value source, Value result, bool keepsCount);

  /// The buffer or the tile that the result of `end` goes to, or a new tensor.
  /// Moves the insertion point to where that is known.
  Value buildDest(Operation *end);

  /// Has the users of `op` use `tensor`, whose type may differ.
  void replace(Operation *op, Value tensor);

  /// Erases what is dead now.
  void finish();

  IndexAlgebra algebra;

private:
  RewriterBase &rewriter;
  SetVector<Operation *> ops;
  DenseMap<Operation *, std::unique_ptr<Move>> moves;
  /// Those whose buffers `buildDest` has given out.
  SmallVector<Operation *> stores;
  /// Whether some tensor is a view of a buffer, which others may write.
  bool hasLoads = false;
};

/// `tensor`, or what it is outside of its kernel.
Value lookThroughKernel(Value tensor);

/// The buffer that `shaped` is or shows, or null.
Value getViewedBuffer(Value shaped);

/// Whether the payload has chosen `init` as the place for a result: a loop's
/// tensor, a tile of one, or a buffer.
bool isChosenDest(Value init);

/// Whether an op between the two, which share a block, may write memory.
bool mayWriteBetween(Operation *first, Operation *last);

/// Erases those of `ops` that are dead, and what only they used.
void eraseDeadOps(RewriterBase &rewriter, ArrayRef<Operation *> ops);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_LAYOUT_CHAINS_H
