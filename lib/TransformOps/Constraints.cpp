//===- Constraints.cpp - Runs SMT constraints on values -------------------===//
//
// The params have values by the time the op runs, so there is nothing to solve:
// each term is evaluated. Integers are unbounded, as in SMT-LIB, and a Boolean
// is 0 or 1.
//
//===----------------------------------------------------------------------===//

#include "rota/TransformOps/Constraints.h"

#include "mlir/Dialect/SMT/IR/SMTOps.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/IR/TransformTypes.h"
#include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.h"
#include "mlir/Dialect/Transform/SMTExtension/SMTExtensionOps.h"
#include "llvm/ADT/DynamicAPInt.h"
#include "llvm/ADT/TypeSwitch.h"

#include <numeric>

using namespace rota;
using Integer = llvm::DynamicAPInt;
using transform::smt::ConstrainParamsOp;

static Integer fromBool(bool truth) { return Integer(truth ? 1 : 0); }

static bool compare(smt::IntPredicate predicate, const Integer &left,
                    const Integer &right) {
  switch (predicate) {
  case smt::IntPredicate::lt:
    return left < right;
  case smt::IntPredicate::le:
    return left <= right;
  case smt::IntPredicate::gt:
    return left > right;
  case smt::IntPredicate::ge:
    return left >= right;
  }
  llvm_unreachable("unknown predicate");
}

static bool areDistinct(SmallVector<Integer> values) {
  llvm::sort(values);
  return llvm::unique(values) == values.end();
}

/// Nothing if the op's value does not follow from `in`, its operands' values.
static std::optional<Integer> evaluate(Operation *op, ArrayRef<Integer> in) {
  auto countTrue = [&] { return llvm::count(in, fromBool(true)); };
  // In SMT-LIB a remainder is never negative.
  auto getRemainder = [&] { return mod(in[0], abs(in[1])); };
  return llvm::TypeSwitch<Operation *, std::optional<Integer>>(op)
      .Case([](smt::IntConstantOp constant) {
        return Integer(constant.getValue());
      })
      .Case([](smt::BoolConstantOp constant) {
        return fromBool(constant.getValue());
      })
      .Case([&](smt::IntAddOp) { return std::reduce(in.begin(), in.end()); })
      .Case([&](smt::IntMulOp) {
        return std::reduce(in.begin(), in.end(), Integer(1), std::multiplies());
      })
      .Case([&](smt::IntSubOp) { return in[0] - in[1]; })
      .Case([&](smt::IntAbsOp) { return abs(in[0]); })
      .Case([&](smt::IntDivOp) { return (in[0] - getRemainder()) / in[1]; })
      .Case([&](smt::IntModOp) { return getRemainder(); })
      .Case([&](smt::IntCmpOp test) {
        return fromBool(compare(test.getPred(), in[0], in[1]));
      })
      .Case([&](smt::EqOp) { return fromBool(llvm::all_equal(in)); })
      .Case([&](smt::DistinctOp) {
        return fromBool(areDistinct(llvm::to_vector(in)));
      })
      .Case([&](smt::IteOp) { return in[0] != 0 ? in[1] : in[2]; })
      .Case([&](smt::NotOp) { return fromBool(in[0] == 0); })
      .Case([&](smt::AndOp) { return fromBool(countTrue() == std::ssize(in)); })
      .Case([&](smt::OrOp) { return fromBool(countTrue() != 0); })
      .Case([&](smt::XOrOp) { return fromBool(countTrue() % 2 != 0); })
      .Case([&](smt::ImpliesOp) { return fromBool(in[0] <= in[1]); })
      .Default(std::nullopt);
}

namespace {
/// One set of values for the op's params.
class Assignment {
public:
  explicit Assignment(ConstrainParamsOp op) : op(op) {}

  /// Appends a value to each of `results`.
  DiagnosedSilenceableFailure
  run(ArrayRef<Attribute> params,
      MutableArrayRef<SmallVector<Attribute>> results);

private:
  DiagnosedSilenceableFailure reject(Operation &term, StringRef reason,
                                     ArrayRef<Attribute> params);
  FailureOr<Attribute> getResult(OpOperand &yielded);

  ConstrainParamsOp op;
  DenseMap<Value, Integer> values;
};
} // namespace

DiagnosedSilenceableFailure Assignment::reject(Operation &term,
                                               StringRef reason,
                                               ArrayRef<Attribute> params) {
  std::string text;
  llvm::raw_string_ostream os(text);
  llvm::interleaveComma(params, os, [&](Attribute param) {
    param.print(os, /*elideType=*/true);
  });
  return emitSilenceableFailure(term.getLoc())
         << reason << " for the params (" << text << ")";
}

FailureOr<Attribute> Assignment::getResult(OpOperand &yielded) {
  Type type = IntegerType::get(
      op.getContext(), isa<smt::BoolType>(yielded.get().getType()) ? 1 : 64);
  if (auto param = dyn_cast<transform::ParamType>(
          op.getResult(yielded.getOperandNumber()).getType()))
    type = param.getType();
  Integer value = values.lookup(yielded.get());
  unsigned bits = std::min(type.getIntOrFloatBitWidth(), 64U);
  if (bits > 1 && (value < llvm::minIntN(bits) || value > llvm::maxIntN(bits)))
    return op.emitError() << "result " << yielded.getOperandNumber()
                          << " does not fit in " << type;
  return Attribute(IntegerAttr::get(type, static_cast<int64_t>(value)));
}

DiagnosedSilenceableFailure
Assignment::run(ArrayRef<Attribute> params,
                MutableArrayRef<SmallVector<Attribute>> results) {
  Block &body = op.getBody().front();
  for (auto [argument, param] : llvm::zip_equal(body.getArguments(), params)) {
    auto integer = dyn_cast<IntegerAttr>(param);
    if (!integer || !isa<smt::IntType, smt::BoolType>(argument.getType()))
      return emitDefiniteFailure(op)
             << "constraints take integers and Booleans, but param "
             << argument.getArgNumber() << " is " << param << " as "
             << argument.getType();
    const APInt &value = integer.getValue();
    values[argument] =
        isa<BoolAttr>(param) || isa<smt::BoolType>(argument.getType())
            ? fromBool(!value.isZero())
            : Integer(value);
  }

  for (Operation &term : body.without_terminator()) {
    SmallVector<Integer> in = llvm::map_to_vector(
        term.getOperands(), [&](Value value) { return values.lookup(value); });
    if (isa<smt::AssertOp>(term)) {
      if (in[0] == 0)
        return reject(term, "this constraint does not hold", params);
      continue;
    }
    if (isa<smt::IntDivOp, smt::IntModOp>(term) && in[1] == 0)
      return reject(term, "this constraint divides by zero", params);
    std::optional<Integer> value = evaluate(&term, in);
    if (!value)
      return emitDefiniteFailure(&term)
             << "cannot evaluate '" << term.getName()
             << "': a constraint may use integer and Boolean ops on its "
                "params, but no free variable, quantifier or other sort";
    values[term.getResult(0)] = *value;
  }

  for (OpOperand &yielded : body.getTerminator()->getOpOperands()) {
    FailureOr<Attribute> result = getResult(yielded);
    if (failed(result))
      return DiagnosedSilenceableFailure::definiteFailure();
    results[yielded.getOperandNumber()].push_back(*result);
  }
  return DiagnosedSilenceableFailure::success();
}

static DiagnosedSilenceableFailure apply(ConstrainParamsOp op,
                                         transform::TransformResults &outputs,
                                         transform::TransformState &state) {
  auto lists = llvm::map_to_vector(
      op.getParams(), [&](Value param) { return state.getParams(param); });
  size_t length = lists.empty() ? 1 : lists.front().size();
  for (ArrayRef<Attribute> list : lists)
    if (list.size() != length)
      return emitDefiniteFailure(op)
             << "the params must hold equally many values, but one holds "
             << length << " and another " << list.size();

  SmallVector<SmallVector<Attribute>> results(op.getNumResults());
  for (size_t index : llvm::seq(length)) {
    auto params = llvm::map_to_vector(
        lists, [&](ArrayRef<Attribute> list) { return list[index]; });
    DiagnosedSilenceableFailure outcome = Assignment(op).run(params, results);
    if (!outcome.succeeded())
      return outcome;
  }
  for (auto [result, values] : llvm::zip_equal(op->getResults(), results))
    outputs.setParams(result, values);
  return DiagnosedSilenceableFailure::success();
}

namespace {
struct ConstraintAsMatcher
    : transform::MatchOpInterface::ExternalModel<ConstraintAsMatcher,
                                                 ConstrainParamsOp> {};
} // namespace

void rota::implementConstraints(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context,
                            transform::TransformDialect *) {
    ConstrainParamsOp::attachInterface<ConstraintAsMatcher>(*context);
    // An interface that an op has already cannot be attached again.
    OperationName name(ConstrainParamsOp::getOperationName(), context);
    name.getInterface<transform::TransformOpInterface>()->apply =
        [](const transform::TransformOpInterface::Concept *, Operation *op,
           transform::TransformRewriter &, transform::TransformResults &results,
           transform::TransformState &state) {
          return ::apply(cast<ConstrainParamsOp>(op), results, state);
        };
  });
}
