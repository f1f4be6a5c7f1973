//===- SizeInterpreter.h - Runs a payload on sizes alone --------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_SIZES_SIZEINTERPRETER_H
#define ROTA_TRANSFORMS_SIZES_SIZEINTERPRETER_H

#include "SizeBuilder.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace rota {

/// Follows a payload's control flow, and builds what each op does to sizes.
class SizeInterpreter {
public:
  explicit SizeInterpreter(SizeBuilder &builder) : b(builder) {}

  /// Returns the facts of the results of `function`.
  SmallVector<Facts> call(func::FuncOp function, ArrayRef<Facts> arguments);

private:
  /// Says that the second value may be a copy of the first.
  using Edge = std::pair<Value, Value>;

  struct Activation {
    SmallVector<Facts> arguments;
    bool hasRecursed = false;
  };

  SmallVector<Facts> getFacts(ValueRange values);
  SmallVector<Facts> runBody(func::FuncOp function, ArrayRef<Facts> arguments);
  SmallVector<Facts> callAgain(func::FuncOp function,
                               ArrayRef<Facts> arguments);

  void run(Operation *op);
  void run(Block &block);
  void run(Region &region);

  bool join(Facts &facts, const Facts &other);
  void runToFixedPoint(ArrayRef<Edge> edges, ArrayRef<Block *> blocks);
  void runUnknownBranches(Operation *op);
  void runKnownBranch(Operation *op, Value selector);
  void repeatLoop(scf::ForOp loop);
  void checkLoop(LoopLikeOpInterface loop);
  void checkStructuredOp(linalg::LinalgOp op);

  SizeBuilder &b;
  SymbolTableCollection symbols;
  llvm::MapVector<Operation *, Activation> activations;
  /// During an induction over a recursive function, stands for the size that it
  /// is about to find.
  Value hypothesis;
  /// The payload's own assertions are how it guards its element accesses.
  bool hasSeenAssertion = false;
};

} // namespace rota

#endif // ROTA_TRANSFORMS_SIZES_SIZEINTERPRETER_H
