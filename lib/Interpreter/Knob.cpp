//===- Knob.cpp - A tunable of a schedule ---------------------------------===//

#include "rota/Interpreter/Knob.h"

#include "rota/Support/Expression.h"
#include "rota/Support/Suggest.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Transform/IR/TransformTypes.h"
#include "mlir/Dialect/Transform/TuneExtension/TuneExtensionOps.h"
#include "llvm/ADT/StringExtras.h"

using namespace rota;
namespace tune = transform::tune;

static std::optional<int64_t> asInteger(Attribute value) {
  auto integer = dyn_cast_if_present<IntegerAttr>(value);
  if (!integer || isa<BoolAttr>(value))
    return std::nullopt;
  return integer.getValue().trySExtValue();
}

static bool spellsReal(StringRef text, const APFloat &real) {
  APFloat parsed(real.getSemantics());
  return !text.empty() &&
         !errorToBool(
             parsed.convertFromString(text, APFloat::rmNearestTiesToEven)
                 .takeError()) &&
         parsed == real;
}

/// Like `%g`, with more digits where six do not read back as `real`.
static std::string spellReal(const APFloat &real) {
  SmallString<32> text;
  for (unsigned digits = 6; digits <= 36 && !spellsReal(text, real); ++digits) {
    text.clear();
    real.toString(text, digits);
  }
  return text.str().str();
}

std::string Knob::spell(Attribute value) {
  if (auto string = dyn_cast<StringAttr>(value))
    return string.str();
  if (auto real = dyn_cast<FloatAttr>(value))
    return spellReal(real.getValue());
  std::string text;
  llvm::raw_string_ostream os(text);
  value.print(os, /*elideType=*/true);
  return text;
}

/// Whether `text` is a number that equals a real or a flag.
static bool spellsNumber(StringRef text, Attribute option) {
  if (auto real = dyn_cast<FloatAttr>(option))
    return spellsReal(text, real.getValue());
  auto flag = dyn_cast<BoolAttr>(option);
  return flag && text == (flag.getValue() ? "1" : "0");
}

/// Prefers the exact spelling, as a list may hold both `true` and `1`.
static Attribute findSpelled(ArrayAttr list, StringRef text) {
  if (!list)
    return nullptr;
  const Attribute *found = llvm::find_if(
      list, [&](Attribute option) { return Knob::spell(option) == text; });
  if (found == list.end())
    found = llvm::find_if(
        list, [&](Attribute option) { return spellsNumber(text, option); });
  return found == list.end() ? nullptr : *found;
}

/// Null unless `options` is an array, dense or not.
static ArrayAttr asList(Attribute options) {
  // An array keeps a flag in a byte, where dense elements keep it in a bit.
  if (auto flags = dyn_cast<DenseBoolArrayAttr>(options))
    return Builder(options.getContext()).getBoolArrayAttr(flags);
  if (auto array = dyn_cast<DenseArrayAttr>(options))
    options = DenseElementsAttr::getFromRawBuffer(
        RankedTensorType::get({array.size()}, array.getElementType()),
        array.getRawData());
  if (auto elements = dyn_cast<DenseElementsAttr>(options))
    return ArrayAttr::get(options.getContext(),
                          llvm::to_vector(elements.getValues<Attribute>()));
  return dyn_cast<ArrayAttr>(options);
}

bool Knob::isKnob(Operation *op) {
  return isa<tune::KnobOp, tune::AlternativesOp>(op);
}

FailureOr<Knob> Knob::create(Operation *op, StringRef script) {
  Knob knob(
      op,
      (script + "." + op->getAttrOfType<StringAttr>("name").strref()).str());
  if (auto choice = dyn_cast<tune::KnobOp>(op)) {
    knob.list = asList(choice.getOptions());
    if (auto fields = dyn_cast<DictionaryAttr>(choice.getOptions()))
      if (failed(knob.readRange(fields)))
        return failure();
  } else {
    knob.range = {0, int64_t{op->getNumRegions()} - 1, 1};
  }

  if ((knob.list && knob.list.empty()) ||
      (knob.range && knob.range->last < knob.range->first))
    return op->emitError() << "knob '" << knob.name << "' has no options";
  if (Attribute selected = knob.getSelected())
    if (llvm::Error error = knob.findOption(selected).takeError())
      return op->emitError(toString(std::move(error)));
  if (op->hasAttr("default")) {
    StringAttr expression = knob.getDefaultExpression();
    if (!expression)
      return op->emitError("a knob's 'default' is an expression in quotes");
    if (llvm::Error error = Expression::parse(expression).takeError())
      return op->emitError(toString(std::move(error)));
  }
  return knob;
}

/// Reads `{from, to, step}`, or `{start, stop, step}`, which as in Python ends
/// before `stop`.
LogicalResult Knob::readRange(DictionaryAttr fields) {
  bool excludesEnd = fields.contains("stop");
  auto first = asInteger(fields.get(excludesEnd ? "start" : "from"));
  auto end = asInteger(fields.get(excludesEnd ? "stop" : "to"));
  bool hasStep = fields.contains("step");
  auto step = hasStep ? asInteger(fields.get("step")) : 1;
  if (!first || !end || !step || *step <= 0 ||
      fields.size() != (hasStep ? 3 : 2) || !llvm::isInt<62>(*first) ||
      !llvm::isInt<62>(*end))
    return op->emitError() << "the range of knob '" << name
                           << "' must be {from = A, to = B, step = C}, with "
                              "integers and an optional positive step";
  int64_t span = *end - *first - (excludesEnd ? 1 : 0);
  range = {*first, *first + (llvm::divideFloorSigned(span, *step) * *step),
           *step};
  return success();
}

Attribute Knob::getSelected() const {
  if (auto choice = dyn_cast<tune::KnobOp>(op))
    return choice.getSelectedAttr();
  return cast<tune::AlternativesOp>(op).getSelectedRegionAttrAttr();
}

StringAttr Knob::getDefaultExpression() const {
  return op->getAttrOfType<StringAttr>("default");
}

Attribute Knob::getInteger(int64_t value) const {
  Type type = IntegerType::get(op->getContext(), 64);
  if (auto choice = dyn_cast<tune::KnobOp>(op))
    if (auto param = dyn_cast<transform::ParamType>(choice.getType()))
      type = param.getType();
  return IntegerAttr::get(type, value);
}

Attribute Knob::getFirstOption() const {
  return getNumOptions() == 0 ? nullptr : getOption(0);
}

uint64_t Knob::getNumOptions() const {
  if (range)
    return (range->last - range->first) / range->step + 1;
  return list ? list.size() : 0;
}

Attribute Knob::getOption(uint64_t index) const {
  if (range)
    return getInteger(range->first + static_cast<int64_t>(index) * range->step);
  return list[index];
}

llvm::Expected<Attribute> Knob::parseOption(StringRef text) const {
  text = text.trim();
  if (Attribute option = findSpelled(list, text))
    return option;

  MLIRContext *context = op->getContext();
  ScopedDiagnosticHandler silence(context, [](Diagnostic &) {});
  Attribute value = parseAttribute(text, context);
  return findOption(value ? value : StringAttr::get(context, text));
}

llvm::Expected<Attribute> Knob::findOption(Attribute value) const {
  if (!list && !range)
    return value;
  std::optional<int64_t> integer = asInteger(value);
  if (range && integer && *integer >= range->first && *integer <= range->last &&
      (*integer - range->first) % range->step == 0)
    return getInteger(*integer);
  if (list && llvm::is_contained(list, value))
    return value;
  if (Attribute option = findSpelled(list, spell(value)))
    return option;
  return llvm::createStringError("'" + spell(value) +
                                 "' is not an option of knob '" + name +
                                 "', which takes " + describeOptions());
}

llvm::Expected<Attribute> Knob::roundToOption(int64_t value) const {
  if (range) {
    int64_t inside = std::clamp(value, range->first, range->last);
    return getInteger(inside - ((inside - range->first) % range->step));
  }
  if (!list)
    return getInteger(value);
  if (llvm::all_of(list, llvm::IsaPred<BoolAttr>))
    return findOption(BoolAttr::get(op->getContext(), value != 0));

  SmallVector<int64_t> integers;
  for (Attribute option : list)
    if (std::optional<int64_t> integer = asInteger(option))
      integers.push_back(*integer);
  llvm::sort(integers);
  if (!integers.empty())
    value = *std::prev(
        std::upper_bound(integers.begin() + 1, integers.end(), value));
  return findOption(getInteger(value));
}

std::string Knob::describeOptions() const {
  if (list)
    return llvm::join(llvm::map_to_vector(list, spell), ", ");
  if (!range)
    return spell(cast<tune::KnobOp>(op).getOptions());
  std::string text = llvm::formatv("{0} to {1}", range->first, range->last);
  return range->step == 1 ? text
                          : text + " step " + std::to_string(range->step);
}

std::string Knob::describeDefault() const {
  for (Attribute value :
       {getSelected(), Attribute(getDefaultExpression()), getFirstOption()})
    if (value)
      return spell(value);
  return "none";
}

llvm::Expected<const Knob *> rota::findKnob(ArrayRef<Knob> knobs,
                                            StringRef name) {
  SmallVector<const Knob *> matches;
  SmallVector<std::string> names, matchingNames;
  for (const Knob &knob : knobs) {
    StringRef qualifier = knob.getName();
    names.push_back(qualifier.str());
    if (!qualifier.consume_back(name))
      continue;
    if (qualifier.empty())
      return &knob;
    if (qualifier.ends_with(".") || qualifier.ends_with("/")) {
      matches.push_back(&knob);
      matchingNames.push_back(names.back());
    }
  }
  if (matches.size() == 1)
    return matches.front();
  if (!matches.empty())
    return llvm::createStringError("knob '" + name +
                                   "' is ambiguous; it could be " +
                                   llvm::join(matchingNames, " or "));

  std::string hint = suggestNearest(name, names);
  if (hint.empty())
    hint = names.empty() ? "; the schedule has no knobs"
                         : "; the schedule has " + llvm::join(names, ", ");
  return llvm::createStringError("unknown knob '" + name + "'" + hint);
}
