//===- Watchdog.h - Stops a step that runs away -----------------*- C++ -*-===//

#ifndef ROTA_SUPPORT_WATCHDOG_H
#define ROTA_SUPPORT_WATCHDOG_H

#include <atomic>
#include <cstdint>
#include <sys/time.h>

namespace rota {

/// Holds a running schedule to its limits on time and memory. A stock op cannot
/// be asked to return, so the watchdog ends the process, whose parent reports
/// that. Does nothing in a process that has no such parent.
class Watchdog {
public:
  Watchdog();
  ~Watchdog();

  Watchdog(const Watchdog &) = delete;
  Watchdog &operator=(const Watchdog &) = delete;

  /// The bytes that the process may take, beside those that it had.
  void setMaxMemory(uint64_t bytes) { maxMemory = bytes; }
  void setMaxTime(uint64_t milliseconds) { maxTime = milliseconds; }

  /// Only the CPU time for which the clock runs counts. It starts out stopped.
  void setClockRunning(bool isRunning) { isClockRunning = isRunning; }

private:
  void tick();

  static inline std::atomic<Watchdog *> innermost = nullptr;

  std::atomic<uint64_t> maxMemory = UINT64_MAX, maxTime = UINT64_MAX;
  std::atomic<bool> isClockRunning = false;
  uint64_t firstMemory = 0, time = 0;
  Watchdog *outer = nullptr;
  itimerval outerTimer = {};
};

} // namespace rota

#endif // ROTA_SUPPORT_WATCHDOG_H
