//===- PayloadLog.h - The payload's versions and handles --------*- C++ -*-===//

#ifndef ROTA_LIB_TRACE_PAYLOADLOG_H
#define ROTA_LIB_TRACE_PAYLOADLOG_H

#include "Listing.h"
#include "StepHandles.h"

namespace rota {

/// Puts the payload's changes in a journal, and describes handles by the lines
/// that their ops are on.
class PayloadLog {
public:
  explicit PayloadLog(Journal &journal) : journal(journal), listing(journal) {}

  /// Records how the payload differs from what it was at the last call.
  void recordChanges(const ScheduleRun &run);

  /// One constant for each handle. Changes must have been recorded.
  SmallVector<Journal::Constant> describe(const HandleContents &handles,
                                          const ScheduleRun &run);

private:
  llvm::json::Object describe(ArrayRef<transform::MappedValue> contents,
                              const ScheduleRun &run) const;

  Journal &journal;
  Listing listing;
  LineHistory history;
};

} // namespace rota

#endif // ROTA_LIB_TRACE_PAYLOADLOG_H
