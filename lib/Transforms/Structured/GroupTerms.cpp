//===- GroupTerms.cpp - Several integer terms at a time -------------------===//
//
// Vector units multiply the two or four narrow numbers in a 32-bit word, and
// add the products, in one instruction. For four, one side must be unsigned and
// the other signed. Where both are alike, the left one is shifted by 128, and
// 128 times the sum of the right one is taken off again.
//
//===----------------------------------------------------------------------===//

#include "rota/Dialect/RotaDialect.h"
#include "rota/Transforms/Refusal.h"
#include "rota/Transforms/Structured/Group.h"
#include "rota/Transforms/Structured/Operands.h"
#include "rota/Transforms/Structured/Product.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace rota;

/// The highest bit of each byte.
static constexpr uint32_t kByteSigns = 0x80808080;

/// The extension of input `number`, if its result is a factor that fits in its
/// share of a word.
static Operation *getNarrowFactor(LinalgOp op, unsigned number, int64_t terms) {
  BlockArgument element = op.getBlock()->getArgument(number);
  Operation *extension = element.hasOneUse() ? *element.user_begin() : nullptr;
  if (!isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(extension) ||
      !llvm::all_of(extension->getUsers(), llvm::IsaPred<arith::MulIOp>))
    return nullptr;
  int64_t bits = element.getType().getIntOrFloatBitWidth();
  if (terms == 2 && isa<arith::ExtUIOp>(extension))
    ++bits;
  return bits * terms <= 32 ? extension : nullptr;
}

llvm::Error rota::checkGroupTerms(LinalgOp op, int64_t terms) {
  // Two extensions, the product, the sum and the yield.
  constexpr size_t kBodySize = 5;
  if (terms != 2 && terms != 4)
    return refuse(op.getLoc(), "a word holds 2 or 4 terms");
  std::optional<Product> product = matchProduct(op);
  if (!product || !getElementTypeOrSelf(op->getResult(0)).isInteger(32) ||
      !getNarrowFactor(op, 0, terms) || !getNarrowFactor(op, 1, terms) ||
      op.getBlock()->getOperations().size() != kBodySize)
    return refuse(op.getLoc(),
                  Twine("the op does not sum products in i32 of integers that "
                        "fit in ") +
                      (terms == 2 ? "16 signed bits" : "a byte"));
  AffineMap right = getIndexingMap(op->getOpOperand(product->right));
  for (unsigned loop : llvm::seq(op.getNumLoops()))
    if ((isReduction(op, loop) && !findDimension(right, loop)) ||
        !right.isProjectedPermutation() ||
        !findDimension(getIndexingMap(op->getOpOperand(product->left)),
                       product->depth))
      return refuse(op.getLoc(), "a reduction is no dimension of an input");
  return llvm::Error::success();
}

namespace {
class TermGrouper {
public:
  TermGrouper(RewriterBase &rewriter, LinalgOp op, int64_t terms)
      : rewriter(rewriter), op(op), loc(op.getLoc()), terms(terms),
        product(*matchProduct(op)),
        extent(buildLoopExtent(rewriter, op, product.depth)) {}

  PreparedOp run();

private:
  bool isUnsigned(unsigned input) const {
    return isa<arith::ExtUIOp>(getNarrowFactor(op, input, terms));
  }
  bool shiftsLeftInput() const {
    return terms == 4 && isUnsigned(0) == isUnsigned(1);
  }
  OpFoldResult compute(AffineExpr ofExtent) {
    return affine::makeComposedFoldedAffineApply(rewriter, loc, ofExtent,
                                                 {extent});
  }

  MappedTensor buildWords(unsigned input);
  Value buildDot(ImplicitLocOpBuilder &b, Value sum, Value left, Value right);
  /// The sum starts from the terms that fill no word.
  Value buildStart();
  /// What the shift of the left input adds, for each run of the right one.
  MappedTensor buildExcess(MappedTensor right);

  RewriterBase &rewriter;
  LinalgOp op;
  Location loc;
  int64_t terms;
  Product product;
  OpFoldResult extent;
  SmallVector<Operation *> producers;
};
} // namespace

static Value buildWord(ImplicitLocOpBuilder &b, uint64_t bits) {
  return arith::ConstantIntOp::create(b, static_cast<int32_t>(bits), 32);
}

MappedTensor TermGrouper::buildWords(unsigned input) {
  Value source = op->getOperand(input);
  AffineMap map = getIndexingMap(op->getOpOperand(input));
  unsigned dimension = *findDimension(map, product.depth);
  SmallVector<OpFoldResult> sizes =
      tensor::getMixedSizes(rewriter, loc, source);
  sizes[dimension] = compute(rewriter.getAffineSymbolExpr(0).floorDiv(terms));
  AffineMap same = rewriter.getMultiDimIdentityMap(sizes.size());
  AffineExpr index = rewriter.getAffineDimExpr(dimension);
  auto parts = llvm::map_to_vector(llvm::seq(terms), [&](int64_t part) {
    return MappedTensor{source, same.replace(index, index * terms + part,
                                             same.getNumDims(), 0)};
  });

  Type type = rewriter.getI32Type();
  int64_t bits = 32 / terms;
  producers.push_back(buildGeneric(
      rewriter, loc, parts,
      {tensor::EmptyOp::create(rewriter, loc, sizes, type), same},
      [&](ImplicitLocOpBuilder &b, ValueRange x) {
        bool isShifted = input == product.left && shiftsLeftInput();
        Value word = buildWord(b, isShifted ? kByteSigns : 0);
        for (auto [place, narrow] : llvm::enumerate(x.drop_back())) {
          Value part = clone(b, getNarrowFactor(op, input, terms), type, narrow)
                           ->getResult(0);
          part = arith::AndIOp::create(b, part, buildWord(b, (1 << bits) - 1));
          part = arith::ShLIOp::create(b, part, buildWord(b, place * bits));
          word = arith::XOrIOp::create(b, word, part);
        }
        return word;
      }));
  return {producers.back()->getResult(0), map};
}

Value TermGrouper::buildDot(ImplicitLocOpBuilder &b, Value sum, Value left,
                            Value right) {
  if (isUnsigned(product.right))
    std::swap(left, right);
  return WordDotOp::create(b, sum, left, right, terms);
}

Value TermGrouper::buildStart() {
  Value start = op.getDpsInits().front();
  AffineExpr count = rewriter.getAffineSymbolExpr(0);
  OpFoldResult rest = compute(count % terms);
  if (isZeroInteger(rest))
    return start;
  Group alone;
  alone[op] = {static_cast<unsigned>(product.depth)};
  IRMapping tiles = buildTiles(
      rewriter, alone, {{compute(count.floorDiv(terms) * terms)}, {rest}},
      {{op.getDpsInitOperand(0), start}});
  producers.push_back(tiles.lookup(op.getOperation()));
  producers.back()->setDiscardableAttrs(ArrayRef<NamedAttribute>());
  return rewriter.createOrFold<tensor::CastOp>(loc, start.getType(),
                                               producers.back()->getResult(0));
}

MappedTensor TermGrouper::buildExcess(MappedTensor right) {
  AffineMap kept = rewriter.getMultiDimIdentityMap(right.map.getNumResults());
  AffineMap all = kept;
  SmallVector<OpFoldResult> sizes;
  for (unsigned dimension : llvm::reverse(llvm::seq(all.getNumResults())))
    if (isReduction(op, right.map.getDimPosition(dimension)))
      kept = kept.dropResult(dimension);
    else
      sizes.insert(sizes.begin(),
                   buildExtent(rewriter, loc, right.tensor, dimension));
  Value zero = arith::ConstantIntOp::create(rewriter, loc, 0, 32);
  Value empty = tensor::EmptyOp::create(rewriter, loc, sizes, zero.getType());
  producers.push_back(buildGeneric(
      rewriter, loc, {{right.tensor, all}},
      {linalg::FillOp::create(rewriter, loc, zero, empty).getResult(0), kept},
      [&](ImplicitLocOpBuilder &b, ValueRange x) -> Value {
        Value none = buildWord(b, 0);
        return arith::AddIOp::create(
            b, x[1], buildDot(b, none, buildWord(b, kByteSigns), x[0]));
      }));
  return {producers.back()->getResult(0), kept.compose(right.map)};
}

PreparedOp TermGrouper::run() {
  MappedTensor left = buildWords(product.left);
  MappedTensor right = buildWords(product.right);
  MappedTensor excess = shiftsLeftInput() ? buildExcess(right) : MappedTensor();
  AffineMap map = getIndexingMap(op->getResult(0));
  linalg::GenericOp grouped =
      buildGeneric(rewriter, loc, {left, right}, {buildStart(), map},
                   [&](ImplicitLocOpBuilder &b, ValueRange x) {
                     return buildDot(b, x[2], x[0], x[1]);
                   });
  linalg::GenericOp last = grouped;
  if (excess.tensor) {
    AffineMap toLoops = inverseAndBroadcastProjectedPermutation(map);
    last = buildGeneric(rewriter, loc,
                        {{excess.tensor, excess.map.compose(toLoops)}},
                        {grouped.getResult(0), map.compose(toLoops)},
                        [](ImplicitLocOpBuilder &b, ValueRange x) -> Value {
                          return arith::SubIOp::create(b, x[1], x[0]);
                        });
  }
  rewriter.replaceOp(op, last);
  return {grouped, producers};
}

PreparedOp rota::groupTerms(RewriterBase &rewriter, LinalgOp op,
                            int64_t terms) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  return TermGrouper(rewriter, op, terms).run();
}
