//===- ChildProcess.cpp - Turns crashes into errors -----------------------===//
//
// A process that has crashed cannot be trusted to say why. So the child only
// keeps a record in shared memory as it goes, and the parent, which has run
// none of the work, reads the record, reports and cleans up.
//
//===----------------------------------------------------------------------===//

#include "rota/Support/ChildProcess.h"

#include "FlightRecord.h"
#include "rota/Support/Activity.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <cstring>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace rota;
namespace fs = llvm::sys::fs;

void rota::removeWhenChildEnds(StringRef path) {
  FlightRecord *record = FlightRecord::current;
  // A path that was cut short would name some other file.
  if (record && path.size() < record->pathsToRemove.getRoom())
    record->pathsToRemove.append(path + Twine('\0'));
}

//===----------------------------------------------------------------------===//
// The child
//===----------------------------------------------------------------------===//

[[noreturn]] static void dieOf(const char *reason) {
  FlightRecord::current->fatalError.assign(StringRef(reason).rtrim());
  _exit(EXIT_FAILURE);
}

static void recordFatalErrors() {
  llvm::install_fatal_error_handler(
      [](void *, const char *reason, bool) { dieOf(reason); });
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { dieOf("out of memory"); });
  std::set_new_handler([] { dieOf("out of memory"); });
}

static void recordFaultAddresses() {
  // The handler needs a stack of its own, as the fault may be an overflow.
  static std::array<char, 1 << 16> handlerStack;
  stack_t stack = {};
  stack.ss_sp = handlerStack.data();
  stack.ss_size = handlerStack.size();
  sigaltstack(&stack, nullptr);

  struct sigaction action = {};
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  action.sa_sigaction = [](int signal, siginfo_t *info, void *) {
    FlightRecord::current->faultAddress =
        reinterpret_cast<uintptr_t>(info->si_addr);
    raise(signal);
  };
  sigaction(SIGSEGV, &action, nullptr);
}

/// Gives a meaning to the addresses around the main thread's stack limit.
static ScopedFaultMeaning explainStackOverflow() {
  constexpr size_t kMargin = 4 << 20;
  rlimit limit = {};
  bool isLimited =
      getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
  auto top = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  return {top - limit.rlim_cur - kMargin, isLimited ? 2 * kMargin : 0,
          "stack overflow"};
}

[[noreturn]] static void beChild(FlightRecord &record, pid_t parent,
                                 function_ref<int()> work) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    _exit(EXIT_FAILURE);

  FlightRecord::current = &record;
  recordFatalErrors();
  recordFaultAddresses();
  ScopedFaultMeaning stackOverflow = explainStackOverflow();

  int status = work();
  llvm::outs().flush();
  if (llvm::outs().has_error()) {
    llvm::errs() << "rota: error: cannot write to standard output: "
                 << llvm::outs().error().message() << '\n';
    llvm::outs().clear_error();
    status = EXIT_FAILURE;
  }
  record.exitStatus = status;
  std::exit(status);
}

//===----------------------------------------------------------------------===//
// The parent
//===----------------------------------------------------------------------===//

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

static std::string describeCrash(const FlightRecord &record, int waitStatus) {
  if (!record.fatalError.str().empty())
    return record.fatalError.str().str();
  if (WIFEXITED(waitStatus))
    return "unexpected exit with status " +
           std::to_string(WEXITSTATUS(waitStatus));

  int signal = WTERMSIG(waitStatus);
  if (signal == SIGKILL)
    return "killed, most likely for using too much memory";
  if (signal == SIGSEGV)
    for (const FaultMeaningRecord &range :
         ArrayRef(record.faultMeanings).take_front(record.faultMeaningCount))
      if (record.faultAddress - range.begin < range.size)
        return range.meaning.str().str();
  if (signal == SIGFPE)
    return "integer division by zero, or its overflow";
  return StringRef(strsignal(signal)).lower();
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
  pid_t parent = getpid();
  llvm::outs().flush();
  std::fflush(nullptr);
  pid_t child = fork();
  if (child < 0)
    return reportStartFailure();
  if (child == 0) {
    sigprocmask(SIG_SETMASK, &childMask, nullptr);
    if (!scratch.empty())
      setenv("TMPDIR", scratch.str().c_str(), /*overwrite=*/1);
    beChild(record, parent, work);
  }

  Ending ending = awaitEnding(child, signals);
  if (record.exitStatus)
    return *record.exitStatus;
  // A terminal signals both processes, and the child may be the first to react.
  if (!ending.interruption && WIFSIGNALED(ending.waitStatus) &&
      sigismember(&signals, WTERMSIG(ending.waitStatus)))
    ending.interruption = WTERMSIG(ending.waitStatus);

  if (ending.interruption)
    reportAtActivity(record, "stopped",
                     StringRef(strsignal(ending.interruption)).lower());
  else
    reportAtActivity(record, "crashed",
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

  void *memory = mmap(nullptr, sizeof(FlightRecord), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    return reportStartFailure();
  auto &record = *new (memory) FlightRecord;

  // Work that needs no temporary file can do without the directory.
  SmallString<128> scratch;
  if (fs::createUniqueDirectory("rota", scratch))
    scratch.clear();

  int status = supervise(record, scratch, signals, childMask, work);

  for (StringRef path : llvm::split(record.pathsToRemove.str(), '\0'))
    if (!path.empty())
      unlink(path.str().c_str());
  if (!scratch.empty())
    std::ignore = fs::remove_directories(scratch);
  munmap(memory, sizeof(FlightRecord));
  return status;
}
