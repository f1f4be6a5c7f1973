//===- Workshop.cpp - What builds and measures candidates -----------------===//

#include "rota/Tune/Workshop.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

using namespace rota;
using namespace rota::tuning;

llvm::Expected<IsolatedTask>
rota::tuning::startConfined(IsolatedTask::Work work,
                            const CandidateLimits &limits) {
  auto confined = [&](raw_ostream &answer) {
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
    // Unlike a limit on addresses, this spares what a GPU driver only reserves.
    // A sanitizer's shadow memory would exceed either.
    rlimit data = {limits.bytes, limits.bytes};
    if (!LLVM_ADDRESS_SANITIZER_BUILD)
      setrlimit(RLIMIT_DATA, &data);
    return work(answer);
  };
  return IsolatedTask::start(
      confined, {.capturesDiagnostics = true, .maxSeconds = limits.seconds});
}

static bool mentionsAny(StringRef text,
                        std::initializer_list<std::errc> errors) {
  return llvm::any_of(errors, [&](std::errc error) {
    return text.contains_insensitive(std::make_error_code(error).message());
  });
}

/// A linker that maps its output just dies of a full disk.
static bool isScratchFull() {
  constexpr uint64_t kLeastRoom = 4 << 20;
  SmallString<128> folder;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, folder);
  llvm::ErrorOr<llvm::sys::fs::space_info> space =
      llvm::sys::fs::disk_space(folder);
  return space && space->available < kLeastRoom;
}

llvm::Error rota::tuning::recordFailure(Trial &trial,
                                        const IsolatedTask::Outcome &outcome,
                                        Trial::Status failure,
                                        const CandidateLimits &limits) {
  using Ending = IsolatedTask::Ending;
  std::string text = outcome.diagnostics + outcome.obituary;
  if (isScratchFull() ||
      mentionsAny(text,
                  {std::errc::no_space_on_device, std::errc::file_too_large,
                   std::errc::resource_unavailable_try_again,
                   std::errc::too_many_files_open})) {
    trial.fail(failure, text);
    return llvm::createStringError(
        "the machine is out of disk space or processes: " + trial.reason);
  }

  if (outcome.ending == Ending::OutOfTime) {
    trial.fail(Trial::Status::OutOfTime, outcome.obituary);
    trial.limit = limits.seconds;
  } else if (outcome.ending == Ending::OutOfMemory ||
             mentionsAny(text, {std::errc::not_enough_memory}) ||
             StringRef(text).contains("out of memory") ||
             StringRef(text).contains("cannot allocate")) {
    trial.fail(Trial::Status::OutOfMemory, text);
    trial.limit = static_cast<double>(limits.bytes);
  } else if (outcome.ending == Ending::Crashed) {
    trial.fail(Trial::Status::Crashed, outcome.obituary);
  } else {
    trial.fail(failure, text);
  }
  return llvm::Error::success();
}
