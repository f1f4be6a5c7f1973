//===- Program.cpp - A scheduled function that is ready to run ------------===//

#include "rota/Check/Program.h"

#include "DiagnosedCall.h"
#include "rota/Check/Diagnose.h"
#include "rota/Dialect/TargetAttr.h"
#include "rota/Interpreter/Compile.h"

#include "llvm/ADT/StringExtras.h"

using namespace rota;

FailureOr<CompiledKernel>
rota::compileAndLoad(Engine &engine, ModuleOp scheduled,
                     const FunctionInterface &interface) {
  Operation *function = scheduled.lookupSymbol(interface.signature.name);
  Location location = function ? function->getLoc() : scheduled.getLoc();
  FailureOr<Target> target = getTarget(scheduled);
  if (failed(target))
    return failure();
  std::vector<std::string> missing = target->getFeaturesMissingOnHost();
  if (!missing.empty()) {
    InFlightDiagnostic error = emitError(location)
                               << "cannot run code for '" << target->cpu
                               << "' on this machine, which lacks "
                               << llvm::join(missing, ", ");
    error.attachNote()
        << "use '-t host' to run here, or 'rota compile' to build for it";
    return error;
  }

  FailureOr<std::string> library =
      compile(engine, scheduled, interface, EmitKind::SharedLibrary);
  if (failed(library))
    return failure();
  return diagnose(location,
                  CompiledKernel::load(*library, interface.signature.symbol));
}

FailureOr<std::vector<Output>> Program::run(ArrayRef<Tensor> arguments) const {
  Simulation simulation;
  return DiagnosedCall{
      {kernel, simulation}, getFunction().getLoc(), "the scheduled kernel"}
      .run(arguments);
}
