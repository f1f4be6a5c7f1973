//===- ListenerCalls.h - Calls from a kernel to this process ----*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_TRACKING_LISTENERCALLS_H
#define ROTA_LIB_TRANSFORMS_TRACKING_LISTENERCALLS_H

#include "rota/Transforms/Tracking/Instrument.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace rota::tracking {

/// A site's own code is one call to a cold function, which all sites with as
/// many operands share. That keeps the kernel's loops short, and quick to
/// compile.
class ListenerCalls {
public:
  ListenerCalls(ModuleOp module, Listener listener)
      : symbols(module), listener(listener) {}

  /// Builds a call with `operands`, which are indices. The constant ones go to
  /// `site` instead.
  void buildCall(ImplicitLocOpBuilder &builder, Site &site,
                 ArrayRef<Value> operands);

  /// Builds a test of whether the site's allowance is positive.
  static Value buildHasAllowance(ImplicitLocOpBuilder &builder,
                                 const Site &site);

private:
  func::FuncOp createRelay(size_t operandCount);

  SymbolTable symbols;
  Listener listener;
  DenseMap<size_t, func::FuncOp> relays;
};

} // namespace rota::tracking

#endif // ROTA_LIB_TRANSFORMS_TRACKING_LISTENERCALLS_H
