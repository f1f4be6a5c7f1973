//===- Plugins.cpp - Users' own ops and passes ----------------------------===//

#include "rota/Interpreter/Plugins.h"

#include "rota/Support/Activity.h"

#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace rota;

static std::vector<Plugin> &getLoadedPlugins() {
  static std::vector<Plugin> plugins;
  return plugins;
}

ArrayRef<Plugin> rota::getPlugins() { return getLoadedPlugins(); }

llvm::Error rota::loadPlugin(StringRef path) {
  auto refuse = [&](const Twine &reason) {
    return llvm::createStringError("cannot load the plugin '" + path +
                                   "': " + reason);
  };
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return refuse(file.getError().message());
  // The loader would look for a bare name on the library path.
  SmallString<128> absolute = path;
  std::ignore = llvm::sys::fs::make_absolute(absolute);
  Plugin plugin{std::string(absolute), (*file)->getBuffer().str(),
                std::nullopt};
  if (llvm::any_of(getPlugins(), [&](const Plugin &other) {
        return other.contents == plugin.contents;
      }))
    return llvm::Error::success();

  ScopedActivity activity(path, 0, 0, "loading this plugin");
  std::string reason;
  auto library = llvm::sys::DynamicLibrary::getPermanentLibrary(
      plugin.path.c_str(), &reason);
  if (!library.isValid())
    return refuse(reason);
  bool hasDialects = library.getAddressOfSymbol("mlirGetDialectPluginInfo");
  bool hasPasses = library.getAddressOfSymbol("mlirGetPassPluginInfo");
  if (!hasDialects && !hasPasses)
    return refuse("it exports neither mlirGetDialectPluginInfo nor "
                  "mlirGetPassPluginInfo");

  if (hasDialects)
    if (llvm::Error error =
            DialectPlugin::load(plugin.path).moveInto(plugin.dialects))
      return refuse(toString(std::move(error)));
  if (hasPasses) {
    llvm::Expected<PassPlugin> passes = PassPlugin::load(plugin.path);
    if (!passes)
      return refuse(toString(passes.takeError()));
    passes->registerPassRegistryCallbacks();
  }
  getLoadedPlugins().push_back(std::move(plugin));
  return llvm::Error::success();
}
