//===- Factors.cpp - What tensor cores multiply ---------------------------===//

#include "Factors.h"

#include "AlignedRows.h"
#include "ThreadCode.h"
#include "Windows.h"
#include "rota/Transforms/ElementBytes.h"
#include "rota/Transforms/Structured/Loops.h"
#include "rota/Transforms/Structured/Product.h"

using namespace rota;
using NVVM::MMATypes;

/// Every instruction takes this much of each row of A, whatever the type.
static constexpr int64_t kStepBytes = 32;

namespace {
/// What the body does to an input before it multiplies it.
struct Casts {
  explicit Casts(OpOperand &input) {
    Value value =
        cast<LinalgOp>(input.getOwner()).getMatchingBlockArgument(&input);
    narrowest = value.getType();
    while (value.hasOneUse() && value.user_begin()->getNumOperands() == 1) {
      Operation *op = *value.user_begin();
      isUnsigned |= isa<arith::ExtUIOp>(op);
      arePlain &= isa<arith::ExtFOp, arith::TruncFOp>(op) ||
                  (isa<arith::ExtSIOp, arith::ExtUIOp>(op) &&
                   isa<BlockArgument>(value));
      value = op->getResult(0);
      if (getElementBytes(value.getType()) < getElementBytes(narrowest))
        narrowest = value.getType();
    }
  }

  Type narrowest;
  bool isUnsigned = false, arePlain = true;
};
} // namespace

static std::optional<MMATypes> getFactorType(Type type, bool isUnsigned) {
  if (type.isSignlessInteger(8))
    return isUnsigned ? MMATypes::u8 : MMATypes::s8;
  if (type.isF16() || type.isBF16())
    return type.isF16() ? MMATypes::f16 : MMATypes::bf16;
  return type.isF32() ? std::optional(MMATypes::tf32) : std::nullopt;
}

static llvm::Error chooseTypes(const FragmentPlan &plan, LinalgOp op,
                               ProductPlan &product) {
  Casts left(*product.left.operand), right(*product.right.operand);
  Type stored = getElementTypeOrSelf(product.right.operand->get());
  Type sum = getElementTypeOrSelf(op->getResult(0));
  bool isHalf = stored.isF16() || stored.isBF16();
  bool leftFits =
      product.left.isInRegisters
          ? isHalf && isa<FloatType>(left.narrowest)
          : left.narrowest == stored &&
                getElementTypeOrSelf(product.left.operand->get()) == stored;
  if (!getFactorType(stored, false) || right.narrowest != stored || !leftFits ||
      !left.arePlain || !right.arePlain ||
      isa<WordDotOp>(op.getBlock()->front()) ||
      !(stored.isInteger() ? sum.isInteger(32) : sum.isF32() || sum == stored))
    return refuse(op.getLoc(), "tensor cores do not multiply these types",
                  "they take two of f16, bf16 or f32 to f32, and i8 to i32");
  product.left.type = *getFactorType(stored, left.isUnsigned);
  product.right.type = *getFactorType(stored, right.isUnsigned);
  if (stored.isF32() && (plan.request.mayRound || plan.request.usesWgmma))
    product.roundsTo = FloatTF32Type::get(op.getContext());
  else if (left.narrowest != stored)
    product.roundsTo = stored;
  if (product.roundsTo && !plan.request.mayRound)
    return refuse(op.getLoc(), "tensor cores would round a factor",
                  "allow that with 'may_round'");
  return llvm::Error::success();
}

llvm::Expected<ProductPlan> rota::matchFactors(const FragmentPlan &plan,
                                               LinalgOp op) {
  Product found = *matchProduct(op);
  if (found.row < 0 || found.column < 0 ||
      !llvm::all_of(
          op.getIndexingMapsArray(),
          [](AffineMap map) { return map.isProjectedPermutation(); }))
    return refuse(op.getLoc(), "the product is no matmul with several rows and "
                               "several columns");
  ProductPlan product{{&op->getOpOperand(found.left)},
                      {&op->getOpOperand(found.right)},
                      static_cast<unsigned>(found.row),
                      static_cast<unsigned>(found.column),
                      static_cast<unsigned>(found.depth)};
  product.left.isInRegisters = !isWindow(plan, product.left.operand->get());
  if (!isWindow(plan, product.right.operand->get()))
    return refuse(op.getLoc(), "the right factor is computed in the loop",
                  "only the left one can come from registers");
  for (const Factor *factor : {&product.left, &product.right})
    if (!getIndexingMap(*factor->operand).isFunctionOfDim(product.depthLoop))
      return refuse(op.getLoc(), "a factor does not change along the sum");
  if (llvm::Error refusal = chooseTypes(plan, op, product))
    return refusal;
  return product;
}

/// Beyond the sum's last term, a fetch must find zeros.
static llvm::Error findDepthLimit(FragmentPlan &plan, const Window &window,
                                  Factor &factor) {
  IndexAlgebra &algebra = plan.algebra;
  Operation *op = factor.operand->getOwner();
  auto fits = [&](const IndexExpr &limit) {
    return endsOnlyAt(algebra, window, factor.depthDim,
                      factor.box[factor.depthDim], limit);
  };
  if (fits(algebra.readSize(window.root, factor.depthDim)))
    return llvm::Error::success();
  auto loop = dyn_cast<scf::ForOp>(op->getParentOp());
  IndexExpr limit = loop ? algebra.read(loop.getUpperBound()) : 0;
  if (!loop || !fits(limit) || algebra.dependsOn(limit, [&](Value value) {
        return !plan.loop.isDefinedOutsideOfLoop(value);
      }))
    return refuse(op->getLoc(),
                  "a step of the sum does not fill the instructions, and is "
                  "not the last",
                  "give it " + Twine(factor.box[factor.depthDim]) + " terms");
  factor.depthLimit = limit;
  return llvm::Error::success();
}

static llvm::Error planFetch(FragmentPlan &plan, const ProductPlan &product,
                             unsigned outerLoop, Factor &factor) {
  Operation *op = factor.operand->getOwner();
  Window window = readWindow(plan, factor.operand->get());
  AffineMap map = getIndexingMap(*factor.operand);
  int64_t bytes = getElementBytes(getElementTypeOrSelf(window.root));
  Side outer = plan.loops.at(op)[outerLoop];
  unsigned last = map.getNumResults() - 1;
  factor.depthDim = *findDimension(map, product.depthLoop);
  factor.isDepthMajor = factor.depthDim == last;
  if (!factor.isDepthMajor && ((bytes != 2 && !product.usesMultiplyAdds()) ||
                               map.getDimPosition(last) != outerLoop))
    return refuse(op->getLoc(), "a factor's last dimension is not the sum's",
                  "only 16-bit factors may also end in the rows or columns; "
                  "see transform.rota.transpose_input");
  if (!plan.request.mayCopy && !hasAlignedRows(window.root))
    return refuse(op->getLoc(),
                  "the rows of input " +
                      Twine(factor.operand->getOperandNumber()) +
                      " are no known multiple of 16 bytes",
                  "allow an aligned copy with 'may_copy'");
  if (!areEqual(plan.algebra, window.offsets[last], 0) &&
      !plan.algebra.divideExactly(window.offsets[last], kPieceBytes / bytes))
    return refuse(op->getLoc(), "a tile starts at no multiple of 16 bytes");

  factor.box.assign(last + 1, 1);
  factor.box[*findDimension(map, outerLoop)] = outer.padded;
  factor.box[factor.depthDim] = product.steps * kStepBytes / bytes;
  // A team's part of a line is whole panels.
  factor.span = TileLayout::chooseSpan(
      bytes * factor.box[last] /
      (factor.isDepthMajor ? 1 : plan.getTeams(outer.axis)));
  for (auto [size, padded] : llvm::zip_equal(window.sizes, factor.box))
    factor.inBounds.push_back(padded == 1 || size == padded);
  return findDepthLimit(plan, window, factor);
}

llvm::Error rota::planFetches(FragmentPlan &plan, LinalgOp op,
                              ProductPlan &product) {
  constexpr int64_t kMaxSteps = 64, kMaxWgmmaColumns = 256;
  const Sides &loops = plan.loops.at(op);
  int64_t bytes =
      getElementBytes(getElementTypeOrSelf(product.right.operand->get()));
  int64_t terms = loops[product.depthLoop].padded;
  if (terms > kMaxSteps * kStepBytes / bytes)
    return refuse(op.getLoc(), "the sum is too long for one step",
                  "tile it in order");
  product.steps = llvm::divideCeilSigned(terms * bytes, kStepBytes);
  if (plan.request.usesWgmma && loops[product.columnLoop].padded >
                                    kMaxWgmmaColumns * plan.request.columnTeams)
    return refuse(op.getLoc(), "a warpgroup takes at most 256 columns");
  if (!product.left.isInRegisters)
    if (llvm::Error refusal =
            planFetch(plan, product, product.rowLoop, product.left))
      return refusal;
  return planFetch(plan, product, product.columnLoop, product.right);
}
