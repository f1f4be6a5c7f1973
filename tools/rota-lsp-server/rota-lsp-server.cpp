//===- rota-lsp-server.cpp - mlir-lsp-server with Rota's ops --------------===//

#include "LibraryLinks.h"
#include "NameCompletion.h"

#include "rota/Interpreter/Engine.h"
#include "rota/Interpreter/Plugins.h"

#include "mlir/Tools/mlir-lsp-server/MlirLspServerMain.h"
#include "llvm/Support/CommandLine.h"

using namespace rota;
namespace cl = llvm::cl;

int main(int argc, char **argv) {
  cl::list<std::string> includeDirs("I", cl::Prefix, cl::value_desc("DIR"),
                                    cl::desc("Look for scripts here first"));
  cl::list<std::string> plugins(
      "plugin", cl::value_desc("FILE"),
      cl::desc("Load ops and passes from a shared library"),
      cl::callback([](const std::string &path) {
        llvm::ExitOnError("rota-lsp-server: error: ")(loadPlugin(path));
      }));

  // The server parses the options, so the registry waits for its first file.
  std::optional<DialectRegistry> registry;
  auto getRegistry = [&]() -> DialectRegistry & {
    if (!registry)
      verifyThroughLibrary(registry.emplace(Engine::createRegistry()),
                           std::vector<std::string>(includeDirs));
    return *registry;
  };
  completeOpNames(getRegistry);
  return failed(MlirLspServerMain(
      argc, argv, [&](const llvm::lsp::URIForFile &) -> DialectRegistry & {
        return getRegistry();
      }));
}
