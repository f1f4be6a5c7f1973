//===- Prepare.cpp - Leaves only what can be tracked ----------------------===//

#include "Prepare.h"

#include "Accesses.h"
#include "rota/Dialect/RotaDialect.h"
#include "rota/Dialect/StreamOps.h"
#include "rota/Target/KernelABI.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Conversion/BufferizationToMemRef/BufferizationToMemRef.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace rota;

/// What a schedule divides its work by. With the machine's own count, one core
/// would leave a loop with one iteration, and so with no race.
static constexpr int64_t kThreads = 4;

/// Keeps a loop that finish has outlined already off the other threads.
static void serialize(FunctionOpInterface function) {
  auto flags = function->getAttrOfType<ArrayAttr>("passthrough");
  if (!flags)
    return;
  Builder builder(function);
  SmallVector<Attribute> kept(flags.getValue());
  llvm::erase(kept, builder.getStringAttr(abi::kParallelAttribute));
  function->setAttr("passthrough", builder.getArrayAttr(kept));
}

static void simplify(Operation *op) {
  IRRewriter rewriter(op);
  TypeSwitch<Operation *>(op)
      .Case([&](NumThreadsOp) {
        rewriter.replaceOpWithNewOp<arith::ConstantIndexOp>(op, kThreads);
      })
      // Once its address is taken, it cannot leave a loop.
      .Case([&](memref::AllocaOp alloca) {
        rewriter.replaceOpWithNewOp<memref::AllocOp>(
            op, alloca.getType(), alloca.getDynamicSizes(),
            alloca.getSymbolOperands(), alloca.getAlignmentAttr());
      })
      // A write must be in memory by the time of the next op.
      .Case([&](StreamingOp scope) {
        scope.getBypassesMutable().assign(arith::ConstantIntOp::create(
            rewriter, op->getLoc(), 0, /*width=*/1));
      })
      .Case([&](linalg::LinalgOp structured) {
        if (!tracking::accessesBoxes(structured) &&
            succeeded(linalg::linalgOpToLoops(rewriter, structured)))
          rewriter.eraseOp(op);
      })
      .Case(serialize);
}

LogicalResult tracking::prepare(ModuleOp module) {
  module.walk(simplify);
  // Later, no analysis could follow a buffer past the calls to the listener.
  PassManager passes(module.getContext());
  passes.addPass(createDeallocateBuffersPass());
  passes.addPass(bufferization::createLowerDeallocationsPass());
  passes.addPass(createConvertBufferizationToMemRefPass());
  return passes.run(module);
}
