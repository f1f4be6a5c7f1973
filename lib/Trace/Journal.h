//===- Journal.h - What a run did, as it happens ----------------*- C++ -*-===//

#ifndef ROTA_LIB_TRACE_JOURNAL_H
#define ROTA_LIB_TRACE_JOURNAL_H

#include "LineHistory.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/JSON.h"

#include <chrono>

namespace rota {

/// Writes the events of a run, one JSON array to a line, so that all but the
/// last line are whole however the run ends. `Page/Run.js` reads them.
class Journal {
public:
  /// The number of a JSON value, which is written only once.
  using Constant = unsigned;

  explicit Journal(raw_ostream &os) : os(os) {}

  Constant intern(const llvm::json::Value &value);

  /// The payload has a new version, unless `edit` is empty.
  void writeEdit(const LineHistory::Edit &edit);

  /// A step begins, inside those that have not ended. Returns its number.
  unsigned beginStep(unsigned place, ArrayRef<Constant> operands);
  void endStep(StringRef outcome, std::chrono::nanoseconds time,
               ArrayRef<Constant> results);

  void writeMessage(unsigned step, Constant message);

  /// Steps are missing from here on.
  void writeGap();

  /// Whether more would make the page slow to open.
  bool isFull() const;

private:
  void write(const llvm::json::Value &event);

  raw_ostream &os;
  llvm::StringMap<Constant> constants;
  unsigned numSteps = 0;
};

} // namespace rota

#endif // ROTA_LIB_TRACE_JOURNAL_H
