//===- LineHistory.h - A text, as a series of edits -------------*- C++ -*-===//

#ifndef ROTA_LIB_TRACE_LINEHISTORY_H
#define ROTA_LIB_TRACE_LINEHISTORY_H

#include "rota/Support/LLVM.h"

#include "llvm/ADT/ArrayRef.h"

#include <vector>

namespace rota {

/// Follows the lines of a text through its versions. Lines are numbered from 1
/// in the order in which they are added, and keep their numbers.
class LineHistory {
public:
  /// Lines with equal texts have equal values.
  using Text = unsigned;

  struct Insertion {
    /// The line that the new ones follow; 0 at the top.
    unsigned after;
    std::vector<Text> texts;
  };

  struct Edit {
    std::vector<unsigned> removed;
    std::vector<Insertion> insertions;
  };

  /// Makes `next` the current version, and says how that differs from the last.
  Edit advance(std::vector<Text> next);

  /// The number of the line at `position` of the current version.
  unsigned getNumber(size_t position) const { return numbers[position]; }

private:
  std::vector<Text> texts;
  std::vector<unsigned> numbers;
  unsigned lastNumber = 0;
};

} // namespace rota

#endif // ROTA_LIB_TRACE_LINEHISTORY_H
