//===- ProcessTree.cpp - The processes of one command ---------------------===//
//
// A process group would be simpler to kill, but it would cut the command off
// from the terminal: from its input, and from Ctrl-Z. So this process adopts
// the orphans among its descendants, and finds them all in /proc.
//
//===----------------------------------------------------------------------===//

#include "ProcessTree.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace rota;
namespace fs = llvm::sys::fs;

namespace {
/// The start of a file in /proc, read without the heap. A process that has gone
/// reads as zeros.
class ProcFile {
public:
  explicit ProcFile(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
      return;
    size = std::max<ssize_t>(read(descriptor, bytes.data(), bytes.size()), 0);
    close(descriptor);
  }

  ProcFile(pid_t process, StringRef name)
      : ProcFile(("/proc/" + Twine(process) + "/" + name).str().c_str()) {}

  /// The number that is the word at `index`, counted from the last `mark`.
  uint64_t getNumber(unsigned index, StringRef mark = "") const {
    StringRef word, rest(bytes.data(), size);
    if (!mark.empty())
      rest = rest.rsplit(mark).second;
    for (unsigned i = 0; i <= index; ++i)
      std::tie(word, rest) = llvm::getToken(rest);
    uint64_t number = 0;
    return word.getAsInteger(10, number) ? 0 : number;
  }

private:
  std::array<char, 512> bytes;
  size_t size = 0;
};

struct Process {
  pid_t id, parent;
};
} // namespace

static SmallVector<Process> listProcesses() {
  SmallVector<Process> processes;
  std::error_code error;
  for (fs::directory_iterator entry("/proc", error), end;
       !error && entry != end; entry.increment(error)) {
    pid_t id = 0;
    if (llvm::sys::path::filename(entry->path()).getAsInteger(10, id))
      continue;
    // The line begins "ID (NAME) STATE PARENT", and the name may hold anything.
    auto parent = static_cast<pid_t>(ProcFile(id, "stat").getNumber(1, ")"));
    processes.push_back({id, parent});
  }
  return processes;
}

static bool hasChildren() {
  siginfo_t info = {};
  return waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

ProcessTree::ProcessTree() {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  strangers = findDescendants();
}

SmallVector<pid_t> ProcessTree::findDescendants() const {
  if (!hasChildren())
    return {};
  SmallVector<Process> processes = listProcesses();
  SmallVector<pid_t> family = {getpid()};
  for (size_t i = 0; i < family.size(); ++i)
    for (auto [id, parent] : processes)
      if (parent == family[i] && !llvm::is_contained(strangers, id))
        family.push_back(id);
  family.erase(family.begin());
  return family;
}

void ProcessTree::killDescendants() const {
  // One may start another before it dies. A parent comes before its children,
  // so each has been adopted by the time it is waited for.
  for (bool hasReaped = true; hasReaped;) {
    SmallVector<pid_t> killed = findDescendants();
    llvm::erase_if(killed, [](pid_t id) { return kill(id, SIGKILL) != 0; });
    hasReaped = false;
    for (pid_t id : killed)
      hasReaped |= waitpid(id, nullptr, 0) == id;
  }
}

bool rota::holdMoreThan(ArrayRef<pid_t> processes, uint64_t bytes) {
  uint64_t pages = 0;
  for (pid_t id : processes)
    pages += ProcFile(id, "statm").getNumber(1);
  if (pages * getpagesize() <= bytes)
    return false;
  // That counts twice what a fork shares. The exact figure takes much longer.
  uint64_t kilobytes = 0;
  for (pid_t id : processes)
    kilobytes += ProcFile(id, "smaps_rollup").getNumber(0, "\nPss:");
  return kilobytes * 1024 > bytes;
}

uint64_t rota::getOwnAllocatedMemory() {
  ProcFile pages("/proc/self/statm");
  uint64_t resident = pages.getNumber(1), fromFiles = pages.getNumber(2);
  return (resident - std::min(resident, fromFiles)) * getpagesize();
}
