//===- EventTimer.h - Measures time on a GPU --------------------*- C++ -*-===//

#ifndef ROTA_LIB_RUNTIME_EVENTTIMER_H
#define ROTA_LIB_RUNTIME_EVENTTIMER_H

#include "rota/Runtime/Gpu.h"

namespace rota {

/// Times the work that is put into the default stream between two events.
class EventTimer {
public:
  explicit EventTimer(const Gpu &gpu) : driver(gpu.getDriver()) {}
  EventTimer(const EventTimer &) = delete;
  EventTimer &operator=(const EventTimer &) = delete;
  ~EventTimer();

  Status start();
  /// Waits for the work, and returns the seconds that it took.
  Result<double> stop();

private:
  const cuda::Driver &driver;
  cuda::Event begin = nullptr, end = nullptr;
};

} // namespace rota

#endif // ROTA_LIB_RUNTIME_EVENTTIMER_H
