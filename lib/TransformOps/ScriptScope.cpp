//===- ScriptScope.cpp - Names in expressions -----------------------------===//

#include "rota/TransformOps/ScriptScope.h"

#include "rota/Dialect/TargetAttr.h"
#include "rota/Support/Suggest.h"
#include "rota/TransformOps/ExpressionOps.h"

#include "mlir/Dialect/Transform/TuneExtension/TuneExtensionOps.h"
#include "llvm/ADT/StringExtras.h"

using namespace rota;
using Term = Expression::Term;

ScriptScope::ScriptScope(Operation *op, transform::TransformState &state,
                         ArrayAttr paramNames, ValueRange params)
    : op(op), state(state) {
  for (auto [index, param] : llvm::enumerate(params))
    variables.emplace_back(cast<StringAttr>(paramNames[index]), param);

  for (Operation *level = op;
       level && !level->hasTrait<OpTrait::IsIsolatedFromAbove>();
       level = level->getParentOp())
    for (Operation *earlier = level->getPrevNode(); earlier;
         earlier = earlier->getPrevNode())
      if (isa<transform::tune::KnobOp, DescribeOp, EvalOp, EvalAtRunTimeOp>(
              earlier))
        if (auto name = earlier->getAttrOfType<StringAttr>("name"))
          variables.emplace_back(name, earlier->getResult(0));
}

FailureOr<Term> ScriptScope::evaluate(StringRef text) {
  llvm::Expected<Expression> expression = Expression::parse(text);
  if (!expression)
    return op->emitError(toString(expression.takeError()));
  llvm::Expected<Term> value = expression->evaluate(*this);
  if (!value)
    return op->emitError() << "cannot evaluate \"" << text
                           << "\": " << toString(value.takeError());
  return std::move(*value);
}

Value ScriptScope::findVariable(StringRef name) const {
  for (auto [candidate, value] : variables)
    if (candidate == name)
      return value;
  return nullptr;
}

static DictionaryAttr describeTarget(MLIRContext *context,
                                     const Target &target) {
  Builder builder(context);
  NamedAttrList facts;
  facts.append("arch", builder.getStringAttr(target.arch));
  facts.append("cpu", builder.getStringAttr(target.cpu));
  for (const Target::Fact &fact : Target::getFacts())
    facts.append(fact.name, builder.getI64IntegerAttr(target.*fact.member));
  return facts.getDictionary(context);
}

llvm::Expected<Attribute> ScriptScope::getRoot(StringRef name) {
  if (Attribute value = bound.lookup(name))
    return value;
  if (Value variable = findVariable(name)) {
    if (!isa<transform::TransformParamTypeInterface>(variable.getType()))
      return llvm::createStringError("'" + name +
                                     "' is known only when the kernel runs");
    ArrayRef<Attribute> values = state.getParams(variable);
    if (values.size() != 1)
      return llvm::createStringError("'" + name + "' holds " +
                                     Twine(values.size()) + " values, not one");
    return values.front();
  }
  if (name == "target") {
    FailureOr<Target> target = getTarget(state.getTopLevel());
    if (failed(target))
      return llvm::createStringError("the payload's target is invalid");
    return describeTarget(op->getContext(), *target);
  }
  SmallVector<std::string> names(llvm::make_first_range(variables));
  names.push_back("target");
  return llvm::createStringError("unknown name '" + name + "'" +
                                 suggestNearest(name, names));
}

/// Steps from `parent`, which is spelled `spelling`, to its field or element.
static llvm::Expected<Attribute> getChild(Attribute parent, StringRef key,
                                          std::string &spelling) {
  if (auto fields = dyn_cast<DictionaryAttr>(parent)) {
    if (Attribute field = fields.get(key)) {
      spelling += "." + key.str();
      return field;
    }
    auto names = llvm::map_to_vector(
        fields, [](NamedAttribute field) { return field.getName().str(); });
    return llvm::createStringError(spelling + " has no '" + key + "'" +
                                   suggestNearest(key, names));
  }
  auto elements = dyn_cast<ArrayAttr>(parent);
  if (!elements)
    return llvm::createStringError(spelling + " has no fields or elements");
  size_t index = 0;
  if (key.getAsInteger(10, index) || index >= elements.size())
    return llvm::createStringError(spelling + " has " + Twine(elements.size()) +
                                   " elements, and no element " + key);
  spelling += "[" + key.str() + "]";
  return elements[index];
}

static std::optional<Term> toTerm(Attribute attribute) {
  if (auto flag = dyn_cast<BoolAttr>(attribute))
    return int64_t{flag.getValue()};
  if (auto integer = dyn_cast<IntegerAttr>(attribute))
    return integer.getValue().getSExtValue();
  if (auto string = dyn_cast<StringAttr>(attribute))
    return string.str();
  if (auto type = dyn_cast<TypeAttr>(attribute))
    return llvm::formatv("{0}", type.getValue()).str();
  return std::nullopt;
}

llvm::Expected<Term> ScriptScope::lookup(ArrayRef<std::string> path) {
  std::string spelling = path.front();
  llvm::Expected<Attribute> found = getRoot(spelling);
  for (const std::string &key : path.drop_front())
    if (found)
      found = getChild(*found, key, spelling);
  if (!found)
    return found.takeError();

  std::optional<Term> term = toTerm(*found);
  if (!term)
    return llvm::createStringError(llvm::formatv(
        "{0} is neither an integer nor a string, but {1}", spelling, *found));
  const auto *integer = std::get_if<int64_t>(&*term);
  reads.insert(spelling + " = " +
               (integer ? std::to_string(*integer)
                        : "'" + std::get<std::string>(*term) + "'"));
  return std::move(*term);
}

std::string ScriptScope::describeReads() const {
  return llvm::join(reads, ", ");
}
