//===- Link.h - From an object to a shared library --------------*- C++ -*-===//

#ifndef ROTA_TARGET_LINK_H
#define ROTA_TARGET_LINK_H

#include "llvm/Support/Error.h"
#include "llvm/TargetParser/Triple.h"

namespace rota {

llvm::Expected<std::string> findLinker();

/// Links `object` with the C and math libraries, and returns the file's bytes.
llvm::Expected<std::string> linkSharedLibrary(llvm::StringRef object,
                                              const llvm::Triple &triple);

} // namespace rota

#endif // ROTA_TARGET_LINK_H
