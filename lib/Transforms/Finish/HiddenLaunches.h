//===- HiddenLaunches.h - Launches that look like calls ---------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_FINISH_HIDDENLAUNCHES_H
#define ROTA_TRANSFORMS_FINISH_HIDDENLAUNCHES_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/BuiltinOps.h"

namespace rota {

/// While this lives, each `gpu.launch_func` of a module is a call to a function
/// with no body. Stock deallocation accepts a call, and rejects a launch.
class HiddenLaunches {
public:
  explicit HiddenLaunches(ModuleOp module);
  ~HiddenLaunches();

  HiddenLaunches(const HiddenLaunches &) = delete;
  HiddenLaunches &operator=(const HiddenLaunches &) = delete;

private:
  ModuleOp module;
  /// Each launch, without its operands, by the name of its stand-in.
  DenseMap<StringAttr, Operation *> launches;
  SmallVector<Operation *> standIns;
};

} // namespace rota

#endif // ROTA_TRANSFORMS_FINISH_HIDDENLAUNCHES_H
