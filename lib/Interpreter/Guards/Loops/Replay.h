//===- Replay.h - Plays a trace on names in place of values -----*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_LOOPS_REPLAY_H
#define ROTA_LIB_INTERPRETER_GUARDS_LOOPS_REPLAY_H

#include "Reordering.h"

#include <unordered_map>

namespace rota {

/// The name of a value, and of the updates that have been made to it. Equal
/// contents stand for equal values, up to the order of a sum.
struct Contents {
  size_t base = 0;
  std::optional<vector::CombiningKind> kind = std::nullopt;
  /// A sum, so that the order of the updates does not show.
  size_t updates = 0;

  bool operator==(const Contents &) const = default;
};

class Replay {
public:
  /// What is read from `opaque` buffers is taken to stay the same.
  Replay(const AccessTrace &trace, const Reordering &reordering,
         const DenseSet<Value> &opaque);

  /// What access number `position` found in each of its elements.
  ArrayRef<Contents> getFound(size_t position) const { return found[position]; }
  /// What is left in an element that `write` wrote.
  Contents getFinal(const Access &write, const Element &element) const;
  size_t getName(Term::Id term);

private:
  Contents getWritten(const Access &write, size_t lane);
  size_t getNameOfRead(size_t position) const;

  const AccessTrace &trace;
  const DenseSet<Value> &opaque;
  SmallVector<SmallVector<Contents, 1>, 0> found;
  SmallVector<std::optional<size_t>, 0> names;
  /// By a hash of the element's place.
  std::unordered_map<size_t, Contents> finals;
};

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_LOOPS_REPLAY_H
