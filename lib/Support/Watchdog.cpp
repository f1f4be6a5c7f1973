//===- Watchdog.cpp - Stops a step that runs away -------------------------===//
//
// A signal interrupts the process after each slice of CPU time, and its handler
// takes stock. So a step pays for no system call, a busy machine does not bring
// the limit nearer, and the process stays free of threads, and able to fork.
//
//===----------------------------------------------------------------------===//

#include "rota/Support/Watchdog.h"

#include "FlightRecord.h"
#include "ProcessTree.h"

#include "llvm/Support/SaveAndRestore.h"

#include <csignal>
#include <unistd.h>

using namespace rota;

static constexpr long kTickMilliseconds = 20;

Watchdog::Watchdog() {
  if (!FlightRecord::current)
    return;
  firstMemory = getOwnAllocatedMemory();
  outer = innermost.exchange(this);

  struct sigaction action = {};
  action.sa_flags = SA_RESTART;
  action.sa_handler = [](int) {
    llvm::SaveAndRestore interruptedError(errno);
    if (Watchdog *watchdog = innermost)
      watchdog->tick();
  };
  sigaction(SIGPROF, &action, nullptr);
  timeval period = {0, kTickMilliseconds * 1000};
  itimerval timer = {period, period};
  setitimer(ITIMER_PROF, &timer, &outerTimer);
}

Watchdog::~Watchdog() {
  if (!FlightRecord::current)
    return;
  setitimer(ITIMER_PROF, &outerTimer, nullptr);
  innermost = outer;
}

[[noreturn]] static void endOver(Limit limit, uint64_t value) {
  FlightRecord::current->excess = Excess{limit, value};
  _exit(EXIT_FAILURE);
}

void Watchdog::tick() {
  if (isClockRunning)
    time += kTickMilliseconds;
  if (time > maxTime)
    endOver(Limit::ScheduleTime, maxTime);
  if (uint64_t memory = getOwnAllocatedMemory();
      memory > firstMemory && memory - firstMemory > maxMemory)
    endOver(Limit::ScheduleMemory, maxMemory);
}
