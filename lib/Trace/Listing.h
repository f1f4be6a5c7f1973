//===- Listing.h - The payload as lines of text -----------------*- C++ -*-===//

#ifndef ROTA_LIB_TRACE_LISTING_H
#define ROTA_LIB_TRACE_LISTING_H

#include "Journal.h"
#include "OpPrinter.h"

namespace rota {

/// Lists a payload again and again, and prints only the ops that have changed.
class Listing {
public:
  explicit Listing(Journal &journal) : journal(journal) {}

  /// The payload's lines, which are not indented.
  std::vector<Journal::Constant> update(ModuleOp payload);

  struct Position {
    unsigned line;
    /// Set if the line starts with another op, as for a named op's body.
    StringRef hiddenName = "";
  };

  /// Where `op` began at the last update. `op` may have been erased since.
  std::optional<Position> find(Operation *op) const;

private:
  /// The lines of each of `OpPrinter`'s pieces.
  using OpText = SmallVector<SmallVector<Journal::Constant, 2>, 1>;

  void list(Operation *op, OpPrinter &printer);
  OpText getText(Operation *op, OpPrinter &printer);
  /// Covers all that the text of the op depends on, but for the ops in it.
  size_t hashOp(Operation *op);

  Journal &journal;
  ValueNames names;
  DenseMap<size_t, OpText> textsByHash;

  std::vector<Journal::Constant> lines;
  DenseMap<Operation *, Position> positions;
  DenseMap<Block *, unsigned> blockNumbers;
};

} // namespace rota

#endif // ROTA_LIB_TRACE_LISTING_H
