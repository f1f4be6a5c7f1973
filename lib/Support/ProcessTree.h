//===- ProcessTree.h - The processes of one command -------------*- C++ -*-===//

#ifndef ROTA_LIB_SUPPORT_PROCESSTREE_H
#define ROTA_LIB_SUPPORT_PROCESSTREE_H

#include "rota/Support/LLVM.h"

#include "llvm/ADT/SmallVector.h"

#include <sys/types.h>

namespace rota {

/// All that this process starts from now on, and all that those start.
class ProcessTree {
public:
  ProcessTree();

  SmallVector<pid_t> findDescendants() const;

  /// Returns once they are all gone.
  void killDescendants() const;

private:
  /// Children from before `exec`, such as a shell's `2> >(tee log)`.
  SmallVector<pid_t> strangers;
};

/// Whether `processes` together hold more than `bytes` of memory.
bool holdMoreThan(ArrayRef<pid_t> processes, uint64_t bytes);

/// The resident bytes that no file backs. A signal handler may call this.
uint64_t getOwnAllocatedMemory();

} // namespace rota

#endif // ROTA_LIB_SUPPORT_PROCESSTREE_H
