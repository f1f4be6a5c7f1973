//===- Bisection.h - Finds where right turns to wrong -----------*- C++ -*-===//

#ifndef ROTA_SUPPORT_BISECTION_H
#define ROTA_SUPPORT_BISECTION_H

#include "rota/Support/LLVM.h"

#include <optional>
#include <vector>

namespace rota {

/// A search among states in a row, the last of which is known to be wrong. It
/// passes over states that cannot be judged.
class Bisection {
public:
  enum class Finding : uint8_t { Right, Wrong, Unknown };

  /// There is a rank for each state but the last. No state is tried while one
  /// of a lower rank could still narrow the search.
  explicit Bisection(std::vector<unsigned> ranks);

  /// The state to try next, or nothing if the search is over.
  std::optional<size_t> chooseState() const;
  void record(size_t state, Finding finding);

  /// The first state that may be wrong, and the first that is known to be.
  size_t getFirstSuspect() const { return firstSuspect; }
  size_t getFirstWrong() const { return firstWrong; }

private:
  std::vector<unsigned> ranks;
  std::vector<bool> isUnknown;
  size_t firstSuspect = 0, firstWrong;
};

} // namespace rota

#endif // ROTA_SUPPORT_BISECTION_H
