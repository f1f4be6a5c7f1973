//===- SoftmaxRows.cpp - The steps of a softmax ---------------------------===//

#include "SoftmaxRows.h"

#include "rota/Transforms/Refusal.h"
#include "rota/Transforms/Structured/Softmax.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace rota;

Value SoftmaxRows::buildConstant(double number) const {
  return arith::ConstantOp::create(builder, loc,
                                   builder.getFloatAttr(element, number));
}

Value SoftmaxRows::buildLowest() const {
  APFloat lowest = APFloat::getLargest(FloatType(element).getFloatSemantics(),
                                       /*Negative=*/true);
  return buildConstant(lowest.convertToDouble());
}

Value SoftmaxRows::buildEmpty() const {
  return tensor::EmptyOp::create(builder, loc, sizes, element);
}

Value SoftmaxRows::buildFilled(Value number) const {
  return linalg::FillOp::create(builder, loc, number, buildEmpty())
      .getResult(0);
}

Value SoftmaxRows::buildMaximum(MappedTensor scores) const {
  return buildGeneric(builder, loc, scores, {buildFilled(buildLowest()), rows},
                      [](ImplicitLocOpBuilder &b, ValueRange x) -> Value {
                        return arith::MaxNumFOp::create(b, x[0], x[1]);
                      })
      .getResult(0);
}

Value SoftmaxRows::buildPowers(MappedTensor scores, Value maximum,
                               Value destination) const {
  return buildGeneric(builder, loc, {scores, {maximum, rows}},
                      {destination, scores.map},
                      [](ImplicitLocOpBuilder &b, ValueRange x) -> Value {
                        return math::ExpOp::create(
                            b, arith::SubFOp::create(b, x[0], x[1]));
                      })
      .getResult(0);
}

Value SoftmaxRows::buildSum(MappedTensor powers, Value start) const {
  return buildGeneric(builder, loc, powers, {start, rows},
                      [](ImplicitLocOpBuilder &b, ValueRange x) -> Value {
                        return arith::AddFOp::create(b, x[0], x[1]);
                      })
      .getResult(0);
}

llvm::Error rota::checkSoftmax(linalg::SoftmaxOp softmax) {
  if (llvm::Error refusal = checkLoops(softmax, {}))
    return refusal;
  Type element = getElementTypeOrSelf(softmax.getInput());
  if (!isa<FloatType>(element) || element.getIntOrFloatBitWidth() > 64 ||
      softmax.getInput().getType() != softmax.getOutput().getType())
    return refuse(softmax.getLoc(), "the softmax's input and result are not "
                                    "floats of one type and shape");
  return llvm::Error::success();
}

SoftmaxSteps rota::expandSoftmax(RewriterBase &rewriter,
                                 linalg::SoftmaxOp softmax) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(softmax);
  Location loc = softmax.getLoc();
  AffineMap all = getIndexingMap(softmax.getInputMutable());
  AffineMap perRow = all.dropResult(softmax.getDimension());
  SoftmaxRows rows(
      rewriter, loc, getElementTypeOrSelf(softmax.getInput()), perRow,
      llvm::map_to_vector(llvm::seq(perRow.getNumResults()), [&](unsigned i) {
        return buildLoopExtent(rewriter, softmax, perRow.getDimPosition(i));
      }));

  MappedTensor scores{softmax.getInput(), all};
  Value maximum = rows.buildMaximum(scores);
  Value powers = rows.buildPowers(scores, maximum, softmax.getOutput());
  Value sum =
      rows.buildSum({powers, all}, rows.buildFilled(rows.buildConstant(0)));
  Value one = rows.buildConstant(1);
  // The sum is at least 1, so its reciprocal loses only a rounding.
  linalg::GenericOp scaling =
      buildGeneric(rewriter, loc, {{sum, perRow}}, {powers, all},
                   [&](ImplicitLocOpBuilder &b, ValueRange x) -> Value {
                     return arith::MulFOp::create(
                         b, x[1], arith::DivFOp::create(b, one, x[0]));
                   });
  rewriter.replaceOp(softmax, scaling);
  return {maximum.getDefiningOp(), powers.getDefiningOp(), sum.getDefiningOp(),
          scaling};
}
