//===- Plugins.h - Users' own ops and passes --------------------*- C++ -*-===//

#ifndef ROTA_INTERPRETER_PLUGINS_H
#define ROTA_INTERPRETER_PLUGINS_H

#include "rota/Support/LLVM.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"

#include <optional>

namespace rota {

/// A shared library of the kind that `mlir-opt` loads, with dialects and
/// transform ops, or passes, or both.
struct Plugin {
  std::string path;
  /// The file as it was loaded.
  std::string contents;
  std::optional<DialectPlugin> dialects;
};

/// Has every later `registerEverything` include the plugin at `path`.
llvm::Error loadPlugin(StringRef path);

/// They stay until the process ends.
ArrayRef<Plugin> getPlugins();

} // namespace rota

#endif // ROTA_INTERPRETER_PLUGINS_H
