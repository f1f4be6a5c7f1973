//===- Relayout.h - A relayout as formulas ----------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_LAYOUT_RELAYOUT_H
#define ROTA_LIB_TRANSFORMS_LAYOUT_RELAYOUT_H

#include "IndexMap.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace rota {

/// The loops of a straight relayout, outermost first.
enum StraightLoop : uint8_t {
  /// All the other loops, as one.
  Planes,
  /// After the run, the loop along which the reads lie closest.
  Rows,
  /// After the run, the loop along which the writes lie closest.
  Columns,
  /// The loop along which both are contiguous, if there is one.
  Run,
};

struct Relayout {
  /// A value for each point of the loops.
  struct Node {
    Type type;
    /// A read has these. Where it skips, its value is not used.
    Cases cases = {};
    /// Else, the body of this on the operands; without it, a select of them.
    linalg::LinalgOp op = nullptr;
    SmallVector<unsigned, 3> operands = {};
  };

  Index sizes, coordinates;
  /// Each comes after its operands. The last one is written.
  SmallVector<Node, 0> nodes;
  Cases writes;

  /// The writes, and then each read.
  SmallVector<Cases *> getAccesses();

  /// Whether each formula is a linear sum of the coordinates.
  bool isLinear(IndexAlgebra &algebra);

  bool writesNothing() const { return writes == Cases(1); }
};

/// Calls `clone` on each op of the computation of `node`, which is no read.
/// It is given the op's operands, and returns its results.
using CloneOp = function_ref<ValueRange(Operation *op, ValueRange operands)>;
Value buildComputation(OpBuilder &builder, Location loc,
                       const Relayout::Node &node, ArrayRef<Value> values,
                       CloneOp clone);

/// Reads the relayout of one root, and puts others in its place.
class RelayoutEditor {
public:
  explicit RelayoutEditor(Operation *root);

  /// `from`, with loops of `sizes`. `getOld` gives its coordinates in the new.
  Relayout reindex(const Relayout &from, ArrayRef<IndexExpr> sizes,
                   function_ref<Index(const Index &)> getOld);

  /// A constant bound of each size, or nothing.
  std::optional<SmallVector<int64_t>> getBounds() const;

  /// The product of the bounds, which must exist.
  double countMostPoints() const;

  /// How far in memory the access typically moves with each step of a loop,
  /// between the places where a quotient jumps.
  SmallVector<double> estimateStrides(const Relayout &in, const Cases &access);

  /// Whether that access of the straight `relayout` steps less by row than by
  /// column.
  bool isTransposed(const Cases &read);

  /// Has `relayout` write a buffer, which is 1-D if `flatten`, and moves the
  /// insertion point to where it may.
  void openDest(RewriterBase &rewriter, bool flatten = false);

  /// Builds `what` at the insertion point, and returns its root.
  Operation *build(OpBuilder &builder, const Relayout &what);

  /// Erases the ops that were read.
  void finish(RewriterBase &rewriter);

  IndexAlgebra algebra;
  Relayout relayout;
  Location loc;

private:
  Operation *root;
  /// Null if any tensor of the right shape will do.
  Value dest;
  bool overwrites = false;
};

/// Whether the writes are contiguous runs of a 1-D buffer, at linear places.
bool writesSpans(RelayoutEditor &editor);

/// Whether a 1-D view of `shaped` is likely to need no copy.
bool canFlatten(Value shaped);
Value buildFlatView(OpBuilder &builder, Location loc, Value shaped);

/// The first of `cases` that reads or writes memory, or null.
const Case *findAccess(const Cases &cases);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_LAYOUT_RELAYOUT_H
