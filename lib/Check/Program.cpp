//===- Program.cpp - A scheduled function that is ready to run ------------===//

#include "rota/Check/Program.h"

#include "DiagnosedCall.h"
#include "rota/Check/Diagnose.h"
#include "rota/Dialect/TargetAttr.h"
#include "rota/Interpreter/Compile.h"

#include "llvm/ADT/StringExtras.h"

using namespace rota;

static Location getLocation(ModuleOp module,
                            const FunctionInterface &interface) {
  Operation *function = module.lookupSymbol(interface.signature.name);
  return function ? function->getLoc() : module.getLoc();
}

LogicalResult rota::checkRunsHere(ModuleOp module,
                                  const FunctionInterface &interface) {
  FailureOr<Target> target = getTarget(module);
  if (failed(target))
    return failure();
  std::vector<std::string> missing = target->getFeaturesMissingOnHost();
  if (missing.empty())
    return success();
  InFlightDiagnostic error = emitError(getLocation(module, interface))
                             << "cannot run code for '" << target->cpu
                             << "' on this machine, which lacks "
                             << llvm::join(missing, ", ");
  error.attachNote()
      << "use '-t host' to run here, or 'rota compile' to build for it";
  return error;
}

FailureOr<CompiledKernel>
rota::compileAndLoad(Engine &engine, ModuleOp scheduled,
                     const FunctionInterface &interface) {
  Location location = getLocation(scheduled, interface);
  FailureOr<std::string> library =
      compile(engine, scheduled, interface, EmitKind::SharedLibrary);
  if (failed(library))
    return failure();
  return diagnose(location,
                  CompiledKernel::load(*library, interface.signature.symbol));
}

LogicalResult Program::openDevice() {
  FailureOr<std::shared_ptr<Gpu>> gpu = openGpu();
  if (succeeded(gpu))
    kernel.setGpu(std::move(*gpu));
  return gpu;
}

FailureOr<std::vector<Output>> Program::run(ArrayRef<Tensor> arguments) const {
  Simulation simulation;
  return DiagnosedCall{
      {kernel, simulation}, getFunction().getLoc(), "the scheduled kernel"}
      .run(arguments);
}
