//===- IsolatedTask.cpp - Work that may crash or hang ---------------------===//

#include "rota/Support/IsolatedTask.h"

#include "FlightRecord.h"
#include "SupervisedChild.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

#include <csignal>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace rota;

namespace {
/// A file in memory. Unlike a pipe, it never makes its writer wait.
class MemoryFile {
public:
  MemoryFile() : descriptor(memfd_create("rota", MFD_CLOEXEC)) {}
  ~MemoryFile() { close(descriptor); }
  MemoryFile(const MemoryFile &) = delete;
  MemoryFile &operator=(const MemoryFile &) = delete;

  int getDescriptor() const { return descriptor; }

  std::string read() const {
    SmallString<0> text;
    lseek(descriptor, 0, SEEK_SET);
    llvm::consumeError(llvm::sys::fs::readNativeFileToEOF(descriptor, text));
    return std::string(text);
  }

private:
  int descriptor;
};
} // namespace

struct IsolatedTask::Process {
  ~Process() {
    if (id > 0) {
      kill(id, SIGKILL);
      reap();
    }
  }

  int reap() {
    int status = 0;
    llvm::sys::RetryAfterSignal(-1, waitpid, std::exchange(id, 0), &status, 0);
    return status;
  }

  Options options;
  Shared<FlightRecord> record = mapFlightRecord();
  MemoryFile answer, diagnostics;
  pid_t id = 0;
};

IsolatedTask::IsolatedTask(std::unique_ptr<Process> process)
    : process(std::move(process)) {}
IsolatedTask::~IsolatedTask() = default;
IsolatedTask::IsolatedTask(IsolatedTask &&) noexcept = default;
IsolatedTask &IsolatedTask::operator=(IsolatedTask &&) noexcept = default;

/// The descriptor for the diagnostics of the task that this process is.
static int ownDiagnostics = STDERR_FILENO;

void IsolatedTask::captureDiagnostics() { dup2(ownDiagnostics, STDERR_FILENO); }

/// The timer is the task's own, so that it runs out even if nobody is waiting.
static void dieAfter(double seconds) {
  auto microseconds = static_cast<int64_t>(seconds * 1e6) + 1;
  itimerval timer = {};
  timer.it_value = {microseconds / 1'000'000, microseconds % 1'000'000};
  std::signal(SIGALRM, SIG_DFL);
  setitimer(ITIMER_REAL, &timer, nullptr);
}

llvm::Expected<IsolatedTask> IsolatedTask::start(Work work,
                                                 const Options &options) {
  auto process = std::make_unique<Process>();
  process->options = options;
  bool isReady = process->record && process->answer.getDescriptor() >= 0 &&
                 process->diagnostics.getDescriptor() >= 0;
  auto runWork = [&] {
    ownDiagnostics = process->diagnostics.getDescriptor();
    process->record->endsAloneAtLimits = options.endsAloneAtLimits;
    if (options.capturesDiagnostics)
      captureDiagnostics();
    if (options.maxSeconds)
      dieAfter(*options.maxSeconds);
    llvm::raw_fd_ostream answer(process->answer.getDescriptor(),
                                /*shouldClose=*/false);
    return succeeded(work(answer)) ? EXIT_SUCCESS : EXIT_FAILURE;
  };
  process->id = isReady ? forkSupervised(*process->record, runWork) : -1;
  if (process->id < 0)
    return llvm::createStringError("cannot start a child process: " +
                                   llvm::sys::StrError());
  return IsolatedTask(std::move(process));
}

IsolatedTask::Outcome IsolatedTask::wait() {
  int status = process->reap();
  FlightRecord &record = *process->record;
  Outcome outcome{Ending::Succeeded, process->answer.read(),
                  process->diagnostics.read(), ""};
  llvm::raw_string_ostream obituary(outcome.obituary);
  std::optional<double> maxSeconds = process->options.maxSeconds;
  if (record.exitStatus) {
    if (*record.exitStatus != EXIT_SUCCESS)
      outcome.ending = Ending::Failed;
  } else if (maxSeconds && WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
    outcome.ending = Ending::OutOfTime;
    reportAtActivity(obituary, record, "stopped",
                     llvm::formatv("no end after {0:f1} s", *maxSeconds).str());
  } else {
    outcome.ending = !record.excess              ? Ending::Crashed
                     : record.excess->isOfTime() ? Ending::OutOfTime
                                                 : Ending::OutOfMemory;
    reportDeath(obituary, record, status);
  }
  return outcome;
}

size_t IsolatedTask::waitForAny(ArrayRef<IsolatedTask> tasks) {
  siginfo_t ended = {};
  llvm::sys::RetryAfterSignal(-1, waitid, P_ALL, 0, &ended, WEXITED | WNOWAIT);
  const auto *found = llvm::find_if(tasks, [&](const IsolatedTask &task) {
    return task.process->id == ended.si_pid;
  });
  return found == tasks.end() ? 0 : found - tasks.begin();
}
