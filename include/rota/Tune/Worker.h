//===- Worker.h - A cluster's side of a sweep -------------------*- C++ -*-===//

#ifndef ROTA_TUNE_WORKER_H
#define ROTA_TUNE_WORKER_H

#include "rota/Support/LLVM.h"

#include "llvm/Support/Error.h"

namespace rota::tuning {

/// Does one task that a sweep has sent, and writes the reply. It changes the
/// process for good, so a process can do only one.
llvm::Error doTask(StringRef task, raw_ostream &reply);

} // namespace rota::tuning

#endif // ROTA_TUNE_WORKER_H
