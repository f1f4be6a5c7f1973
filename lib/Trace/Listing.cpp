//===- Listing.cpp - The payload as lines of text -------------------------===//

#include "Listing.h"

#include "rota/Report/HtmlPage.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/StringExtras.h"

using namespace rota;

static constexpr size_t kMaxLineBytes = 2000;

size_t Listing::hashOp(Operation *op) {
  // A name stands for a type too.
  SmallVector<unsigned, 16> numbers;
  for (Value operand : op->getOperands()) {
    numbers.push_back(names.getId(operand));
    if (auto result = dyn_cast_if_present<OpResult>(operand);
        result && result.getResultNumber() != 0)
      numbers.push_back(names.getId(result.getOwner()->getResult(0)));
  }
  for (Value result : op->getResults())
    numbers.push_back(names.getId(result));
  for (Block *successor : op->getSuccessors())
    numbers.push_back(blockNumbers.lookup(successor));
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      numbers.push_back(block.getNumArguments());
      for (Value argument : block.getArguments())
        numbers.push_back(names.getId(argument));
    }
    numbers.push_back(~0U);
  }
  return llvm::hash_combine(op->getName(), op->getRawDictionaryAttrs(),
                            op->hashProperties(), op->getNumResults(),
                            ArrayRef(numbers));
}

/// Keeps the end of a long line, which has its types and its brace.
static llvm::json::Value shorten(StringRef line) {
  if (line.size() <= kMaxLineBytes)
    return toJsonText(line);
  return toJsonText(
      (line.take_front(kMaxLineBytes - 200) + " … " + line.take_back(200))
          .str());
}

Listing::OpText Listing::getText(Operation *op, OpPrinter &printer) {
  size_t hash = hashOp(op);
  if (auto known = textsByHash.find(hash); known != textsByHash.end())
    return known->second;

  // A text in one piece, such as `vector.mask`'s, may show the ops inside.
  size_t deepHash = hash;
  for (Region &region : op->getRegions())
    region.walk([&](Operation *nested) {
      deepHash = llvm::hash_combine(deepHash, hashOp(nested));
    });
  if (auto known = textsByHash.find(deepHash); known != textsByHash.end())
    return known->second;

  OpText text;
  for (StringRef piece : printer.print(op)) {
    text.emplace_back();
    for (StringRef line : llvm::split(piece, '\n'))
      if (!line.empty())
        text.back().push_back(journal.intern(shorten(line)));
  }
  return textsByHash[text.size() == 1 ? deepHash : hash] = text;
}

static bool isImplicitTerminator(Operation *op) {
  return isa<scf::YieldOp>(op) && op->getNumOperands() == 0 &&
         isa<scf::ForOp, scf::IfOp>(op->getParentOp());
}

void Listing::list(Operation *op, OpPrinter &printer) {
  unsigned firstLine = lines.size();
  auto hide = [&](Operation *hidden) {
    positions[hidden] = {firstLine, hidden->getName().getStringRef()};
  };
  if (isImplicitTerminator(op))
    return hide(op);
  positions[op] = {firstLine};
  OpText text = getText(op, printer);
  llvm::append_range(lines, text.front());

  const auto *nextPiece = text.begin() + 1;
  for (Region &region : op->getRegions()) {
    if (text.size() == 1) {
      region.walk(hide);
      continue;
    }
    for (auto [number, block] : llvm::enumerate(region))
      blockNumbers[&block] = number;
    for (Block &block : region) {
      for (Operation &nested : block)
        list(&nested, printer);
      llvm::append_range(lines, *nextPiece++);
    }
  }
}

std::vector<Journal::Constant> Listing::update(ModuleOp payload) {
  names.update(payload);
  positions.clear();
  blockNumbers.clear();
  OpPrinter printer(names);
  list(payload, printer);
  return std::exchange(lines, {});
}

std::optional<Listing::Position> Listing::find(Operation *op) const {
  auto found = positions.find(op);
  return found == positions.end() ? std::nullopt : std::optional(found->second);
}
