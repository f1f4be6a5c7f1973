//===- SupervisedChild.cpp - A fork that records its death ----------------===//

#include "SupervisedChild.h"

#include "rota/Support/Activity.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <cstring>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace rota;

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

/// Linux keeps 128 MB free below the main thread's stack, whatever its limit.
static constexpr rlim_t kLargestStack = 112 << 20;

void rota::enlargeStack() {
  rlimit limit = {};
  if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur >= kLargestStack)
    return;
  limit.rlim_cur = std::min(kLargestStack, limit.rlim_max);
  setrlimit(RLIMIT_STACK, &limit);
}

/// Gives a meaning to the addresses that the main thread's stack grows toward.
static ScopedFaultMeaning explainStackOverflow() {
  constexpr size_t kMargin = 4 << 20;
  rlimit limit = {};
  bool isLimited =
      getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
  size_t reach = std::max(limit.rlim_cur, kLargestStack) + kMargin;
  auto top = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  return {top - reach, isLimited ? reach : 0, "stack overflow"};
}

[[noreturn]] static void beChild(FlightRecord &record, pid_t parent,
                                 function_ref<int()> work) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    _exit(EXIT_FAILURE);

  bool isOutermost = !FlightRecord::current;
  FlightRecord::current = &record;
  record.process = getpid();
  if (isOutermost) {
    recordFatalErrors();
    recordFaultAddresses();
  }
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
  if (isOutermost)
    std::exit(status);
  // What the parent has built is the parent's to take down.
  std::fflush(nullptr);
  _exit(status);
}

pid_t rota::forkSupervised(FlightRecord &record, function_ref<int()> work) {
  pid_t parent = getpid();
  llvm::outs().flush();
  std::fflush(nullptr);
  pid_t child = fork();
  if (child == 0)
    beChild(record, parent, work);
  return child;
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

std::string rota::describeExcess(const Excess &excess) {
  bool isOfCommand =
      excess.limit == Limit::Time || excess.limit == Limit::Memory;
  return (Twine(isOfCommand ? "the command" : "the schedule") +
          " has taken more " + (excess.isOfTime() ? "time" : "memory") +
          " than " + describeLimit(excess.limit, excess.value))
      .str();
}

void rota::reportDeath(raw_ostream &os, FlightRecord &record, int waitStatus) {
  if (record.excess)
    reportAtActivity(os, record, "stopped", describeExcess(*record.excess));
  else
    reportAtActivity(os, record, "crashed", describeCrash(record, waitStatus));
}
