//===- Program.h - A scheduled function that is ready to run ----*- C++ -*-===//

#ifndef ROTA_CHECK_PROGRAM_H
#define ROTA_CHECK_PROGRAM_H

#include "rota/Check/AppliedSchedule.h"
#include "rota/Interpreter/Engine.h"
#include "rota/Interpreter/FunctionInterface.h"
#include "rota/Runtime/Execution.h"

namespace rota {

/// Diagnoses a target whose code this machine cannot run.
LogicalResult checkRunsHere(ModuleOp module,
                            const FunctionInterface &interface);

/// Compiles a function of `scheduled`, which it uses up, and loads it into this
/// process.
FailureOr<CompiledKernel> compileAndLoad(Engine &engine, ModuleOp scheduled,
                                         const FunctionInterface &interface);

struct Program {
  const AppliedSchedule &origin;
  FunctionInterface interface;
  CompiledKernel kernel;
  /// Gives null for a CPU's kernel.
  std::function<FailureOr<std::shared_ptr<Gpu>>()> openGpu;

  /// Call it before the kernel runs, in the process that runs it.
  LogicalResult openDevice();

  const Signature &getSignature() const { return interface.signature; }

  /// The unscheduled function.
  func::FuncOp getFunction() const {
    return origin.before.get().lookupSymbol<func::FuncOp>(getSignature().name);
  }

  std::vector<Parameter> getOutputs() const {
    return rota::getOutputs(getSignature());
  }

  /// Calls the kernel, and returns its outputs.
  FailureOr<std::vector<Output>> run(ArrayRef<Tensor> arguments) const;
};

} // namespace rota

#endif // ROTA_CHECK_PROGRAM_H
