//===- Scratch.h - A place for ops outside the payload ----------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_WITNESS_SCRATCH_H
#define ROTA_LIB_INTERPRETER_GUARDS_WITNESS_SCRATCH_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/PatternMatch.h"

namespace rota {

/// Holds ops that a guard builds for its own use. They may use the payload's
/// values, and are gone before the step runs.
class Scratch {
public:
  explicit Scratch(MLIRContext *context)
      : module(ModuleOp::create(UnknownLoc::get(context))), rewriter(context) {
    rewriter.setInsertionPointToEnd(module->getBody());
  }

  /// The rewriter is left in front of the copy, as rewrites expect.
  template <typename OpType>
  OpType copy(OpType op, IRMapping &mapping) {
    auto copy = cast<OpType>(rewriter.clone(*op, mapping));
    rewriter.setInsertionPoint(copy);
    return copy;
  }

  OwningOpRef<ModuleOp> module;
  IRRewriter rewriter;
};

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_WITNESS_SCRATCH_H
