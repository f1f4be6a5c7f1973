//===- ReadIndices.cpp - From the IR to formulas --------------------------===//

#include "rota/Transforms/Indices/IndexAlgebra.h"

#include "rota/Dialect/CollectiveOps.h"
#include "rota/Dialect/RelayoutOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace rota;

//===----------------------------------------------------------------------===//
// Indices
//===----------------------------------------------------------------------===//

IndexExpr IndexAlgebra::read(OpFoldResult index) {
  auto value = dyn_cast<Value>(index);
  if (!value)
    return *getConstantIntValue(index);
  if (auto found = known.find(value); found != known.end())
    return found->second;
  llvm::SaveAndRestore withoutFacts(isReading, true);
  IndexExpr expr = readValue(value);
  return known[value] = expr;
}

SmallVector<IndexExpr> IndexAlgebra::read(ArrayRef<OpFoldResult> indices) {
  return llvm::map_to_vector(indices,
                             [&](OpFoldResult index) { return read(index); });
}

IndexExpr IndexAlgebra::read(AffineExpr expr, ArrayRef<IndexExpr> dims,
                             ArrayRef<IndexExpr> symbols) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return dims[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return symbols[symbol.getPosition()];

  IndexExpr a = read(cast<AffineBinaryOpExpr>(expr).getLHS(), dims, symbols);
  IndexExpr b = read(cast<AffineBinaryOpExpr>(expr).getRHS(), dims, symbols);
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return a + b;
  case AffineExprKind::Mul:
    return multiply(a, b);
  case AffineExprKind::FloorDiv:
    return floorDiv(a, b);
  case AffineExprKind::CeilDiv:
    return ceilDiv(a, b);
  default:
    return mod(a, b);
  }
}

/// Whether no rewrite replaces `value`, so that a formula may hold on to it.
static bool isStable(Value value) {
  if (!isa<ShapedType>(value.getType()) || matchPattern(value, m_Constant()))
    return true;
  return isa<BlockArgument>(value) &&
         value.getParentBlock()
             ->getParentOp()
             ->hasTrait<OpTrait::IsIsolatedFromAbove>();
}

IndexExpr IndexAlgebra::readValue(Value value) {
  auto result = dyn_cast<OpResult>(value);
  if (value.getType().isIndex()) {
    std::optional<IndexExpr> expr =
        result ? readArithmetic(result)
               : readInductionVar(cast<BlockArgument>(value));
    if (expr && expr->canScale(1))
      return *expr;
  }

  Operation *op = value.getDefiningOp();
  if (!op || isa<ShapedType>(value.getType()) || op->getNumRegions() != 0 ||
      !(isPure(op) || isa<arith::ArithDialect>(op->getDialect())) ||
      !llvm::all_of(op->getOperands(), isStable))
    return intern({Kind::Given, {}, value});
  return intern({Kind::Result,
                 llvm::map_to_vector<2>(op->getOperands(),
                                        [&](Value v) { return read(v); }),
                 value});
}

std::optional<IndexExpr>
IndexAlgebra::readInductionVar(BlockArgument argument) {
  Operation *owner = argument.getOwner()->getParentOp();
  if (isa<GatherOp, ScatterOp>(owner))
    return createCoordinate(
        readSize(getDomain(owner).get(), argument.getArgNumber()));
  auto loop = dyn_cast<LoopLikeOpInterface>(owner);
  if (!isa_and_present<scf::ForOp, scf::ForallOp, CollectiveOp>(loop))
    return std::nullopt;
  unsigned dim = argument.getArgNumber();
  auto serial = dyn_cast<scf::ForOp>(*loop);
  if (dim >= loop.getLoopSteps()->size() || (serial && serial.getUnsignedCmp()))
    return std::nullopt;
  int64_t step = read((*loop.getLoopSteps())[dim]).getConstant().value_or(0);
  if (step < 1)
    return std::nullopt;

  IndexExpr lower = read((*loop.getLoopLowerBounds())[dim]);
  IndexExpr count = readTripCounts(loop)[dim];
  if (count == 1)
    return lower;
  return lower + intern({Kind::Counter, {lower, count}, argument, step}) * step;
}

SmallVector<IndexExpr> IndexAlgebra::readTripCounts(LoopLikeOpInterface loop) {
  SmallVector<IndexExpr> counts = read(*loop.getLoopUpperBounds());
  for (auto [count, lower, step] :
       llvm::zip_equal(counts, read(*loop.getLoopLowerBounds()),
                       read(*loop.getLoopSteps())))
    count = ceilDiv(count - lower, step);
  return counts;
}

SmallVector<IndexExpr> IndexAlgebra::readCounters(LoopLikeOpInterface loop) {
  SmallVector<IndexExpr> counters =
      read(getAsOpFoldResult(*loop.getLoopInductionVars()));
  for (auto [counter, lower, step] :
       llvm::zip_equal(counters, read(*loop.getLoopLowerBounds()),
                       read(*loop.getLoopSteps())))
    counter = floorDiv(counter - lower, step);
  return counters;
}

std::optional<IndexExpr> IndexAlgebra::readArithmetic(OpResult result) {
  using Formula = std::optional<IndexExpr>;
  if (std::optional<int64_t> constant = getConstantIntValue(result))
    return *constant;
  Operation *op = result.getOwner();
  auto operand = [&](unsigned number) { return read(op->getOperand(number)); };
  auto apply = [&](AffineMap map) {
    SmallVector<IndexExpr> operands =
        read(getAsOpFoldResult(op->getOperands()));
    return llvm::map_to_vector(map.getResults(), [&](AffineExpr expr) {
      return read(expr, ArrayRef(operands).take_front(map.getNumDims()),
                  ArrayRef(operands).drop_front(map.getNumDims()));
    });
  };
  // All kinds of division agree on these.
  auto ifNatural = [&](auto divide) -> Formula {
    if (!isAtMost(0, operand(0)) || !isAtMost(1, operand(1)))
      return std::nullopt;
    return (this->*divide)(operand(0), operand(1));
  };
  auto readQuotient = [&](auto) -> Formula {
    if (!isAtMost(1, operand(1)) ||
        (!isa<arith::FloorDivSIOp>(op) && !isAtMost(0, operand(0))))
      return std::nullopt;
    // `floorDiv` itself raises the divisor to 1.
    auto guard = op->getOperand(1).getDefiningOp<arith::MaxSIOp>();
    return floorDiv(operand(0), guard && isOneInteger(guard.getRhs())
                                    ? read(guard.getLhs())
                                    : operand(1));
  };

  return TypeSwitch<Operation *, Formula>(op)
      .Case([&](arith::AddIOp) { return operand(0) + operand(1); })
      .Case([&](arith::SubIOp) { return operand(0) - operand(1); })
      .Case([&](arith::MulIOp) { return multiply(operand(0), operand(1)); })
      .Case([&](arith::MinSIOp) { return min({operand(0), operand(1)}); })
      .Case([&](arith::MaxSIOp) { return max({operand(0), operand(1)}); })
      .Case<arith::DivUIOp, arith::DivSIOp, arith::FloorDivSIOp>(readQuotient)
      .Case<arith::CeilDivUIOp, arith::CeilDivSIOp>(
          [&](auto) { return ifNatural(&IndexAlgebra::ceilDiv); })
      .Case<arith::RemUIOp, arith::RemSIOp>(
          [&](auto) { return ifNatural(&IndexAlgebra::mod); })
      .Case([&](affine::AffineApplyOp op) { return apply(op.getMap())[0]; })
      .Case([&](affine::AffineMinOp op) { return min(apply(op.getMap())); })
      .Case([&](affine::AffineMaxOp op) { return max(apply(op.getMap())); })
      .Case([&](affine::AffineDelinearizeIndexOp op) {
        SmallVector<OpFoldResult> basis = op.getPaddedBasis();
        unsigned dim = result.getResultNumber();
        IndexExpr stride = 1;
        for (OpFoldResult size : llvm::drop_begin(basis, dim + 1))
          stride = multiply(stride, read(size));
        IndexExpr position = floorDiv(operand(0), stride);
        return dim == 0 ? position : mod(position, read(basis[dim]));
      })
      .Case([&](affine::AffineLinearizeIndexOp op) {
        SmallVector<OpFoldResult> basis = op.getPaddedBasis();
        IndexExpr number = operand(0);
        for (unsigned dim : llvm::seq<unsigned>(1, basis.size()))
          number = multiply(number, read(basis[dim])) + operand(dim);
        return number;
      })
      .Case<tensor::DimOp, memref::DimOp>([&](auto op) -> Formula {
        auto type = cast<ShapedType>(op.getSource().getType());
        int64_t dim = op.getConstantIndex().value_or(-1);
        if (!type.hasRank() || dim < 0 || dim >= type.getRank())
          return std::nullopt;
        return readSize(op.getSource(), dim);
      })
      .Default(std::nullopt);
}

//===----------------------------------------------------------------------===//
// Sizes
//===----------------------------------------------------------------------===//

static Value getShapeSource(Value tensor);

/// The initial value of `carried`, if each iteration keeps its shape.
static Value getInitOfSameShape(scf::ForOp loop, BlockArgument carried) {
  Value source = loop.getTiedLoopYieldedValue(carried)->get();
  while (source && !(isa<BlockArgument>(source) &&
                     isa<scf::ForOp>(source.getParentBlock()->getParentOp())))
    source = getShapeSource(source);
  return source == carried ? loop.getTiedLoopInit(carried)->get() : nullptr;
}

/// An earlier tensor that has the shape of `tensor`, or null.
static Value getShapeSource(Value tensor) {
  auto argument = dyn_cast<BlockArgument>(tensor);
  Operation *owner =
      argument ? argument.getOwner()->getParentOp() : tensor.getDefiningOp();
  auto getTied = [&](ValueRange inits, unsigned rank) {
    return inits[argument ? argument.getArgNumber() - rank
                          : cast<OpResult>(tensor).getResultNumber()];
  };
  return TypeSwitch<Operation *, Value>(owner)
      .Case([&](scf::ForallOp op) {
        return getTied(op.getOutputs(), op.getRank());
      })
      .Case([&](CollectiveOp op) {
        return getTied(op.getInits(), op.getInductionVars().size());
      })
      .Case([](UpdateOp op) { return op.getDest(); })
      .Case([&](scf::ForOp op) {
        return getInitOfSameShape(
            op, cast<BlockArgument>(getTied(op.getRegionIterArgs(), 1)));
      })
      .Case([&](DestinationStyleOpInterface op) {
        return argument ? nullptr : getTied(op.getDpsInits(), 0);
      })
      .Case([](bufferization::AllocTensorOp op) { return op.getCopy(); })
      .Case<tensor::CastOp, memref::CastOp, memref::MemorySpaceCastOp>(
          [](auto op) {
            return op.getSource().getType().hasRank() ? op.getSource()
                                                      : nullptr;
          })
      .Default(nullptr);
}

std::optional<IndexExpr> IndexAlgebra::readStatedSize(OpResult tensor,
                                                      unsigned dim) {
  auto type = cast<ShapedType>(tensor.getType());
  return TypeSwitch<Operation *, std::optional<IndexExpr>>(tensor.getOwner())
      .Case<tensor::EmptyOp, bufferization::AllocTensorOp, memref::AllocOp,
            memref::AllocaOp>([&](auto op) {
        return read(op.getDynamicSizes()[type.getDynamicDimIndex(dim)]);
      })
      .Case<tensor::ExtractSliceOp, memref::SubViewOp, memref::ViewOp>(
          [&](auto op) {
            return read(op.getSizes()[type.getDynamicDimIndex(dim)]);
          })
      .Case<tensor::ExpandShapeOp, memref::ExpandShapeOp>(
          [&](auto op) { return read(op.getMixedOutputShape()[dim]); })
      .Case<tensor::CollapseShapeOp, memref::CollapseShapeOp>([&](auto op) {
        SmallVector<ReassociationIndices> groups = op.getReassociationIndices();
        IndexExpr size = 1;
        for (int64_t part : groups[dim])
          size = multiply(size, readSize(op.getSrc(), part));
        return size;
      })
      .Case([&](tensor::PadOp op) {
        return read(op.getMixedLowPad()[dim]) + readSize(op.getSource(), dim) +
               read(op.getMixedHighPad()[dim]);
      })
      .Case([&](tensor::ConcatOp op) {
        IndexExpr size = readSize(op.getInputs().front(), dim);
        for (Value input : op.getInputs().drop_front())
          if (dim == op.getDim())
            size = size + readSize(input, dim);
        return size;
      })
      .Default(std::nullopt);
}

IndexExpr IndexAlgebra::readSize(Value tensor, unsigned dim) {
  if (auto found = knownSizes.find({tensor, dim}); found != knownSizes.end())
    return found->second;
  llvm::SaveAndRestore withoutFacts(isReading, true);
  IndexExpr size = readNewSize(tensor, dim);
  return knownSizes[{tensor, dim}] = size;
}

IndexExpr IndexAlgebra::readNewSize(Value tensor, unsigned dim) {
  while (true) {
    if (int64_t size = cast<ShapedType>(tensor.getType()).getDimSize(dim);
        ShapedType::isStatic(size))
      return size;
    Value source = getShapeSource(tensor);
    if (!source)
      break;
    tensor = source;
  }
  if (auto result = dyn_cast<OpResult>(tensor))
    if (std::optional<IndexExpr> size = readStatedSize(result, dim))
      return *size;
  return intern({Kind::Size, {}, tensor, dim});
}

SmallVector<IndexExpr> IndexAlgebra::readSizes(Value tensor) {
  return llvm::map_to_vector(
      llvm::seq<unsigned>(cast<ShapedType>(tensor.getType()).getRank()),
      [&](unsigned dim) { return readSize(tensor, dim); });
}
