//===- ChildProcess.h - Turns crashes into errors ---------------*- C++ -*-===//

#ifndef ROTA_SUPPORT_CHILDPROCESS_H
#define ROTA_SUPPORT_CHILDPROCESS_H

#include "rota/Support/LLVM.h"

#include <map>
#include <string>

namespace rota {

/// From the name by which a file was read to where its contents are now.
using InputFiles = std::map<std::string, std::string>;

/// Runs `work` in a forked child and returns its result, an exit status. If the
/// child dies, passes a limit or is interrupted, prints an error at the
/// innermost `ScopedActivity` and returns 1. Either way, no process that the
/// child started is left, nor anything that it put in its temporary directory.
/// After a crash, `writeReproducer` runs in this process.
///
/// Call this before any thread exists. On return, signals that ask the process
/// to stop are blocked, so the caller should exit.
int runInChildProcess(
    function_ref<int()> work,
    function_ref<void(const InputFiles &)> writeReproducer = nullptr);

// The child and its tasks call the rest. Elsewhere it does nothing.

/// Has a reproducer written when the child ends, for a crash that it outlived.
void requestReproducer();

/// Lists a file for the reproducer. `contents` are kept if it is a pipe, or
/// `-`, which cannot be read again.
void noteInputFile(StringRef path, StringRef contents);

/// Has the parent remove `path`, if it still exists when the child has ended.
void removeWhenChildEnds(StringRef path);

/// While this exists, which must be briefly, the command is not stopped.
class UninterruptedSection {
public:
  UninterruptedSection();
  ~UninterruptedSection();

  UninterruptedSection(const UninterruptedSection &) = delete;
  UninterruptedSection &operator=(const UninterruptedSection &) = delete;
};

} // namespace rota

#endif // ROTA_SUPPORT_CHILDPROCESS_H
