//===- FlightRecord.h - What a child leaves for its parent ------*- C++ -*-===//

#ifndef ROTA_LIB_SUPPORT_FLIGHTRECORD_H
#define ROTA_LIB_SUPPORT_FLIGHTRECORD_H

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/Twine.h"

#include <algorithm>
#include <array>
#include <optional>

namespace rota {

/// Text that needs no heap. A crashing child may have scribbled on it, so
/// reading trusts nothing.
template <size_t Capacity>
class FixedText {
public:
  void assign(const llvm::Twine &text) {
    size = 0;
    append(text);
  }

  void append(const llvm::Twine &text) {
    llvm::SmallString<128> storage;
    llvm::StringRef kept = text.toStringRef(storage).take_front(getRoom());
    std::copy(kept.begin(), kept.end(), characters.begin() + str().size());
    size += kept.size();
  }

  llvm::StringRef str() const {
    return {characters.data(), std::min(size, Capacity)};
  }
  size_t getRoom() const { return Capacity - str().size(); }

private:
  size_t size;
  std::array<char, Capacity> characters;
};

struct ActivityRecord {
  FixedText<1024> file;
  unsigned line, column;
  FixedText<256> what;
};

struct FaultMeaningRecord {
  uintptr_t begin;
  size_t size;
  FixedText<128> meaning;
};

/// Lives in zero-filled memory that a child shares with its parent, which reads
/// it once the child has ended.
struct FlightRecord {
  /// A ring that holds the innermost activities.
  std::array<ActivityRecord, 64> activities;
  size_t activityDepth;

  /// Those beyond the capacity are counted but not kept.
  std::array<FaultMeaningRecord, 128> faultMeanings;
  size_t faultMeaningCount;
  uintptr_t faultAddress;

  FixedText<1024> fatalError;
  /// Each ends with a null character.
  FixedText<1 << 20> pathsToRemove;
  /// Set when the work has returned.
  std::optional<int> exitStatus;

  ActivityRecord &getActivity(size_t depth) {
    return activities[depth % activities.size()];
  }

  /// Null unless this process is a supervised child.
  static inline FlightRecord *current = nullptr;
  /// The record that the command's first process reads, in every descendant.
  static inline FlightRecord *outermost = nullptr;
};

/// Prints "EVENT while ACTIVITY: CAUSE" at the innermost activity, with notes
/// for those around it.
void reportAtActivity(llvm::raw_ostream &os, FlightRecord &record,
                      llvm::StringRef event, llvm::StringRef cause);

} // namespace rota

#endif // ROTA_LIB_SUPPORT_FLIGHTRECORD_H
