//===- Version.cpp - Which release this is --------------------------------===//

#include "rota/Support/Version.h"

#include "llvm/Config/llvm-config.h"

const char *rota::getVersion() {
  return ROTA_VERSION " (MLIR " LLVM_VERSION_STRING ")";
}
