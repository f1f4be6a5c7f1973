//===- Version.h - Which release this is ------------------------*- C++ -*-===//

#ifndef ROTA_SUPPORT_VERSION_H
#define ROTA_SUPPORT_VERSION_H

namespace rota {

/// As `0.1.0 (MLIR 22.1.8)`.
const char *getVersion();

} // namespace rota

#endif // ROTA_SUPPORT_VERSION_H
