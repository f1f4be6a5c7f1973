//===- MachineTurn.cpp - Keeps sweeps from timing each other --------------===//
//
// The lock is on the folder: it leaves no file behind, and closing a descriptor
// of the database itself would drop SQLite's own locks.
//
//===----------------------------------------------------------------------===//

#include "MachineTurn.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <sys/file.h>
#include <thread>
#include <unistd.h>

using namespace rota;
using namespace rota::tuning;

MachineTurn::MachineTurn(StringRef database, Progress &progress) {
  StringRef parent = llvm::sys::path::parent_path(database);
  folder =
      open(parent.empty() ? "." : parent.str().c_str(), O_RDONLY | O_CLOEXEC);
  if (flock(folder, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
    return;
  progress.noteOnce("taking turns with another sweep");
  llvm::sys::RetryAfterSignal(-1, flock, folder, LOCK_EX);
}

MachineTurn::~MachineTurn() {
  close(folder);
  // Lets a sweep that waits get in before this one asks again.
  std::this_thread::sleep_for(std::chrono::milliseconds(2));
}
