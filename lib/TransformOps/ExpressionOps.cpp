//===- ExpressionOps.cpp - Ops that compute -------------------------------===//

#include "rota/TransformOps/ExpressionOps.h"

#include "NamedParams.h"
#include "Rewriting.h"
#include "RunTimeScope.h"
#include "rota/Dialect/GatherSlices.h"
#include "rota/TransformOps/Regions.h"
#include "rota/Transforms/ElementBytes.h"
#include "rota/Transforms/Layout/CombineLayouts.h"
#include "rota/Transforms/Layout/Relayouts.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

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

static ArrayAttr describeSizes(Builder &builder, ArrayRef<int64_t> sizes) {
  return builder.getArrayAttr(
      llvm::map_to_vector(sizes, [&](int64_t size) -> Attribute {
        if (ShapedType::isDynamic(size))
          return builder.getStringAttr("?");
        return builder.getI64IntegerAttr(size);
      }));
}

static int64_t countIterations(ArrayRef<int64_t> sizes) {
  if (llvm::is_contained(sizes, 0))
    return 0;
  int64_t product = 1;
  for (int64_t size : sizes)
    if (ShapedType::isDynamic(size) ||
        llvm::MulOverflow(product, size, product))
      return ShapedType::kDynamic;
  return product;
}

static int64_t getInnerLoop(AffineMap map) {
  if (map.getNumResults() == 0)
    return -1;
  auto loop = dyn_cast<AffineDimExpr>(map.getResults().back());
  return loop ? int64_t{loop.getPosition()} : -1;
}

static DictionaryAttr describe(Builder &builder, const RelayoutFacts &facts) {
  return builder.getDictionaryAttr(
      {{"bytes", builder.getI64IntegerAttr(facts.bytes)},
       {"choices", builder.getI64IntegerAttr(facts.choices)},
       {"aligned_run", builder.getI64IntegerAttr(facts.alignedRun)},
       {"read_loop", builder.getI64IntegerAttr(facts.readLoop)},
       {"linear", builder.getBoolAttr(facts.isLinear)},
       {"streams", builder.getBoolAttr(facts.streams)},
       {"transposed_bytes", builder.getI64IntegerAttr(facts.transposedBytes)},
       {"transposes", builder.getBoolAttr(facts.transposes)},
       {"vectorizes", builder.getBoolAttr(facts.vectorizes)}});
}

static DictionaryAttr describe(Operation *op) {
  Builder builder(op);
  SmallVector<Attribute> types, shapes;
  SmallVector<int64_t> bytes, sizes, innerLoops, reductions;
  for (Type type : op->getOperandTypes()) {
    Type element = getElementTypeOrSelf(type);
    types.push_back(TypeAttr::get(element));
    bytes.push_back(getElementBytes(element));
    auto shaped = dyn_cast<ShapedType>(type);
    shapes.push_back(describeSizes(builder, shaped && shaped.hasRank()
                                                ? shaped.getShape()
                                                : ArrayRef<int64_t>()));
  }
  if (auto structured = dyn_cast<linalg::LinalgOp>(op)) {
    sizes = structured.getStaticLoopRanges();
    for (auto [loop, kind] :
         llvm::enumerate(structured.getIteratorTypesArray()))
      if (kind == utils::IteratorType::reduction)
        reductions.push_back(static_cast<int64_t>(loop));
    innerLoops =
        llvm::map_to_vector(structured.getIndexingMapsArray(), getInnerLoop);
  }

  auto gathered = llvm::map_to_vector(op->getOperands(), [](Value operand) {
    return findSlicedGather(operand) != nullptr;
  });
  RelayoutFacts relayout;
  if (isa<GatherOp, ScatterOp>(op) && !llvm::errorToBool(checkRelayout(op))) {
    relayout = describeRelayout(op);
    sizes = relayout.shape;
  }

  auto count = [&](size_t n) {
    return builder.getI64IntegerAttr(static_cast<int64_t>(n));
  };
  return builder.getDictionaryAttr(
      {{"name", op->getName().getIdentifier()},
       {"rank", count(sizes.size())},
       {"size", describeSizes(builder, sizes)},
       {"iterations", describeSizes(builder, countIterations(sizes))[0]},
       {"reductions", count(reductions.size())},
       {"reduction_loop", builder.getI64ArrayAttr(reductions)},
       {"in_parallel", builder.getBoolAttr(isInParallelCode(op))},
       {"relayout", describe(builder, relayout)},
       {"operands", count(op->getNumOperands())},
       {"results", count(op->getNumResults())},
       {"type", builder.getArrayAttr(types)},
       {"bytes", builder.getI64ArrayAttr(bytes)},
       {"shape", builder.getArrayAttr(shapes)},
       {"inner_loop", builder.getI64ArrayAttr(innerLoops)},
       {"gathered", builder.getBoolArrayAttr(gathered)},
       {"on_tensors",
        builder.getBoolAttr(llvm::none_of(op->getOperandTypes(),
                                          llvm::IsaPred<BaseMemRefType>))}});
}

DiagnosedSilenceableFailure DescribeOp::apply(TransformRewriter &rewriter,
                                              TransformResults &results,
                                              TransformState &state) {
  Operands operands(state);
  Operation *op = operands.getOne(getTarget(), "one op");
  if (!op)
    return reportRefusal(*this, results, "describe", operands.takeRefusal());
  results.setParams(cast<OpResult>(getFacts()), describe(op));
  return DiagnosedSilenceableFailure::success();
}

void DescribeOp::getEffects(Effects &effects) { onlyReads(*this, effects); }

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
  auto anchor = operands.getOne<linalg::LinalgOp>(getAt(), "one linalg op");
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
