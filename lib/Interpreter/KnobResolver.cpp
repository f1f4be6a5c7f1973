//===- KnobResolver.cpp - Gives knobs their values ------------------------===//

#include "KnobResolver.h"

#include "rota/TransformOps/Regions.h"
#include "rota/TransformOps/ScriptScope.h"

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.h"
#include "mlir/Dialect/Transform/TuneExtension/TuneExtensionOps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace rota;
namespace tune = transform::tune;

static FailureOr<Attribute> diagnose(Operation *op,
                                     llvm::Expected<Attribute> option) {
  if (!option)
    return op->emitError(toString(option.takeError()));
  return *option;
}

static FailureOr<Attribute> getOnlyValue(Operation *user, Value param,
                                         transform::TransformState &state) {
  ArrayRef<Attribute> values = state.getParams(param);
  if (values.size() != 1)
    return user->emitError()
           << "a knob takes one value, but the param holds " << values.size();
  return values.front();
}

KnobResolver::KnobResolver(ArrayRef<Knob> knobs, const KnobValues &selections,
                           KnobSupplier *supplier)
    : knobs(knobs), selections(selections), supplier(supplier) {
  for (const Knob &knob : knobs)
    knobsByOp[knob.getOp()] = &knob;
}

LogicalResult KnobResolver::bind(BindKnobsOp op,
                                 transform::TransformState &state) {
  NamedAttrList entries(op.getValues());
  for (auto [name, param] : llvm::zip_equal(
           op.getParamNames().getAsRange<StringAttr>(), op.getParams())) {
    FailureOr<Attribute> value = getOnlyValue(op, param, state);
    if (failed(value))
      return failure();
    entries.set(name, *value);
  }
  for (NamedAttribute entry : entries) {
    llvm::Expected<const Knob *> knob = findKnob(knobs, entry.getName());
    if (!knob)
      return op.emitError(toString(knob.takeError()));
    FailureOr<Attribute> option =
        diagnose(op, (*knob)->findOption(entry.getValue()));
    if (failed(option))
      return failure();
    bindings[(*knob)->getOp()] = *option;
  }
  return success();
}

FailureOr<Attribute>
KnobResolver::resolve(const Knob &knob,
                      transform::TransformState &state) const {
  Operation *op = knob.getOp();
  Attribute fixed = selections.lookup_or(op, bindings.lookup(op));
  // A param that chooses the region is the script's own logic.
  auto alternatives = dyn_cast<tune::AlternativesOp>(op);
  bool isFree =
      !fixed && !(alternatives && alternatives.getSelectedRegionParam());

  FailureOr<Attribute> value =
      supplier && isFree ? supplier->supply(knob) : fixed;
  if (!*value)
    value = getDefault(knob, state);
  if (!supplier || failed(value))
    return value;
  if (isFree)
    supplier->observe(knob, *value);
  else
    supplier->observeFixed(knob, *value);
  return value;
}

FailureOr<Attribute>
KnobResolver::getDefault(const Knob &knob,
                         transform::TransformState &state) const {
  Operation *op = knob.getOp();
  Attribute selected = knob.getSelected();
  auto alternatives = dyn_cast<tune::AlternativesOp>(op);
  if (alternatives && alternatives.getSelectedRegionParam()) {
    FailureOr<Attribute> value =
        getOnlyValue(op, alternatives.getSelectedRegionParam(), state);
    if (failed(value))
      return failure();
    selected = *value;
  }
  if (selected)
    return diagnose(op, knob.findOption(selected));

  if (StringAttr expression = knob.getDefaultExpression()) {
    FailureOr<Expression::Term> value =
        ScriptScope(op, state).evaluate(expression);
    if (failed(value))
      return failure();
    if (const auto *integer = std::get_if<int64_t>(&*value))
      return diagnose(op, knob.roundToOption(*integer));
    return diagnose(op, knob.parseOption(std::get<std::string>(*value)));
  }

  if (Attribute first = knob.getFirstOption())
    return first;
  return op->emitError() << "knob '" << knob.getName()
                         << "' needs a value, as its options are neither a "
                            "list nor a range; give one with -D";
}

DiagnosedSilenceableFailure KnobResolver::intercept(Step step,
                                                    Proceed proceed) {
  if (auto binder = dyn_cast<BindKnobsOp>(step.op)) {
    llvm::SaveAndRestore outerBindings(bindings);
    if (failed(bind(binder, step.state)))
      return DiagnosedSilenceableFailure::definiteFailure();
    return proceed();
  }

  const Knob *knob = knobsByOp.lookup(step.op);
  if (!knob)
    return proceed();
  FailureOr<Attribute> value = resolve(*knob, step.state);
  if (failed(value))
    return DiagnosedSilenceableFailure::definiteFailure();
  if (isa<tune::AlternativesOp>(step.op))
    return applyRegion(step.op->getRegion(cast<IntegerAttr>(*value).getInt()),
                       step.state, &step.results);
  step.results.setParams(step.op->getResult(0), *value);
  return DiagnosedSilenceableFailure::success();
}

namespace {
struct KnobAsMatcher
    : transform::MatchOpInterface::ExternalModel<KnobAsMatcher, tune::KnobOp> {
};
} // namespace

void rota::allowKnobsInMatchers(DialectRegistry &registry) {
  registry.addExtension(
      +[](MLIRContext *context, transform::TransformDialect *) {
        tune::KnobOp::attachInterface<KnobAsMatcher>(*context);
      });
}
