//===- ChildProcess.cpp - Turns crashes into errors -----------------------===//
//
// A process that has crashed cannot be trusted to say why. So the child only
// keeps a record in shared memory as it goes, and the parent, which has run
// none of the work, reads the record, reports and cleans up.
//
//===----------------------------------------------------------------------===//

#include "rota/Support/ChildProcess.h"

#include "SupervisedChild.h"
#include "Supervisor.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

#include <unistd.h>

using namespace rota;
namespace fs = llvm::sys::fs;

void rota::requestReproducer() {
  if (CommandRecord *command = CommandRecord::current)
    command->wantsReproducer = true;
}

static std::string getCopyPath(StringRef scratch, StringRef input) {
  return (scratch + "/input-" + Twine(llvm::xxh3_64bits(input))).str();
}

void rota::noteInputFile(StringRef path, StringRef contents) {
  CommandRecord *command = CommandRecord::current;
  if (!command)
    return;
  if (path == "-" || !fs::is_regular_file(path)) {
    StringRef scratch = command->scratch.str();
    auto writeCopy = [&](raw_ostream &os) {
      os << contents;
      return llvm::Error::success();
    };
    if (scratch.empty() || llvm::errorToBool(llvm::writeToOutput(
                               getCopyPath(scratch, path), writeCopy)))
      return;
  }
  command->inputFiles.add(path);
}

static InputFiles getInputFiles(const CommandRecord &command) {
  InputFiles files;
  for (StringRef path : command.inputFiles.getPaths()) {
    std::string copy = getCopyPath(command.scratch.str(), path);
    files[path.str()] = fs::exists(copy) ? copy : path.str();
  }
  return files;
}

void rota::removeWhenChildEnds(StringRef path) {
  if (CommandRecord *command = CommandRecord::current)
    command->pathsToRemove.add(path);
}

UninterruptedSection::UninterruptedSection() {
  CommandRecord *command = CommandRecord::current;
  if (!command)
    return;
  ++command->openSections;
  if (!command->isStopping)
    return;
  // The supervisor may have missed this section, and be about to kill.
  --command->openSections;
  while (true)
    pause();
}

UninterruptedSection::~UninterruptedSection() {
  if (CommandRecord *command = CommandRecord::current)
    --command->openSections;
}

/// A terminal signals every process. Only the supervisor is to react, so that
/// none dies halfway through a section, or is taken to have crashed.
static void forwardStopRequests(const sigset_t &signals) {
  static pid_t supervisor = 0;
  supervisor = getppid();
  struct sigaction action = {};
  action.sa_flags = SA_RESTART;
  action.sa_handler = [](int signal) { kill(supervisor, signal); };
  for (int signal = 1; signal < SIGRTMIN; ++signal)
    if (signal != SIGCHLD && sigismember(&signals, signal) == 1)
      sigaction(signal, &action, nullptr);
}

static int reportStartFailure() {
  llvm::errs() << "rota: error: cannot start a child process: "
               << llvm::sys::StrError() << '\n';
  return EXIT_FAILURE;
}

/// Forks, waits until every process of the command is gone, and reports.
static int supervise(CommandRecord &command, const sigset_t &signals,
                     const sigset_t &childMask, function_ref<int()> work) {
  ProcessTree tree;
  FlightRecord &record = command.flights.front();
  pid_t child = forkSupervised(record, [&] {
    CommandRecord::current = &command;
    forwardStopRequests(signals);
    sigprocmask(SIG_SETMASK, &childMask, nullptr);
    if (StringRef scratch = command.scratch.str(); !scratch.empty())
      setenv("TMPDIR", scratch.str().c_str(), /*overwrite=*/1);
    return work();
  });
  if (child < 0)
    return reportStartFailure();

  ChildEnding ending = awaitChild(child, command, tree, signals);
  tree.killDescendants();
  if (record.exitStatus)
    return *record.exitStatus;
  if (!ending.stopReport.empty()) {
    llvm::errs() << ending.stopReport;
  } else {
    reportDeath(llvm::errs(), record, ending.waitStatus);
    command.wantsReproducer |= !record.excess;
  }
  return EXIT_FAILURE;
}

int rota::runInChildProcess(
    function_ref<int()> work,
    function_ref<void(const InputFiles &)> writeReproducer) {
  // Without these signals, a write fails with an error that can be reported.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // An inherited SIG_IGN would discard the child's status.
  std::signal(SIGCHLD, SIG_DFL);
  sigset_t signals = getAwaitedSignals();
  sigset_t childMask;
  sigprocmask(SIG_BLOCK, &signals, &childMask);

  Shared<CommandRecord> command = mapCommandRecord();
  if (!command)
    return reportStartFailure();

  // Work that needs no temporary file can do without the directory.
  SmallString<128> scratch;
  if (fs::createUniqueDirectory("rota", scratch))
    scratch.clear();
  command->scratch.assign(scratch);

  int status = supervise(*command, signals, childMask, work);
  if (command->wantsReproducer && writeReproducer)
    writeReproducer(getInputFiles(*command));
  llvm::errs().clear_error();

  for (StringRef path : command->pathsToRemove.getPaths())
    unlink(path.str().c_str());
  if (!scratch.empty())
    std::ignore = fs::remove_directories(scratch);
  return status;
}
