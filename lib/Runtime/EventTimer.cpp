//===- EventTimer.cpp - Measures time on a GPU ----------------------------===//

#include "EventTimer.h"

using namespace rota;

EventTimer::~EventTimer() {
  // This fails only after a kernel's fault, which `stop` has reported.
  for (cuda::Event event : {begin, end})
    if (event)
      std::ignore = driver.call(cuda::kEventDestroy, event);
}

Status EventTimer::start() {
  for (cuda::Event *event : {&begin, &end})
    if (!*event)
      ROTA_TRY(driver.call(cuda::kEventCreate, event, /*flags=*/0));
  return driver.call(cuda::kEventRecord, begin, cuda::kDefaultStream);
}

Result<double> EventTimer::stop() {
  float milliseconds = 0;
  ROTA_TRY(driver.call(cuda::kEventRecord, end, cuda::kDefaultStream));
  ROTA_TRY(driver.call(cuda::kEventSynchronize, end));
  ROTA_TRY(driver.call(cuda::kEventElapsedTime, &milliseconds, begin, end));
  return milliseconds * 1e-3;
}
