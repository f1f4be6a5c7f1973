//===- Tiles.h - What a loop reads and writes -------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_FORALL_TILES_H
#define ROTA_LIB_TRANSFORMS_FORALL_TILES_H

#include "Box.h"
#include "rota/Dialect/CollectiveOps.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace rota {

/// The elements of a tensor that lie in `box`.
struct Tile {
  /// May lack the `droppedDims`, whose size is 1.
  Value value;
  Box box;
  llvm::SmallBitVector droppedDims = {};
};

/// A use of a tensor that sees only the elements in `box`.
struct Read {
  OpOperand *use;
  Box box;
};

struct Write {
  tensor::ParallelInsertSliceOp insert;
  Box box;

  Tile getTile() const;
};

/// Whether `op` asks for a size that can be had without its tensor.
bool isSizeQuery(Operation *op);
void answerSizeQuery(RewriterBase &rewriter, tensor::DimOp query);

/// The uses that see elements of `tensor`: not its size queries, dead views, or
/// the inserts into it that end a forall.
SmallVector<OpOperand *> getReaders(Value tensor);

/// Leaves `tensor` with only its readers and inserts.
void eraseIdleUsers(RewriterBase &rewriter, Value tensor);

Read getRead(IndexAlgebra &algebra, OpOperand &use);
SmallVector<Read> getReads(IndexAlgebra &algebra, Value tensor);

/// All inserts into result `number` of `loop`, in order.
SmallVector<Write> getWrites(IndexAlgebra &algebra, scf::ForallOp loop,
                             unsigned number);

/// The one of `writes` from which all of `box` gets its final value.
std::optional<unsigned> findWrite(IndexAlgebra &algebra, ArrayRef<Write> writes,
                                  const Box &box);

/// Whether the iterations of `loop` write every element of result `number`.
bool coversResult(IndexAlgebra &algebra, scf::ForallOp loop, unsigned number);

/// Whether result `number` of `loop` may depend on its initial elements.
bool needsInit(IndexAlgebra &algebra, scf::ForallOp loop, unsigned number);

/// Creates the ops that cut and place tiles.
class TileBuilder {
public:
  TileBuilder(RewriterBase &rewriter, IndexAlgebra &algebra, Location loc)
      : rewriter(rewriter), algebra(algebra), loc(loc) {}

  Value createEmpty(ArrayRef<IndexExpr> sizes, Type elementType);
  /// Reads the IR.
  Value createEmptyLike(Value tensor);
  Value createCast(Value tensor, Type type);
  Value createSlice(Value tensor, const Box &box,
                    const llvm::SmallBitVector &droppedDims = {});
  Value createInsert(const Tile &tile, Value tensor);
  Value createExpand(Value tensor, ArrayRef<ReassociationIndices> groups,
                     const Box &box);

  /// The value of a loop's variable in iteration `counter`.
  Value createInductionVar(const IndexExpr &lower, const IndexExpr &counter,
                           const IndexExpr &step);

  /// The part of `tile` that lies in the dense `window`, as a tile of that.
  Tile clip(const Tile &tile, const Box &window);

  /// Ends `loop` with an insert of `tile` into result `number`.
  void addWrite(scf::ForallOp loop, unsigned number, const Tile &tile);

  /// With the dropped dimensions restored.
  Value getFullRank(const Tile &tile);
  Value dropDims(Value tensor, const llvm::SmallBitVector &droppedDims);

  /// Has `read` take its elements from `tile`, which contains them.
  void redirect(const Read &read, const Tile &tile);

  RewriterBase &rewriter;
  IndexAlgebra &algebra;
  Location loc;

private:
  struct SliceOperands {
    SmallVector<OpFoldResult> offsets, sizes, strides;
  };
  SliceOperands build(const Box &box);
};

/// The type of a tile of `tensor` that takes `box`.
RankedTensorType getTileType(Value tensor, const Box &box,
                             const llvm::SmallBitVector &droppedDims = {});

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_FORALL_TILES_H
