//===- OpPrinter.cpp - Prints one op without its blocks -------------------===//

#include "OpPrinter.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/StringExtras.h"

using namespace rota;

/// What MLIR's printer puts in place of a region that it skips.
static constexpr llvm::StringLiteral kSkippedRegion = "{...}";
static constexpr int64_t kMaxPrintedElements = 64;

/// Like `StringRef::find`, but looks only outside of string literals.
static size_t findInCode(StringRef text, StringRef wanted) {
  bool isQuoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"')
      isQuoted = !isQuoted;
    else if (isQuoted && text[i] == '\\')
      ++i;
    else if (!isQuoted && text.substr(i).starts_with(wanted))
      return i;
  }
  return StringRef::npos;
}

namespace {
/// Replaces the printer's names in the text of one op.
class Renamer {
public:
  Renamer(ValueNames &names, AsmState &state) : names(names), state(state) {}

  /// Lets `rename` know the values that the op itself uses or defines.
  void addValuesOf(Operation *op);

  std::string rename(StringRef text);

  /// The line that opens `block`, if the text so far has not done so.
  std::string getLabel(Block &block);

private:
  void add(Value value);
  std::string getPrintedName(Value value) const;

  ValueNames &names;
  AsmState &state;
  llvm::StringMap<Value> values;
  DenseSet<Value> mentioned;
};
} // namespace

std::string Renamer::getPrintedName(Value value) const {
  std::string name;
  llvm::raw_string_ostream os(name);
  value.printAsOperand(os, state);
  return name;
}

void Renamer::add(Value value) {
  if (!value)
    return;
  // `%4#2` bears the name of the result that is two before it.
  std::string printed = getPrintedName(value);
  auto [name, offsetText] = StringRef(printed).split('#');
  if (unsigned offset = 0; !offsetText.getAsInteger(10, offset))
    value = value.getDefiningOp()->getResult(
        cast<OpResult>(value).getResultNumber() - offset);
  values[name] = value;
}

void Renamer::addValuesOf(Operation *op) {
  for (Value operand : op->getOperands())
    add(operand);
  for (Value result : op->getResults())
    add(result);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Value argument : block.getArguments())
        add(argument);
}

std::string Renamer::rename(StringRef text) {
  std::string renamed;
  for (size_t at = findInCode(text, "%"); at != StringRef::npos;
       at = findInCode(text, "%")) {
    size_t end = text.find_if_not(
        [](char c) {
          return llvm::isAlnum(c) || StringRef("$._-").contains(c);
        },
        at + 1);
    StringRef printed = text.slice(at, end);
    Value value = values.lookup(printed);
    mentioned.insert(value);
    renamed += text.take_front(at);
    renamed += names.spell(value, printed);
    text = text.substr(end);
  }
  return renamed + text.str();
}

std::string Renamer::getLabel(Block &block) {
  if (block.isEntryBlock() &&
      (block.args_empty() || mentioned.contains(block.getArgument(0))))
    return "";
  std::string label;
  llvm::raw_string_ostream os(label);
  block.printAsOperand(os, state);
  if (!block.args_empty()) {
    os << '(';
    llvm::interleaveComma(block.getArguments(), os, [&](Value argument) {
      os << names.spell(argument, getPrintedName(argument)) << ": "
         << argument.getType();
    });
    os << ')';
  }
  return label + ':';
}

AsmState &OpPrinter::getState(Operation *op, bool isGeneric) {
  // Numbering a scope takes as long as the scope is, so take the smallest.
  Operation *scope = op;
  if (!op->hasTrait<OpTrait::IsIsolatedFromAbove>() ||
      op->getNumOperands() != 0)
    scope = op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
  std::unique_ptr<AsmState> &state = states[isGeneric][scope];
  if (!state)
    state = std::make_unique<AsmState>(
        scope, OpPrintingFlags()
                   .skipRegions()
                   .useLocalScope()
                   .assumeVerified()
                   .printUniqueSSAIDs()
                   .printGenericOpForm(isGeneric)
                   .elideLargeElementsAttrs(kMaxPrintedElements));
  return *state;
}

/// A custom printer may crash on an op that a step has left invalid.
static bool isValid(Operation *op) {
  ScopedDiagnosticHandler silence(op->getContext(), [](Diagnostic &) {});
  return !llvm::is_contained(op->getOperands(), Value()) &&
         succeeded(op->getName().verifyInvariants(op)) &&
         succeeded(op->getName().verifyRegionInvariants(op));
}

/// Whether it is known which region each `{...}` in the custom form stands for.
/// `scf.index_switch`, for one, prints its first region last.
static bool printsRegionsInOrder(Operation *op) {
  return op->getNumRegions() <= 1 ||
         isa<scf::IfOp, scf::WhileOp, affine::AffineIfOp>(op);
}

SmallVector<std::string> OpPrinter::print(Operation *op) {
  AsmState &state = getState(op, !printsRegionsInOrder(op) || !isValid(op));
  std::string printed;
  llvm::raw_string_ostream os(printed);
  op->print(os, state);
  // The printer takes each op to be at the top, where this prefix is implied.
  StringRef name = op->getName().getStringRef();
  if (op->getParentOp() && name.consume_front("builtin."))
    if (size_t at = findInCode(printed, name); at != StringRef::npos)
      printed.insert(at, "builtin.");

  Renamer renamer(names, state);
  if (findInCode(printed, kSkippedRegion) == StringRef::npos) {
    op->walk([&](Operation *shown) { renamer.addValuesOf(shown); });
    return {renamer.rename(printed)};
  }

  renamer.addValuesOf(op);
  SmallVector<std::string> pieces = {""};
  StringRef rest = printed;
  for (Region &region : op->getRegions()) {
    size_t at = findInCode(rest, kSkippedRegion);
    if (at == StringRef::npos)
      break;
    pieces.back() += renamer.rename(rest.take_front(at)) + "{\n";
    for (Block &block : region) {
      pieces.back() += renamer.getLabel(block);
      pieces.emplace_back();
    }
    pieces.back() += '}';
    rest = rest.drop_front(at + kSkippedRegion.size());
  }
  pieces.back() += renamer.rename(rest);
  return pieces;
}
