//===- Compiler.cpp - Applies a schedule of the library -------------------===//

#include "rota/Interpreter/Engine.h"

int main(int argc, char **argv) {
  rota::Engine engine;
  auto payload = engine.loadPayload(argv[1]);
  auto schedule = engine.loadSchedule("auto");
  if (failed(payload) || failed(schedule) ||
      failed(schedule->apply(*payload->module)))
    return 1;
  payload->module->print(llvm::outs());
}
