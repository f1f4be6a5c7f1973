//===- Program.h - A scheduled function that is ready to run ----*- C++ -*-===//

#ifndef ROTA_CHECK_PROGRAM_H
#define ROTA_CHECK_PROGRAM_H

#include "rota/Interpreter/Engine.h"
#include "rota/Interpreter/FunctionInterface.h"
#include "rota/Runtime/Execution.h"

namespace rota {

/// Compiles a function of `scheduled`, which it uses up, and loads it into this
/// process. Diagnoses a target whose code this machine cannot run.
FailureOr<CompiledKernel> compileAndLoad(Engine &engine, ModuleOp scheduled,
                                         const FunctionInterface &interface);

struct Program {
  /// The payload as it was before any schedule ran.
  OwningOpRef<ModuleOp> unscheduled;
  FunctionInterface interface;
  CompiledKernel kernel;

  const Signature &getSignature() const { return interface.signature; }

  /// The unscheduled function.
  func::FuncOp getFunction() const {
    return unscheduled.get().lookupSymbol<func::FuncOp>(getSignature().name);
  }

  std::vector<Parameter> getOutputs() const {
    return rota::getOutputs(getSignature());
  }

  /// Calls the kernel, and returns its outputs.
  FailureOr<std::vector<Output>> run(ArrayRef<Tensor> arguments) const;
};

} // namespace rota

#endif // ROTA_CHECK_PROGRAM_H
