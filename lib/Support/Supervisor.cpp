//===- Supervisor.cpp - Waits for a command, or stops it ------------------===//

#include "Supervisor.h"

#include "SupervisedChild.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/raw_ostream.h"

#include <chrono>
#include <cstring>
#include <sys/wait.h>

using namespace rota;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

static constexpr auto kPollPeriod = 50ms;
/// Reading all of /proc more often would disturb a kernel that is being timed.
static constexpr auto kSearchPeriod = 1s;
/// For the command to report on a task that has ended at a limit.
static constexpr auto kGrace = 5s;

sigset_t rota::getAwaitedSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  for (int signal :
       {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU}) {
    struct sigaction action = {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN)
      sigaddset(&signals, signal);
  }
  return signals;
}

namespace {
class Supervisor {
public:
  Supervisor(pid_t child, CommandRecord &command, const ProcessTree &tree)
      : child(child), command(command), tree(tree) {}

  ChildEnding await(const sigset_t &signals);

private:
  void advanceClock();
  std::optional<Excess> findExcess();
  void enforceLimits();
  void requestStop(StringRef cause);

  pid_t child;
  CommandRecord &command;
  const ProcessTree &tree;
  ChildEnding ending;

  Clock::time_point lastPoll = Clock::now();
  Milliseconds age{0}, nextSearch = kSearchPeriod, graceEnd{0}, deadline{0};
  SmallVector<pid_t> descendants;
};
} // namespace

/// A command does not age while it is suspended.
void Supervisor::advanceClock() {
  Clock::time_point before = std::exchange(lastPoll, Clock::now());
  age += std::min<Milliseconds>(lastPoll - before, 1s);
}

std::optional<Excess> Supervisor::findExcess() {
  if (age > Milliseconds(command.maxTime))
    return Excess{Limit::Time, command.maxTime};

  if (age >= nextSearch) {
    descendants = tree.findDescendants();
    nextSearch = age + kSearchPeriod;
  }
  llvm::SmallSetVector<pid_t, 8> processes(llvm::from_range, descendants);
  for (FlightRecord *flight : command.getFlightsUnderWay())
    processes.insert(flight->process);
  if (holdMoreThan(processes.getArrayRef(), command.maxMemory))
    return Excess{Limit::Memory, command.maxMemory};
  return std::nullopt;
}

void Supervisor::enforceLimits() {
  if (age < graceEnd)
    return;
  std::optional<Excess> excess = findExcess();
  if (!excess)
    return;
  for (FlightRecord *flight : command.getFlightsUnderWay()) {
    if (flight->endsAloneAtLimits && graceEnd == 0s) {
      flight->excess = excess;
      kill(flight->process, SIGKILL);
      graceEnd = age + kGrace;
      return;
    }
  }
  requestStop(describeExcess(*excess));
}

/// A task starts with the activities of its parent, so the record with the most
/// has the most to say.
void Supervisor::requestStop(StringRef cause) {
  if (command.isStopping.exchange(true))
    return;
  // A section stays open if its process was killed.
  deadline = age + 1s;
  FlightRecord *deepest = &command.flights.front();
  for (FlightRecord *flight : command.getFlightsUnderWay())
    if (flight->activityDepth > deepest->activityDepth)
      deepest = flight;
  // The process is still writing to its record.
  auto snapshot = std::make_unique<FlightRecord>(*deepest);
  llvm::raw_string_ostream os(ending.stopReport);
  reportAtActivity(os, *snapshot, "stopped", cause);
}

ChildEnding Supervisor::await(const sigset_t &signals) {
  timespec timeout = {0, std::chrono::nanoseconds(kPollPeriod).count()};
  while (waitpid(child, &ending.waitStatus, WNOHANG) == 0) {
    int signal = sigtimedwait(&signals, nullptr, &timeout);
    advanceClock();
    if (signal < 0)
      enforceLimits();
    else if (signal != SIGCHLD)
      requestStop(StringRef(strsignal(signal)).lower());
    if (command.isStopping && (command.openSections == 0 || age > deadline))
      kill(child, SIGKILL);
  }
  return ending;
}

ChildEnding rota::awaitChild(pid_t child, CommandRecord &command,
                             const ProcessTree &tree, const sigset_t &signals) {
  return Supervisor(child, command, tree).await(signals);
}
