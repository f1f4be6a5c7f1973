//===- Installation.h - Where Rota's files are ------------------*- C++ -*-===//

#ifndef ROTA_RUNTIME_INSTALLATION_H
#define ROTA_RUNTIME_INSTALLATION_H

#include <filesystem>

namespace rota {

/// The folder above the `bin` or `lib` that holds this code. A build folder and
/// an installed prefix are laid out alike, and both can be moved.
std::filesystem::path getInstallPrefix();

} // namespace rota

#endif // ROTA_RUNTIME_INSTALLATION_H
