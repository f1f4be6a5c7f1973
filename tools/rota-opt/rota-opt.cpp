//===- rota-opt.cpp - mlir-opt with Rota's ops and passes -----------------===//

#include "rota/Interpreter/Registration.h"

#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  rota::registerEverything(registry);
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(argc, argv, "mlir-opt with Rota's ops\n", registry));
}
