//===- UnwrittenReads.h - Does a read of garbage matter? --------*- C++ -*-===//

#ifndef ROTA_LIB_CHECK_TRACKING_UNWRITTENREADS_H
#define ROTA_LIB_CHECK_TRACKING_UNWRITTENREADS_H

#include "Probe.h"

namespace rota::tracking {

/// Tells harmful reads of unwritten memory from harmless ones, such as those of
/// padding whose lanes are dropped. It runs the kernel again with other bytes
/// in that memory, and looks for a change.
struct UnwrittenReads {
  Probe &probe;
  const Signature &signature;
  ArrayRef<Tensor> arguments;
  /// The run with the usual filling.
  Observation &usual;

  /// For each output, whether it depends on what the results first held.
  llvm::BitVector findUndefinedOutputs() const;

  /// Whether the run's end or an output depends on an unwritten read.
  bool isAnyHarmful() const;

  /// Takes from `usual` a read on which the run's end depends, or an output
  /// that is not `excused`.
  std::optional<Diagnostic> takeHarmful(const llvm::BitVector &excused) const;
};

} // namespace rota::tracking

#endif // ROTA_LIB_CHECK_TRACKING_UNWRITTENREADS_H
