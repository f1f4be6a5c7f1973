//===- MBarrier.cpp - A barrier object in shared memory -------------------===//

#include "Machine/Cluster.h"

using namespace rota;
using namespace rota::sim;

void MBarrier::update() {
  ++cluster.progress;
  if (pending != 0 || pendingBytes != 0)
    return;
  ++phase;
  pending = expected;
  completed = arrived;
}

void MBarrier::deliver() {
  int64_t arrivals = 0;
  for (const Delivery &delivery : deliveries)
    arrivals += delivery.arrivals;
  if (arrivals < pending)
    return;

  for (uint64_t awaited = phase; phase == awaited && !deliveries.empty();) {
    const Delivery &delivery = deliveries.front();
    for (const PendingRange &range : delivery.ranges)
      range.complete(agent, cluster.time, delivery.writeKind);
    if (arrived.isEmpty())
      arrived = cluster.makeClock();
    arrived.advance(agent, ++cluster.time);
    pendingBytes -= delivery.bytes;
    pending -= delivery.arrivals;
    deliveries.pop_front();
    update();
  }
}

std::string MBarrier::describe() const {
  int64_t inFlight = 0;
  for (const Delivery &delivery : deliveries)
    inFlight += delivery.bytes;
  return join({"is in phase ", phase, " and awaits ", pending, " of ", expected,
               " arrivals and ", pendingBytes - inFlight, " bytes"});
}
