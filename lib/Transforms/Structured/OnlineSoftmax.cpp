//===- OnlineSoftmax.cpp - Attention, by blocks of keys -------------------===//
//
// Each row keeps its maximum so far, and its sums are relative to that:
//
//   for each block of keys
//     x = the block's scores
//     m' = max(m, max(x))      c = exp(m - m')      p = exp(x - m')
//     l = l * c + sum(p)       o = o * c + p * values
//   result = o / l
//
// The ops on x, m and l have the softmax's loops, and those on o the
// contraction's.
//
//===----------------------------------------------------------------------===//

#include "SoftmaxRows.h"
#include "rota/Transforms/Layout/LoadedTensors.h"
#include "rota/Transforms/Refusal.h"
#include "rota/Transforms/Structured/Group.h"
#include "rota/Transforms/Structured/Product.h"
#include "rota/Transforms/Structured/Softmax.h"
#include "rota/Transforms/Structured/TileGroup.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

using namespace rota;

/// The ops that compute the scores, along the keys.
static Group findScoreGroup(linalg::SoftmaxOp softmax) {
  auto isProduct = [](Operation *op) { return matchProduct(op).has_value(); };
  return findGroup(softmax, softmax.getDimension(), [&](Operation *op) {
    return op->isBeforeInBlock(softmax) && (isPointwise(op) || isProduct(op)) &&
           llvm::none_of(op->getUsers(), isProduct);
  });
}

llvm::Expected<Attention> rota::matchAttention(Operation *op) {
  std::optional<Product> product = matchProduct(op);
  if (!product || product->slides)
    return refuse(op->getLoc(), "the op is no contraction on tensors");
  auto contraction = cast<LinalgOp>(op);
  OpOperand *weights = &op->getOpOperand(0), *values = &op->getOpOperand(1);
  if (!weights->get().getDefiningOp<linalg::SoftmaxOp>())
    std::swap(weights, values);
  auto softmax = weights->get().getDefiningOp<linalg::SoftmaxOp>();
  if (!softmax || softmax->getBlock() != op->getBlock())
    return refuse(op->getLoc(), "no softmax beside the op gives it an input");
  if (llvm::Error refusal = checkSoftmax(softmax))
    return refusal;
  if (getReads(weights->get()).size() != 1)
    return refuse(softmax.getLoc(), "something else reads the softmax too");

  for (const auto &member : findScoreGroup(softmax))
    if (!stayUnchanged(member.first->getOperands(), op))
      return refuse(
          member.first->getLoc(),
          "the scores come from a buffer that may be written before the op");

  AffineMap map = getIndexingMap(*weights);
  if (!map.isProjectedPermutation() ||
      contraction.getNumReductionLoops() != 1 ||
      map.getDimPosition(softmax.getDimension()) != product->depth ||
      !canSlice(op, product->depth))
    return refuse(op->getLoc(),
                  "the op does not sum over just the softmax's dimension");
  Value start = contraction.getDpsInits().front();
  auto fill = start.getDefiningOp<linalg::FillOp>();
  if (!fill || !matchPattern(fill.value(), m_AnyZeroFloat()) ||
      getElementTypeOrSelf(start) != getElementTypeOrSelf(weights->get()))
    return refuse(op->getLoc(),
                  "the op does not start from zeros of the softmax's type");
  return Attention{contraction, softmax, weights, values,
                   static_cast<unsigned>(product->depth)};
}

int64_t rota::findQueryLoop(const Attention &attention) {
  AffineMap weights = getIndexingMap(*attention.weights);
  if (findDimension(weights, attention.keyLoop) != weights.getNumResults() - 1)
    return -1;
  Product product = *matchProduct(attention.contraction);
  return attention.weights->getOperandNumber() == product.left ? product.row
                                                               : product.column;
}

SmallVector<Operation *> rota::findScoreOps(const Attention &attention) {
  Group group = findScoreGroup(attention.softmax);
  return llvm::to_vector(llvm::make_first_range(group));
}

llvm::Error rota::checkOnlineSoftmax(const Attention &attention, int64_t block,
                                     int64_t innermost) {
  Operation *op = attention.contraction;
  if (block < 1)
    return refuse(op->getLoc(), "a block must have at least one key");
  Group all = findScoreGroup(attention.softmax);
  all[op] = {attention.keyLoop};
  if (block % getAlignment(all, 0) != 0)
    return refuse(op->getLoc(), "a block would end inside an operand's panel",
                  "give a multiple of " + Twine(getAlignment(all, 0)));
  if (innermost != -1 &&
      (innermost < 0 || innermost == attention.keyLoop ||
       !getIndexingMap(*attention.weights).isFunctionOfDim(innermost)))
    return refuse(op->getLoc(),
                  "loop " + Twine(innermost) +
                      " does not run across the softmax's rows",
                  "name a parallel loop that indexes the softmax, or -1");
  return llvm::Error::success();
}

/// `map`, with `loop` in the last place if it has that loop.
static AffineMap moveLast(AffineMap map, int64_t loop) {
  std::optional<unsigned> place =
      loop < 0 ? std::nullopt : findDimension(map, loop);
  if (!place)
    return map;
  return map.dropResult(*place).insertResult(map.getResult(*place),
                                             map.getNumResults() - 1);
}

static SmallVector<OpFoldResult> buildShape(OpBuilder &builder, Operation *op,
                                            AffineMap map) {
  return llvm::map_to_vector(llvm::seq(map.getNumResults()), [&](unsigned i) {
    return buildLoopExtent(builder, op, map.getDimPosition(i));
  });
}

/// Stores the temporary that `input` reads with its loop `loop` last, and
/// likewise those that it is computed from. `input`'s op is a generic.
static void storeAlong(RewriterBase &rewriter, OpOperand &input, int64_t loop) {
  auto producer = input.get().getDefiningOp<LinalgOp>();
  std::optional<unsigned> place =
      loop < 0 ? std::nullopt : findDimension(getIndexingMap(input), loop);
  if (!place || !isStructured(producer) || producer->getNumResults() != 1 ||
      producer->getBlock() != input.getOwner()->getBlock() ||
      getReads(input.get()).size() != 1 || isa<linalg::FillOp>(producer))
    return;
  Value start = producer.getDpsInits().front();
  auto fill = start.getDefiningOp<linalg::FillOp>();
  if (!fill && !start.getDefiningOp<tensor::EmptyOp>())
    return;

  forwardSizes(rewriter, producer);
  linalg::GenericOp generic = generalize(rewriter, producer);
  OpOperand &destination = *generic.getDpsInitOperand(0);
  unsigned ownLoop = getIndexingMap(destination).getDimPosition(*place);
  AffineMap map = moveLast(getIndexingMap(destination), ownLoop);
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(generic);
  Value storage = tensor::EmptyOp::create(rewriter, generic.getLoc(),
                                          buildShape(rewriter, generic, map),
                                          getElementTypeOrSelf(start));
  if (fill)
    storage =
        linalg::FillOp::create(rewriter, fill.getLoc(), fill.value(), storage)
            .getResult(0);
  setOperand(rewriter, destination, storage, map);
  setOperand(rewriter, input, input.get(),
             moveLast(getIndexingMap(input), loop));
  if (fill && fill->use_empty())
    rewriter.eraseOp(fill);
  for (OpOperand *source : generic.getDpsInputOperands())
    storeAlong(rewriter, *source, ownLoop);
}

namespace {
class OnlineSoftmax {
public:
  OnlineSoftmax(RewriterBase &rewriter, const Attention &attention,
                int64_t innermost);

  Operation *run(int64_t block);

private:
  /// The scores of one block, in a temporary.
  MappedTensor buildScores(const AxisTile &keys);
  /// Updates the maximum, the sum and the output.
  SmallVector<Value> buildStep(const AxisTile &keys, ValueRange carried);
  Value buildScaled(MappedTensor tensor, MappedTensor factors);
  Value buildResult(Value sum, Value output, OpFoldResult keys);

  RewriterBase &rewriter;
  Attention attention;
  Location loc;
  Group scoreOps;
  /// The softmax's loop that lies closest, or -1.
  int64_t closest = -1;
  /// From the softmax's loops to the rows.
  AffineMap perRow;
  /// From the contraction's loops to the softmax's, and to the output.
  AffineMap toSoftmax, outputMap;
  std::optional<SoftmaxRows> rows;
};
} // namespace

OnlineSoftmax::OnlineSoftmax(RewriterBase &rewriter, const Attention &attention,
                             int64_t innermost)
    : rewriter(rewriter), attention(attention),
      loc(attention.contraction->getLoc()),
      scoreOps(findScoreGroup(attention.softmax)),
      toSoftmax(getIndexingMap(*attention.weights)),
      outputMap(moveLast(getIndexingMap(attention.contraction->getResult(0)),
                         innermost)) {
  linalg::SoftmaxOp softmax = attention.softmax;
  if (innermost >= 0)
    closest = *findDimension(toSoftmax, innermost);
  perRow = moveLast(getIndexingMap(softmax.getInputMutable())
                        .dropResult(softmax.getDimension()),
                    closest);
  rows.emplace(rewriter, softmax.getLoc(),
               getElementTypeOrSelf(softmax.getInput()), perRow,
               buildShape(rewriter, softmax, perRow));
}

MappedTensor OnlineSoftmax::buildScores(const AxisTile &keys) {
  // The softmax is tiled only for its input, which a copy then reads.
  IRMapping tiles =
      buildTiles(rewriter, scoreOps, keys, DenseMap<OpOperand *, Value>());
  auto softmax =
      cast<linalg::SoftmaxOp>(tiles.lookup(attention.softmax.getOperation()));
  AffineMap all = getIndexingMap(softmax.getInputMutable());
  linalg::GenericOp reader = buildGeneric(
      rewriter, loc, {{softmax.getInput(), all}}, {softmax.getOutput(), all},
      [](ImplicitLocOpBuilder &, ValueRange x) { return x[0]; });
  rewriter.eraseOp(softmax);
  OpOperand &input = reader->getOpOperand(0);
  if (!isStructured(input.get().getDefiningOp()))
    return {reader.getResult(0), all};
  storeAlong(rewriter, input, closest);
  MappedTensor scores{input.get(), getIndexingMap(input)};
  rewriter.eraseOp(reader);
  return scores;
}

Value OnlineSoftmax::buildScaled(MappedTensor tensor, MappedTensor factors) {
  // The ops have the loops of `tensor`'s dimensions.
  AffineMap toLoops = inverseAndBroadcastProjectedPermutation(tensor.map);
  return buildGeneric(rewriter, loc,
                      {{factors.tensor, factors.map.compose(toLoops)}},
                      {tensor.tensor, tensor.map.compose(toLoops)},
                      [](ImplicitLocOpBuilder &b, ValueRange x) -> Value {
                        return arith::MulFOp::create(b, x[0], x[1]);
                      })
      .getResult(0);
}

SmallVector<Value> OnlineSoftmax::buildStep(const AxisTile &keys,
                                            ValueRange carried) {
  Value maximum = carried[0], sum = carried[1], output = carried[2];
  MappedTensor scores = buildScores(keys);
  AffineMap same = rewriter.getMultiDimIdentityMap(perRow.getNumResults());
  Value largest = rows->buildMaximum(scores);
  Value factors =
      buildGeneric(rewriter, loc, {{maximum, same}, {largest, same}},
                   {rows->buildEmpty(), same},
                   [](ImplicitLocOpBuilder &b, ValueRange x) -> Value {
                     Value raised = arith::MaxNumFOp::create(b, x[0], x[1]);
                     return math::ExpOp::create(
                         b, arith::SubFOp::create(b, x[0], raised));
                   })
          .getResult(0);
  maximum = buildGeneric(rewriter, loc, {{largest, same}}, {maximum, same},
                         [](ImplicitLocOpBuilder &b, ValueRange x) -> Value {
                           return arith::MaxNumFOp::create(b, x[1], x[0]);
                         })
                .getResult(0);
  Value powers = rows->buildPowers(scores, maximum, scores.tensor);
  sum = rows->buildSum({powers, scores.map},
                       buildScaled({sum, perRow}, {factors, perRow}));

  Value values =
      sliceOperand(rewriter, *attention.values, attention.keyLoop, keys);
  output =
      buildScaled({output, outputMap}, {factors, perRow.compose(toSoftmax)});
  linalg::GenericOp step = generalize(
      rewriter, cast<LinalgOp>(rewriter.clone(*attention.contraction)));
  setOperand(rewriter,
             step->getOpOperand(attention.weights->getOperandNumber()), powers,
             scores.map.compose(toSoftmax));
  setOperand(rewriter, step->getOpOperand(attention.values->getOperandNumber()),
             values, getIndexingMap(*attention.values));
  setOperand(rewriter, *step.getDpsInitOperand(0), output, outputMap);
  return {maximum, sum, step.getResult(0)};
}

Value OnlineSoftmax::buildResult(Value sum, Value output, OpFoldResult keys) {
  // With no key the sum is 0, and so is the result.
  Value one = rows->buildConstant(1);
  Value isEmpty = rewriter.createOrFold<arith::CmpIOp>(
      loc, arith::CmpIPredicate::eq,
      getValueOrCreateConstantIndexOp(rewriter, loc, keys),
      arith::ConstantIndexOp::create(rewriter, loc, 0));
  OpResult result = attention.contraction->getResult(0);
  AffineMap toLoops =
      inverseAndBroadcastProjectedPermutation(getIndexingMap(result));
  return buildGeneric(
             rewriter, loc,
             {{output, outputMap.compose(toLoops)},
              {sum, perRow.compose(toSoftmax).compose(toLoops)}},
             {getStorage(result), getIndexingMap(result).compose(toLoops)},
             [&](ImplicitLocOpBuilder &b, ValueRange x) -> Value {
               Value total =
                   b.createOrFold<arith::SelectOp>(isEmpty, one, x[1]);
               return arith::MulFOp::create(
                   b, x[0], arith::DivFOp::create(b, one, total));
             })
      .getResult(0);
}

Operation *OnlineSoftmax::run(int64_t block) {
  LinalgOp contraction = attention.contraction;
  OpFoldResult keys = buildLoopExtent(rewriter, contraction, attention.keyLoop);
  Value zero = rows->buildConstant(0);
  Value output = tensor::EmptyOp::create(
      rewriter, loc, buildShape(rewriter, contraction, outputMap),
      zero.getType());
  SmallVector<Value> starts = {
      rows->buildFilled(rows->buildLowest()), rows->buildFilled(zero),
      linalg::FillOp::create(rewriter, loc, zero, output).getResult(0)};
  auto loop = scf::ForOp::create(
      rewriter, loc, arith::ConstantIndexOp::create(rewriter, loc, 0),
      getValueOrCreateConstantIndexOp(rewriter, loc, keys),
      arith::ConstantIndexOp::create(rewriter, loc, block), starts);

  rewriter.setInsertionPointToStart(loop.getBody());
  Value first = loop.getInductionVar();
  OpFoldResult size =
      buildTileSize(rewriter, loc, first, rewriter.getIndexAttr(block), keys);
  scf::YieldOp::create(rewriter, loc,
                       buildStep({{first}, {size}}, loop.getRegionIterArgs()));

  rewriter.setInsertionPointAfter(loop);
  rewriter.replaceAllUsesWith(
      contraction->getResult(0),
      buildResult(loop.getResult(1), loop.getResult(2), keys));
  SmallVector<Operation *> replaced(llvm::make_first_range(scoreOps));
  replaced.push_back(contraction);
  eraseGroup(rewriter, replaced);
  return loop;
}

Operation *rota::makeSoftmaxOnline(RewriterBase &rewriter,
                                   const Attention &attention, int64_t block,
                                   int64_t innermost) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(attention.contraction);
  return OnlineSoftmax(rewriter, attention, innermost).run(block);
}
