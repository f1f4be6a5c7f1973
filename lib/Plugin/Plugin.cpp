//===- Plugin.cpp - Rota's ops and passes, for stock mlir-opt -------------===//

#include "rota/Interpreter/Registration.h"
#include "rota/Support/Version.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {
      MLIR_PLUGIN_API_VERSION, "Rota", rota::getVersion(),
      [](mlir::DialectRegistry *registry) { rota::registerRota(*registry); }};
}

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Rota", rota::getVersion(),
          rota::registerPasses};
}
