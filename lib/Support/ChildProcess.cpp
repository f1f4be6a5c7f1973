//===- ChildProcess.cpp - Turns crashes into errors -----------------------===//
//
// A process that has crashed cannot be trusted to say why. So the child only
// keeps a record in shared memory as it goes, and the parent, which has run
// none of the work, reads the record, reports and cleans up.
//
//===----------------------------------------------------------------------===//

#include "rota/Support/ChildProcess.h"

#include "SupervisedChild.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <cstring>
#include <sys/wait.h>
#include <unistd.h>

using namespace rota;
namespace fs = llvm::sys::fs;

void rota::removeWhenChildEnds(StringRef path) {
  FlightRecord *record = FlightRecord::outermost;
  // A path that was cut short would name some other file.
  if (record && path.size() < record->pathsToRemove.getRoom())
    record->pathsToRemove.append(path + Twine('\0'));
}

/// SIGCHLD, and the requests to stop that the user has not chosen to ignore.
static sigset_t getAwaitedSignals() {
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
struct Ending {
  int waitStatus = 0;
  /// The signal that asked the parent to stop, or 0.
  int interruption = 0;
};
} // namespace

static Ending awaitEnding(pid_t child, const sigset_t &signals) {
  Ending ending;
  while (waitpid(child, &ending.waitStatus, WNOHANG) == 0) {
    int signal = sigwaitinfo(&signals, nullptr);
    if (signal > 0 && signal != SIGCHLD) {
      ending.interruption = signal;
      kill(child, SIGKILL);
    }
  }
  return ending;
}

static int reportStartFailure() {
  llvm::errs() << "rota: error: cannot start a child process: "
               << llvm::sys::StrError() << '\n';
  return EXIT_FAILURE;
}

/// Forks, with `scratch` as the child's temporary directory, and reports.
static int supervise(FlightRecord &record, StringRef scratch,
                     const sigset_t &signals, const sigset_t &childMask,
                     function_ref<int()> work) {
  pid_t child = forkSupervised(record, [&] {
    sigprocmask(SIG_SETMASK, &childMask, nullptr);
    if (!scratch.empty())
      setenv("TMPDIR", scratch.str().c_str(), /*overwrite=*/1);
    return work();
  });
  if (child < 0)
    return reportStartFailure();

  Ending ending = awaitEnding(child, signals);
  if (record.exitStatus)
    return *record.exitStatus;
  // A terminal signals both processes, and the child may be the first to react.
  if (!ending.interruption && WIFSIGNALED(ending.waitStatus) &&
      sigismember(&signals, WTERMSIG(ending.waitStatus)))
    ending.interruption = WTERMSIG(ending.waitStatus);

  if (ending.interruption)
    reportAtActivity(llvm::errs(), record, "stopped",
                     StringRef(strsignal(ending.interruption)).lower());
  else
    reportAtActivity(llvm::errs(), record, "crashed",
                     describeCrash(record, ending.waitStatus));
  llvm::errs().clear_error();
  return EXIT_FAILURE;
}

int rota::runInChildProcess(function_ref<int()> work) {
  // Without these signals, a write fails with an error that can be reported.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // An inherited SIG_IGN would discard the child's status.
  std::signal(SIGCHLD, SIG_DFL);
  sigset_t signals = getAwaitedSignals();
  sigset_t childMask;
  sigprocmask(SIG_BLOCK, &signals, &childMask);

  SharedRecord record = mapFlightRecord();
  if (!record)
    return reportStartFailure();

  // Work that needs no temporary file can do without the directory.
  SmallString<128> scratch;
  if (fs::createUniqueDirectory("rota", scratch))
    scratch.clear();

  int status = supervise(*record, scratch, signals, childMask, work);

  for (StringRef path : llvm::split(record->pathsToRemove.str(), '\0'))
    if (!path.empty())
      unlink(path.str().c_str());
  if (!scratch.empty())
    std::ignore = fs::remove_directories(scratch);
  return status;
}
