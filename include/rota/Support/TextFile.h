//===- TextFile.h - Reads text from any editor ------------------*- C++ -*-===//

#ifndef ROTA_SUPPORT_TEXTFILE_H
#define ROTA_SUPPORT_TEXTFILE_H

#include "rota/Support/LLVM.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace rota {

/// Drops a byte-order mark, and converts UTF-16. `-` is standard input.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readTextFile(StringRef path);

} // namespace rota

#endif // ROTA_SUPPORT_TEXTFILE_H
