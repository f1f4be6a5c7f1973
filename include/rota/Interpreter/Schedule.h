//===- Schedule.h - A linked script that is ready to run --------*- C++ -*-===//

#ifndef ROTA_INTERPRETER_SCHEDULE_H
#define ROTA_INTERPRETER_SCHEDULE_H

#include "rota/Interpreter/Knob.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <vector>

namespace rota {

class StepInterceptor;
class StepVerifier;
struct PayloadSize;

class Schedule {
public:
  static constexpr llvm::StringLiteral kMain = "__transform_main";

  /// `entryPoint` and the knobs' ops lie in `module`.
  Schedule(OwningOpRef<ModuleOp> module, Operation *entryPoint,
           std::vector<Knob> knobs)
      : module(std::move(module)), entryPoint(entryPoint),
        knobs(std::move(knobs)) {}

  /// Selects a knob's value, as `-D NAME=VALUE` does. Diagnoses an unknown or
  /// ambiguous name, and a value outside the knob's options.
  LogicalResult selectKnob(StringRef name, StringRef value);

  /// `supplier`, which may be null, must outlive each later `apply`.
  void setKnobSupplier(KnobSupplier *supplier) { knobSupplier = supplier; }

  /// Lets through the stock steps that are known to be wrong.
  void disableGuards() { hasGuards = false; }

  /// Runs the schedule, with `interceptors` around each step. Every failure has
  /// been diagnosed.
  LogicalResult apply(ModuleOp payload,
                      ArrayRef<StepInterceptor *> interceptors = {}) const;

  /// The entry point and every sequence that it reaches, in one module.
  ModuleOp getModule() const { return module.get(); }

  Operation *getEntryPoint() const { return entryPoint; }

  ArrayRef<Knob> getKnobs() const { return knobs; }

private:
  LogicalResult runOnce(ModuleOp payload, const PayloadSize &size,
                        StepVerifier &verifier,
                        ArrayRef<StepInterceptor *> interceptors) const;

  OwningOpRef<ModuleOp> module;
  Operation *entryPoint;
  std::vector<Knob> knobs;
  DenseMap<Operation *, Attribute> selections;
  KnobSupplier *knobSupplier = nullptr;
  bool hasGuards = true;
};

} // namespace rota

#endif // ROTA_INTERPRETER_SCHEDULE_H
