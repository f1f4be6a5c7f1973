//===- FlightRecord.h - What a child leaves for its parent ------*- C++ -*-===//

#ifndef ROTA_LIB_SUPPORT_FLIGHTRECORD_H
#define ROTA_LIB_SUPPORT_FLIGHTRECORD_H

#include "rota/Support/Limits.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/Twine.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <optional>
#include <sys/types.h>

namespace rota {

/// Text that needs no heap. A crashing child may have scribbled on it, so
/// reading trusts nothing.
template <size_t Capacity>
class FixedText {
public:
  void assign(const Twine &text) {
    SmallString<128> storage;
    StringRef kept = text.toStringRef(storage).take_front(Capacity);
    std::copy(kept.begin(), kept.end(), characters.begin());
    size = kept.size();
  }

  StringRef str() const {
    return {characters.data(), std::min(size, Capacity)};
  }

private:
  size_t size;
  std::array<char, Capacity> characters;
};

/// Paths that several processes may add to at once. Those that do not fit are
/// left out.
class PathList {
public:
  void add(StringRef path);
  SmallVector<StringRef> getPaths() const;

private:
  static constexpr char kUnfinished = '\1';

  std::atomic<size_t> size;
  /// Each path ends with a null character.
  std::array<char, 1 << 20> characters;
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

/// A limit that was passed.
struct Excess {
  bool isOfTime() const {
    return limit == Limit::Time || limit == Limit::ScheduleTime;
  }

  Limit limit;
  uint64_t value;
};

/// Lives in zero-filled memory that a child shares with its parent, which reads
/// it once the child has ended.
struct FlightRecord {
  pid_t process;
  bool endsAloneAtLimits;

  /// A ring that holds the innermost activities.
  std::array<ActivityRecord, 64> activities;
  size_t activityDepth;

  /// Those beyond the capacity are counted but not kept.
  std::array<FaultMeaningRecord, 128> faultMeanings;
  size_t faultMeaningCount;
  uintptr_t faultAddress;

  FixedText<1024> fatalError;
  std::optional<Excess> excess;
  /// Set when the work has returned.
  std::optional<int> exitStatus;

  ActivityRecord &getActivity(size_t depth) {
    return activities[depth % activities.size()];
  }

  /// Null unless this process is a supervised child.
  static inline FlightRecord *current = nullptr;
};

/// What all the processes of a command share with its first, the supervisor.
struct CommandRecord {
  static constexpr size_t kMaxFlights = 64;

  /// The records of the processes that are at work.
  SmallVector<FlightRecord *> getFlightsUnderWay();

  /// The first is that of the supervisor's own child.
  std::array<FlightRecord, kMaxFlights> flights;
  /// The process that will read each record, or 0.
  std::array<std::atomic<pid_t>, kMaxFlights> owners;

  std::atomic<uint64_t> maxTime, maxMemory;
  /// No `UninterruptedSection` opens once the command is stopping.
  std::atomic<int> openSections;
  std::atomic<bool> isStopping;
  bool wantsReproducer;

  /// The temporary directory, if there is one.
  FixedText<4096> scratch;
  PathList pathsToRemove, inputFiles;

  /// Null unless this process descends from a supervisor.
  static inline CommandRecord *current = nullptr;
};

/// In memory that forks share. Null if there is none to be had.
template <typename Record>
using Shared = std::unique_ptr<Record, void (*)(Record *)>;

Shared<CommandRecord> mapCommandRecord();

/// The record starts with the activities of this process.
Shared<FlightRecord> mapFlightRecord();

/// Prints "EVENT while ACTIVITY: CAUSE" at the innermost activity, with notes
/// for those around it.
void reportAtActivity(raw_ostream &os, FlightRecord &record, StringRef event,
                      StringRef cause);

} // namespace rota

#endif // ROTA_LIB_SUPPORT_FLIGHTRECORD_H
