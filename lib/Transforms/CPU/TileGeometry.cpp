//===- TileGeometry.cpp - Sizes and slices of tiles -----------------------===//

#include "TileGeometry.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace rota;

template <typename SliceOp>
static OpFoldResult getSliceSize(SliceOp slice, unsigned dim) {
  llvm::SmallBitVector kept = slice.getDroppedDims().flip();
  return slice.getMixedSizes()[*std::next(kept.set_bits_begin(), dim)];
}

namespace {
class SizeFinder {
public:
  explicit SizeFinder(unsigned dim) : dim(dim) {}

  OpFoldResult find(Value shaped) {
    if (auto found = known.find(shaped); found != known.end())
      return found->second;
    OpFoldResult size = trace(shaped);
    return known[shaped] = size;
  }

private:
  OpFoldResult trace(Value shaped) {
    auto type = cast<ShapedType>(shaped.getType());
    if (!type.hasRank())
      return {};
    if (!type.isDynamicDim(dim))
      return getAsIndexOpFoldResult(type.getContext(), type.getDimSize(dim));
    auto result = dyn_cast<OpResult>(shaped);
    if (!result)
      return traceCarried(cast<BlockArgument>(shaped));

    return TypeSwitch<Operation *, OpFoldResult>(result.getOwner())
        .Case<tensor::ExtractSliceOp, memref::SubViewOp>(
            [&](auto slice) { return getSliceSize(slice, dim); })
        .Case([&](tensor::EmptyOp op) { return op.getDynamicSize(dim); })
        .Case([&](tensor::CastOp op) { return find(op.getSource()); })
        .Case([&](DestinationStyleOpInterface op) {
          return find(op.getTiedOpOperand(result)->get());
        })
        .Case([&](scf::ForOp op) {
          return find(op.getTiedLoopRegionIterArg(result));
        })
        .Case([&](scf::IfOp op) {
          unsigned number = result.getResultNumber();
          return ifKept(find(op.thenYield().getOperand(number)),
                        op.elseYield().getOperand(number));
        })
        .Default(OpFoldResult());
  }

  /// By induction over the iterations.
  OpFoldResult traceCarried(BlockArgument carried) {
    auto loop = dyn_cast<scf::ForOp>(carried.getOwner()->getParentOp());
    if (!loop)
      return {};
    OpFoldResult first = find(loop.getTiedLoopInit(carried)->get());
    known[carried] = first;
    return ifKept(first, loop.getTiedLoopYieldedValue(carried)->get());
  }

  OpFoldResult ifKept(OpFoldResult size, Value other) {
    OpFoldResult otherSize = size ? find(other) : OpFoldResult();
    return otherSize && isEqualConstantIntOrValue(size, otherSize)
               ? size
               : OpFoldResult();
  }

  unsigned dim;
  DenseMap<Value, OpFoldResult> known;
};
} // namespace

OpFoldResult rota::findSize(Value shaped, unsigned dim) {
  return SizeFinder(dim).find(shaped);
}

SmallVector<OpFoldResult> rota::findSizes(Value shaped) {
  return llvm::map_to_vector(
      llvm::seq<unsigned>(cast<ShapedType>(shaped.getType()).getRank()),
      [&](unsigned dim) { return findSize(shaped, dim); });
}

OpFoldResult rota::findLoopSize(linalg::LinalgOp op, unsigned dim) {
  SmallVector<std::pair<Value, unsigned>> operandDims;
  op.mapIterationSpaceDimToAllOperandDims(dim, operandDims);
  for (auto [operand, operandDim] : operandDims)
    if (OpFoldResult size = findSize(operand, operandDim))
      return size;
  return {};
}

scf::ForOp rota::getLoopCountingWith(Value value) {
  scf::ForOp loop = scf::getForInductionVarOwner(value);
  return loop && loop.getInductionVar() == value ? loop : nullptr;
}

scf::ForOp rota::findTilingLoop(OpFoldResult size) {
  auto value = dyn_cast_if_present<Value>(size);
  auto min = value ? value.getDefiningOp<affine::AffineMinOp>() : nullptr;
  if (!min)
    return nullptr;
  scf::ForOp innermost;
  for (Value operand : min.getOperands())
    if (scf::ForOp loop = getLoopCountingWith(operand))
      if (!innermost || innermost->isProperAncestor(loop))
        innermost = loop;
  return innermost;
}

bool rota::isWholeSlice(OffsetSizeAndStrideOpInterface slice, Value whole) {
  if (!slice.hasZeroOffset() || !slice.hasUnitStride())
    return false;
  return llvm::all_of(llvm::enumerate(slice.getMixedSizes()), [&](auto size) {
    if (OpFoldResult extent = findSize(whole, size.index()))
      return isEqualConstantIntOrValue(extent, size.value());
    auto value = dyn_cast<Value>(size.value());
    auto dim = value ? value.template getDefiningOp<tensor::DimOp>() : nullptr;
    return dim && dim.getSource() == whole &&
           isConstantIntValue(dim.getIndex(), size.index());
  });
}

bool rota::hasOneReader(Value tensor) {
  return llvm::count_if(tensor.getUsers(), [](Operation *user) {
           return !isa<tensor::DimOp>(user);
         }) == 1;
}

void rota::eraseIfUnread(RewriterBase &rewriter,
                         DestinationStyleOpInterface op) {
  if (llvm::all_of(op->getUsers(), llvm::IsaPred<tensor::DimOp>))
    rewriter.replaceAllUsesWith(op->getResult(0), op.getDpsInits().front());
  if (op->use_empty())
    rewriter.eraseOp(op);
}

llvm::Error rota::checkLoopDim(linalg::LinalgOp op, int64_t dim) {
  if (dim >= 0 && dim < op.getNumLoops())
    return llvm::Error::success();
  return refuse(op.getLoc(), "the op has no dimension " + Twine(dim),
                "it has " + Twine(op.getNumLoops()) + " loops, counted from 0");
}

llvm::Expected<OpOperand *> rota::getTensorOperand(Operation *op,
                                                   int64_t number) {
  if (number < 0 || number >= op->getNumOperands())
    return refuse(op->getLoc(), "the op has no operand " + Twine(number),
                  "it has " + Twine(op->getNumOperands()) +
                      " operands, counted from 0");
  OpOperand &operand = op->getOpOperand(number);
  if (!isa<RankedTensorType>(operand.get().getType()))
    return refuse(op->getLoc(), "operand " + Twine(number) + " is no tensor",
                  "this works on ranked tensors, before bufferization");
  return &operand;
}
