//===- Group.h - Ops that share their tiles ---------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_STRUCTURED_GROUP_H
#define ROTA_TRANSFORMS_STRUCTURED_GROUP_H

#include "rota/Transforms/Structured/Loops.h"

#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/MapVector.h"

namespace rota {

/// An op's loops along the axes that its group is tiled by.
using AxisLoops = SmallVector<unsigned>;

/// Structured ops of one block, in its order. Each tile of a member needs only
/// the same tile of the others.
using Group = llvm::MapVector<Operation *, AxisLoops>;

/// Whether a tile along `loops` takes a slice of each of `op`'s operands.
bool canSlice(Operation *op, ArrayRef<unsigned> loops);

/// Finds `anchor`'s consumers, and the producers that only members read, as far
/// as they can be tiled with it along `loops`. A fill is never a member.
Group findGroup(Operation *anchor, ArrayRef<unsigned> loops,
                function_ref<bool(Operation *)> mayJoin);

/// Moves the members down to the last one, and their other readers behind it.
void gatherGroup(RewriterBase &rewriter, const Group &group);

/// Tiles along an axis must start where the panels of packed operands do.
int64_t getAlignment(const Group &group, unsigned axis);

/// An offset and a size for each axis.
struct AxisTile {
  SmallVector<OpFoldResult> offsets, sizes;
};

struct Slice {
  SmallVector<OpFoldResult> offsets, sizes, strides;
};

/// The part of `operand` that a tile of its op uses.
Slice locateTile(OpBuilder &builder, OpOperand &operand,
                 ArrayRef<unsigned> loops, const AxisTile &tile);

/// Takes that part, of `source` if that is given. A fill is repeated on it.
Value sliceOperand(OpBuilder &builder, OpOperand &operand,
                   ArrayRef<unsigned> loops, const AxisTile &tile,
                   Value source = nullptr);

/// The fill that `sliceOperand` repeats, or null.
linalg::FillOp getRepeatedFill(OpOperand &operand, ArrayRef<unsigned> loops);

/// Copies the members to compute one tile, and maps them to their copies. A
/// destination in `sources` is sliced from the tensor that it has there. Other
/// temporaries shrink to the tile.
IRMapping buildTiles(OpBuilder &builder, const Group &group,
                     const AxisTile &tile,
                     const DenseMap<OpOperand *, Value> &sources);

/// Erases the members, which nothing else may read, and their unused fills.
void eraseGroup(RewriterBase &rewriter, ArrayRef<Operation *> members);

} // namespace rota

#endif // ROTA_TRANSFORMS_STRUCTURED_GROUP_H
