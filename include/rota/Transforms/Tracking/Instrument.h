//===- Instrument.h - Makes a kernel tell what it does ----------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_TRACKING_INSTRUMENT_H
#define ROTA_TRANSFORMS_TRACKING_INSTRUMENT_H

#include "rota/Transforms/Tracking/Site.h"

#include "mlir/IR/BuiltinOps.h"

#include <deque>

namespace rota::tracking {

/// What a kernel calls at each site. It stops if that returns false.
struct Listener {
  bool (*function)(void *context, Site *site, const int64_t *operands);
  void *context;
};

/// Has `module`, as `finish.up_to_accesses` leaves it, call `listener` at each
/// access, allocation and parallel iteration, all on one thread. The code holds
/// the addresses of the listener and of the `sites` that it appends, so it can
/// run only in this process.
LogicalResult instrument(ModuleOp module, Listener listener,
                         std::deque<Site> &sites);

} // namespace rota::tracking

#endif // ROTA_TRANSFORMS_TRACKING_INSTRUMENT_H
