//===- UnrollVectors.cpp - Native-width vectors ---------------------------===//
//
// A one-to-many type conversion, from a vector to its VectorPieces. Stock
// unrolling skips masked transfers and loop-carried vectors, which is all that
// an edge tile consists of.
//
//===----------------------------------------------------------------------===//

#include "rota/Transforms/CPU/UnrollVectors.h"

#include "TransferUnroller.h"
#include "VectorPieces.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SCF/Transforms/Patterns.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace rota;

/// Beyond this, a vector is an untiled op by mistake, and no register tile.
static constexpr int64_t kMaxPieces = 4096;

static bool needsUnrolling(Type type, int64_t lanes) {
  auto vector = dyn_cast<VectorType>(type);
  return vector && !vector.isScalable() &&
         (vector.getRank() > 1 || vector.getNumElements() > lanes);
}

static Value joinPieces(OpBuilder &b, Location loc, VectorType type,
                        ValueRange pieces) {
  Value flat = ub::PoisonOp::create(
      b, loc, VectorType::get(type.getNumElements(), type.getElementType()));
  int64_t offset = 0;
  for (Value piece : pieces) {
    flat = vector::InsertStridedSliceOp::create(b, loc, piece, flat, offset, 1);
    offset += cast<VectorType>(piece.getType()).getNumElements();
  }
  return vector::ShapeCastOp::create(b, loc, type, flat);
}

static SmallVector<Value> splitVector(OpBuilder &b, Location loc,
                                      TypeRange pieceTypes, Value whole) {
  auto type = cast<VectorType>(whole.getType());
  Value flat = b.createOrFold<vector::ShapeCastOp>(
      loc, VectorType::get(type.getNumElements(), type.getElementType()),
      whole);
  SmallVector<Value> pieces;
  int64_t offset = 0;
  for (Type piece : pieceTypes) {
    int64_t size = cast<VectorType>(piece).getNumElements();
    pieces.push_back(b.createOrFold<vector::ExtractStridedSliceOp>(
        loc, flat, ArrayRef(offset), ArrayRef(size), ArrayRef<int64_t>(1)));
    offset += size;
  }
  return pieces;
}

/// Whether each piece of `op`'s results comes from the same piece of its
/// operands, or from scalars.
static bool isPiecewise(Operation *op) {
  if (auto broadcast = dyn_cast<vector::BroadcastOp>(op))
    return !isa<VectorType>(broadcast.getSourceType());
  return op->hasTrait<OpTrait::Elementwise>() && op->getNumRegions() == 0;
}

static bool keepsPieces(vector::ShapeCastOp cast, int64_t lanes) {
  auto getTypes = [&](VectorType type) {
    return needsUnrolling(type, lanes) ? VectorPieces(type, lanes).getTypes()
                                       : SmallVector<Type>{type};
  };
  return getTypes(cast.getSourceVectorType()) == getTypes(cast.getType());
}

static bool canUnroll(Operation *op, int64_t lanes) {
  auto needsIt = [&](Type type) { return needsUnrolling(type, lanes); };
  if (auto transfer = dyn_cast<VectorTransferOpInterface>(op))
    return needsIt(transfer.getVectorType()) && canUnrollTransfer(transfer);
  if (auto cast = dyn_cast<vector::ShapeCastOp>(op))
    return (needsIt(cast.getType()) || needsIt(cast.getSourceVectorType())) &&
           keepsPieces(cast, lanes);
  return llvm::any_of(op->getResultTypes(), needsIt) &&
         (isPiecewise(op) || isa<scf::ForOp, scf::IfOp>(op)) &&
         !isa<vector::MaskOp>(op->getParentOp());
}

namespace {
/// Everything but control flow, which stock patterns convert.
class UnrollOp : public ConversionPattern {
public:
  UnrollOp(const TypeConverter &converter, MLIRContext *context, int64_t lanes)
      : ConversionPattern(converter, MatchAnyOpTypeTag(), /*benefit=*/1,
                          context),
        lanes(lanes) {}

  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<ValueRange> operands,
                  ConversionPatternRewriter &rewriter) const override {
    SmallVector<SmallVector<Value>> results;
    if (auto read = dyn_cast<vector::TransferReadOp>(op)) {
      results.push_back(unrollRead(rewriter, read, lanes));
    } else if (auto write = dyn_cast<vector::TransferWriteOp>(op)) {
      for (Value tensor : unrollWrite(rewriter, write, operands[0], lanes))
        results.push_back({tensor});
    } else if (isa<vector::ShapeCastOp>(op)) {
      results.emplace_back(operands[0]);
    } else if (isPiecewise(op)) {
      results = repeatForEachPiece(op, operands, rewriter);
    } else {
      return failure();
    }
    rewriter.replaceOpWithMultiple(op, std::move(results));
    return success();
  }

private:
  SmallVector<SmallVector<Value>>
  repeatForEachPiece(Operation *op, ArrayRef<ValueRange> operands,
                     OpBuilder &builder) const {
    auto types = llvm::map_to_vector(op->getResultTypes(), [&](Type type) {
      return VectorPieces(cast<VectorType>(type), lanes).getTypes();
    });
    SmallVector<SmallVector<Value>> results(op->getNumResults());
    for (size_t piece = 0; piece < types.front().size(); ++piece) {
      OperationState state(op->getLoc(), op->getName());
      state.addAttributes(op->getAttrs());
      for (ValueRange operand : operands)
        state.addOperands(operand[operand.size() == 1 ? 0 : piece]);
      for (ArrayRef<Type> pieceTypes : types)
        state.addTypes(pieceTypes[piece]);
      for (OpResult result : builder.create(state)->getResults())
        results[result.getResultNumber()].push_back(result);
    }
    return results;
  }

  int64_t lanes;
};
} // namespace

int64_t rota::getNativeLanes(Operation *scope, int64_t vectorBytes) {
  int64_t widest = 1;
  scope->walk([&](Operation *op) {
    for (Type type : op->getResultTypes())
      if (auto vector = dyn_cast<VectorType>(type))
        widest = std::max<int64_t>(
            widest, DataLayout().getTypeSize(vector.getElementType()));
  });
  return std::max<int64_t>(1, vectorBytes / widest);
}

llvm::Error rota::checkUnrollVectors(Operation *scope, int64_t lanes) {
  if (lanes < 1)
    return refuse(scope->getLoc(), "a vector needs at least one lane");
  Operation *oversized = nullptr;
  scope->walk([&](Operation *op) {
    SmallVector<Type> types(op->getResultTypes());
    llvm::append_range(types, op->getOperandTypes());
    for (Type type : types)
      if (needsUnrolling(type, lanes)) {
        VectorPieces pieces(cast<VectorType>(type), lanes);
        if (pieces.getNumRows() *
                    llvm::divideCeilSigned(pieces.getRowLength(), lanes) >
                kMaxPieces &&
            !oversized)
          oversized = op;
      }
  });
  if (oversized)
    return refuse(oversized->getLoc(),
                  "a vector would become more than " + Twine(kMaxPieces) +
                      " pieces",
                  "tile the op to a few registers before vectorizing it");
  return llvm::Error::success();
}

void rota::unrollVectors(RewriterBase &rewriter, Operation *scope,
                         int64_t lanes) {
  TypeConverter converter;
  converter.addConversion([&](Type type, SmallVectorImpl<Type> &results) {
    if (needsUnrolling(type, lanes))
      results.append(VectorPieces(cast<VectorType>(type), lanes).getTypes());
    else
      results.push_back(type);
    return success();
  });
  converter.addSourceMaterialization(
      [](OpBuilder &b, VectorType type, ValueRange pieces, Location loc) {
        return joinPieces(b, loc, type, pieces);
      });
  converter.addTargetMaterialization(
      [](OpBuilder &b, TypeRange types, ValueRange whole, Location loc) {
        return splitVector(b, loc, types, whole.front());
      });

  MLIRContext *context = scope->getContext();
  RewritePatternSet patterns(context);
  patterns.add<UnrollOp>(converter, context, lanes);
  scf::populateSCFStructuralTypeConversions(converter, patterns);

  ConversionTarget target(*context);
  target.markUnknownOpDynamicallyLegal([&](Operation *op) {
    // A yield follows its parent, which is converted first.
    if (isa<scf::YieldOp>(op))
      return !isa<scf::ForOp, scf::IfOp>(op->getParentOp()) ||
             llvm::equal(op->getOperandTypes(),
                         op->getParentOp()->getResultTypes());
    return op == scope || !canUnroll(op, lanes);
  });

  ConversionConfig config;
  config.listener =
      dyn_cast_if_present<RewriterBase::Listener>(rewriter.getListener());
  config.allowPatternRollback = false;
  config.foldingMode = DialectConversionFoldingMode::Never;
  if (failed(
          applyPartialConversion(scope, target, std::move(patterns), config)))
    llvm::reportFatalInternalError("an op marked for unrolling has no pattern");
}
