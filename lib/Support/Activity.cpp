//===- Activity.cpp - What to blame if the process dies -------------------===//

#include "rota/Support/Activity.h"

#include "FlightRecord.h"

#include "llvm/Support/raw_ostream.h"

using namespace rota;

ScopedActivity::ScopedActivity(StringRef file, unsigned line, unsigned column,
                               const Twine &what) {
  FlightRecord *record = FlightRecord::current;
  if (!record)
    return;
  // Whatever could overflow the stack comes before the slot changes hands.
  SmallString<128> storage;
  StringRef text = what.toStringRef(storage);
  ActivityRecord &slot = record->getActivity(record->activityDepth);
  if (record->activityDepth >= record->activities.size())
    displaced = std::make_unique<ActivityRecord>(slot);
  slot.file.assign(file);
  slot.line = line;
  slot.column = column;
  slot.what.assign(text);
  ++record->activityDepth;
}

ScopedActivity::~ScopedActivity() {
  FlightRecord *record = FlightRecord::current;
  if (!record)
    return;
  --record->activityDepth;
  if (displaced)
    record->getActivity(record->activityDepth) = *displaced;
}

ScopedFaultMeaning::ScopedFaultMeaning(uintptr_t begin, size_t size,
                                       const Twine &meaning) {
  FlightRecord *record = FlightRecord::current;
  if (!record)
    return;
  size_t index = record->faultMeaningCount++;
  if (index >= record->faultMeanings.size())
    return;
  FaultMeaningRecord &slot = record->faultMeanings[index];
  slot.begin = begin;
  slot.size = size;
  slot.meaning.assign(meaning);
}

ScopedFaultMeaning::~ScopedFaultMeaning() {
  if (FlightRecord::current)
    --FlightRecord::current->faultMeaningCount;
}

static void printPlace(raw_ostream &os, const ActivityRecord &activity) {
  StringRef file = activity.file.str();
  os << (file.empty() ? "rota" : file);
  if (!file.empty() && activity.line != 0)
    os << ':' << activity.line << ':' << activity.column;
}

void rota::reportAtActivity(raw_ostream &os, FlightRecord &record,
                            StringRef event, StringRef cause) {
  constexpr size_t kMaxNotes = 5;
  size_t depth = record.activityDepth;
  if (depth == 0) {
    os << "rota: error: " << event << ": " << cause << '\n';
    return;
  }

  const ActivityRecord &innermost = record.getActivity(depth - 1);
  printPlace(os, innermost);
  os << ": error: " << event << " while " << innermost.what.str() << ": "
     << cause << '\n';

  size_t notes = std::min(depth - 1, kMaxNotes);
  for (size_t i = 1; i <= notes; ++i) {
    const ActivityRecord &outer = record.getActivity(depth - 1 - i);
    printPlace(os, outer);
    os << ": note: while " << outer.what.str();
    if (i == notes && depth - 1 > notes)
      os << ", " << depth - 1 - notes << " levels deep";
    os << '\n';
  }
}
