//===- Messages.h - A wrong access, in words --------------------*- C++ -*-===//

#ifndef ROTA_LIB_CHECK_TRACKING_MESSAGES_H
#define ROTA_LIB_CHECK_TRACKING_MESSAGES_H

#include "ShadowBuffer.h"

namespace rota::tracking {

/// An access by the current iteration of each running loop.
struct AccessReport {
  const Site &site;
  /// Null if the buffer is not known.
  const ShadowBuffer *buffer;
  const LoopStack &loops;

  Diagnostic describeRace(int64_t cell, const Site &other, Time when) const;
  /// `indices` lies outside `axis`, which is that of dimension `dim`.
  Diagnostic describeBadIndex(ArrayRef<int64_t> indices, unsigned dim,
                              const Axis &axis) const;
  Diagnostic describeBadCell(int64_t cell) const;
  Diagnostic describeWriteToConstant(int64_t cell) const;
  Diagnostic describeUseAfterFree() const;
  Diagnostic describeUnwrittenRead(int64_t cell) const;
};

} // namespace rota::tracking

#endif // ROTA_LIB_CHECK_TRACKING_MESSAGES_H
