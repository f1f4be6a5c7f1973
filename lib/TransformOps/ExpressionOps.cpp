//===- ExpressionOps.cpp - Ops that compute -------------------------------===//

#include "rota/TransformOps/ExpressionOps.h"

#include "Facts.h"
#include "NamedParams.h"
#include "Rewriting.h"
#include "RunTimeScope.h"
#include "rota/Dialect/RotaDialect.h"
#include "rota/TransformOps/Regions.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/TransformOps/ExpressionOps.cpp.inc"

template <typename Op>
static LogicalResult verifyExpression(Op op) {
  if (llvm::Error error = Expression::parse(op.getExpression()).takeError())
    return op.emitError(toString(std::move(error)));
  return verifyNamedParams(op);
}

/// Evaluates the expression of `op`, which must not give a string.
template <typename Op>
static FailureOr<Expression::Term> evaluateNumber(Op op, ScriptScope &scope) {
  FailureOr<Expression::Term> value = scope.evaluate(op.getExpression());
  if (succeeded(value))
    if (const auto *string = std::get_if<std::string>(&*value))
      return op.emitError() << "expected a number, but \"" << op.getExpression()
                            << "\" is '" << *string << "'";
  return value;
}

//===----------------------------------------------------------------------===//
// DescribeOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure DescribeOp::apply(TransformRewriter &rewriter,
                                              TransformResults &results,
                                              TransformState &state) {
  Operands operands(state);
  Operation *op = operands.getOne(getTarget(), "one op");
  if (!op)
    return reportRefusal(*this, results, "describe", operands.takeRefusal());
  results.setParams(cast<OpResult>(getFacts()), describeOp(op));
  return DiagnosedSilenceableFailure::success();
}

void DescribeOp::getEffects(Effects &effects) { onlyReads(*this, effects); }

//===----------------------------------------------------------------------===//
// FilterOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure FilterOp::apply(TransformRewriter &rewriter,
                                            TransformResults &results,
                                            TransformState &state) {
  SmallVector<Operation *> kept;
  for (Operation *op : state.getPayloadOps(getTargets())) {
    ScriptScope scope(*this, state, getParamNames(), getParams());
    scope.bind("op", describeOp(op));
    FailureOr<Expression::Term> holds = evaluateNumber(*this, scope);
    if (failed(holds))
      return DiagnosedSilenceableFailure::definiteFailure();
    if (std::get<int64_t>(*holds) != 0)
      kept.push_back(op);
  }
  results.set(cast<OpResult>(getKept()), kept);
  return DiagnosedSilenceableFailure::success();
}

void FilterOp::getEffects(Effects &effects) { onlyReads(*this, effects); }

LogicalResult FilterOp::verify() { return verifyExpression(*this); }

//===----------------------------------------------------------------------===//
// EvalOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure EvalOp::apply(TransformRewriter &rewriter,
                                          TransformResults &results,
                                          TransformState &state) {
  FailureOr<Expression::Term> value =
      ScriptScope(*this, state, getParamNames(), getParams())
          .evaluate(getExpression());
  if (failed(value))
    return DiagnosedSilenceableFailure::definiteFailure();

  Attribute param;
  if (const auto *integer = std::get_if<int64_t>(&*value)) {
    auto typed = dyn_cast<transform::ParamType>(getType());
    Type type = typed ? typed.getType() : rewriter.getI64Type();
    unsigned bits = type.getIntOrFloatBitWidth();
    if (!llvm::isIntN(bits, *integer) && !llvm::isUIntN(bits, *integer))
      return emitDefiniteFailure() << *integer << " does not fit in " << type;
    param = rewriter.getIntegerAttr(type, *integer);
  } else {
    param = rewriter.getStringAttr(std::get<std::string>(*value));
  }
  results.setParams(getOperation()->getResult(0), param);
  return DiagnosedSilenceableFailure::success();
}

void EvalOp::getEffects(Effects &effects) { onlyReads(*this, effects); }

LogicalResult EvalOp::verify() { return verifyExpression(*this); }

//===----------------------------------------------------------------------===//
// EvalAtRunTimeOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure EvalAtRunTimeOp::apply(TransformRewriter &rewriter,
                                                   TransformResults &results,
                                                   TransformState &state) {
  Operands operands(state);
  Operation *anchor = operands.getOne(getAt(), "one linalg op");
  if (!isa_and_present<linalg::SoftmaxOp>(anchor))
    anchor = operands.getOne<linalg::LinalgOp>(getAt(), "one linalg op");
  if (!anchor)
    return reportRefusal(*this, results, "evaluate at run time",
                         operands.takeRefusal());
  RunTimeScope scope(*this, state, rewriter, anchor);
  FailureOr<Expression::Term> value = evaluateNumber(*this, scope);
  if (failed(value))
    return DiagnosedSilenceableFailure::definiteFailure();
  results.set(getOperation()->getResult(0), {scope.createDefinition(*value)});
  return DiagnosedSilenceableFailure::success();
}

void EvalAtRunTimeOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

LogicalResult EvalAtRunTimeOp::verify() { return verifyExpression(*this); }

//===----------------------------------------------------------------------===//
// RequireOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure RequireOp::apply(TransformRewriter &rewriter,
                                             TransformResults &results,
                                             TransformState &state) {
  ScriptScope scope(*this, state, getParamNames(), getParams());
  FailureOr<Expression::Term> holds = evaluateNumber(*this, scope);
  if (failed(holds))
    return DiagnosedSilenceableFailure::definiteFailure();
  if (std::get<int64_t>(*holds) != 0)
    return DiagnosedSilenceableFailure::success();
  std::string reads = scope.describeReads();
  return emitSilenceableError() << "\"" << getExpression() << "\" is false"
                                << (reads.empty() ? "" : " for " + reads);
}

void RequireOp::getEffects(Effects &effects) { onlyReads(*this, effects); }

LogicalResult RequireOp::verify() { return verifyExpression(*this); }

//===----------------------------------------------------------------------===//
// IfOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure IfOp::apply(TransformRewriter &rewriter,
                                        TransformResults &results,
                                        TransformState &state) {
  ScriptScope scope(*this, state, getParamNames(), getParams());
  FailureOr<Expression::Term> holds = evaluateNumber(*this, scope);
  if (failed(holds))
    return DiagnosedSilenceableFailure::definiteFailure();
  Region &taken =
      std::get<int64_t>(*holds) != 0 ? getThenRegion() : getElseRegion();
  if (taken.empty())
    return DiagnosedSilenceableFailure::success();
  return applyRegion(taken, state, &results);
}

void IfOp::getEffects(Effects &effects) { runsRegions(*this, effects); }

LogicalResult IfOp::verify() {
  return success(succeeded(verifyExpression(*this)) &&
                 succeeded(verifyYieldedTypes(*this)));
}

namespace {
struct ExpressionExtension
    : transform::TransformDialectExtension<ExpressionExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ExpressionExtension)

  void init() {
    declareGeneratedDialect<affine::AffineDialect>();
    declareGeneratedDialect<RotaDialect>();
    declareGeneratedDialect<tensor::TensorDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "rota/TransformOps/ExpressionOps.cpp.inc"
        >();
  }
};
} // namespace

void rota::registerExpressionOps(DialectRegistry &registry) {
  registry.addExtensions<ExpressionExtension>();
}
