//===- FunctionInterface.h - What a function promises in C ------*- C++ -*-===//
//
// A schedule may erase the ops that relate a function's sizes, or change its
// type. So the interface is taken from the payload before any schedule runs.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_INTERPRETER_FUNCTIONINTERFACE_H
#define ROTA_INTERPRETER_FUNCTIONINTERFACE_H

#include "rota/Runtime/Signature.h"
#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace rota {

/// A dynamic dimension of an argument, and what the payload demands of it.
struct DynamicDimension {
  unsigned argument = 0;
  unsigned dimension = 0;
  /// The position of the first dynamic dimension that this one must equal: its
  /// own position if there is no earlier one.
  unsigned sameAs = 0;
  /// The only size that it may have, if there is only one.
  std::optional<int64_t> requiredSize;
};

struct FunctionInterface {
  Signature signature;
  /// In the order of their C parameters. Sizes may be related in more ways than
  /// these state (a convolution, a reshape): `rota_f_shapes` has the last word.
  std::vector<DynamicDimension> dynamicDimensions;
  /// Holds the function that checks sizes and computes the results' sizes.
  OwningOpRef<ModuleOp> sizeModule;
};

/// Describes a function of the unscheduled payload. Diagnoses one that C cannot
/// call, or whose results' sizes depend on the data.
FailureOr<FunctionInterface> describeFunction(func::FuncOp function);

/// Describes the function called `name`, or else every public one, of which
/// there is at least one. Diagnoses an unknown name and colliding C symbols.
FailureOr<std::vector<FunctionInterface>>
describeFunctions(ModuleOp payload, std::optional<StringRef> name);

/// Describes the function called `name`, or else the only public one.
FailureOr<FunctionInterface> describeOneFunction(ModuleOp payload,
                                                 std::optional<StringRef> name);

} // namespace rota

#endif // ROTA_INTERPRETER_FUNCTIONINTERFACE_H
