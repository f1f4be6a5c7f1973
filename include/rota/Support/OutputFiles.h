//===- OutputFiles.h - Writes all of its files, or none ---------*- C++ -*-===//

#ifndef ROTA_SUPPORT_OUTPUTFILES_H
#define ROTA_SUPPORT_OUTPUTFILES_H

#include "rota/Support/LLVM.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace rota {

struct OutputFile {
  /// `-` is standard output.
  std::string path;
  /// Written one after another.
  SmallVector<StringRef, 2> contents;
  bool isExecutable = false;
};

/// Replaces the files once all of their contents are on disk, so that an error
/// or a crash leaves each as it was. A symbolic link stays and its target is
/// replaced; a device or a pipe is written in place.
llvm::Error writeOutputFiles(ArrayRef<OutputFile> files);

/// Whether `path` is standard output, a device or a pipe.
bool isStream(StringRef path);

} // namespace rota

#endif // ROTA_SUPPORT_OUTPUTFILES_H
