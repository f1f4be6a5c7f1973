//===- ChildProcess.h - Turns crashes into errors ---------------*- C++ -*-===//

#ifndef ROTA_SUPPORT_CHILDPROCESS_H
#define ROTA_SUPPORT_CHILDPROCESS_H

#include "rota/Support/LLVM.h"

namespace rota {

/// Runs `work` in a forked child and returns its result, an exit status. If the
/// child dies or the user interrupts it, prints an error at the innermost
/// `ScopedActivity` and returns 1. Either way, whatever the child put in its
/// temporary directory is removed.
///
/// Call this before any thread exists. On return, signals that ask the process
/// to stop are blocked, so the caller should exit.
int runInChildProcess(function_ref<int()> work);

/// Has the parent remove `path`, if it still exists when the child has ended.
void removeWhenChildEnds(StringRef path);

} // namespace rota

#endif // ROTA_SUPPORT_CHILDPROCESS_H
