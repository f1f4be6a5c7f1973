//===- OutlineThreadedLoops.cpp - Foralls as functions on ranges ----------===//

#include "rota/Dialect/RotaDialect.h"
#include "rota/Target/KernelABI.h"
#include "rota/Transforms/Finish/SupportCall.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

namespace rota {
#define GEN_PASS_DEF_OUTLINETHREADEDLOOPSPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

static bool isThreaded(scf::ForallOp forall) {
  ArrayAttr mapping = forall.getMappingAttr();
  return forall.getOutputs().empty() && mapping &&
         llvm::any_of(mapping, llvm::IsaPred<ThreadsAttr>);
}

static SmallVector<Value> buildTripCounts(ImplicitLocOpBuilder &builder,
                                          scf::ForallOp forall) {
  Value zero = arith::ConstantIndexOp::create(builder, 0);
  SmallVector<Value> counts;
  for (auto [lower, upper, step] : llvm::zip_equal(
           forall.getLowerBound(builder), forall.getUpperBound(builder),
           forall.getStep(builder))) {
    Value extent = builder.createOrFold<arith::MaxSIOp>(
        builder.createOrFold<arith::SubIOp>(upper, lower), zero);
    counts.push_back(builder.createOrFold<arith::CeilDivSIOp>(extent, step));
  }
  return counts;
}

/// Fills `region` with a loop that runs the body of `forall` for a range of its
/// iterations, numbered in row-major order.
static void buildRangeLoop(RewriterBase &rewriter, Region &region,
                           scf::ForallOp forall, ValueRange counts) {
  Location loc = forall.getLoc();
  Type index = rewriter.getIndexType();
  Block *entry = rewriter.createBlock(&region, {}, {index, index}, {loc, loc});
  auto loop = scf::ForOp::create(
      rewriter, loc, entry->getArgument(0), entry->getArgument(1),
      arith::ConstantIndexOp::create(rewriter, loc, 1));
  func::ReturnOp::create(rewriter, loc);

  rewriter.setInsertionPointToStart(loop.getBody());
  auto position = affine::AffineDelinearizeIndexOp::create(
      rewriter, loc, loop.getInductionVar(), getAsOpFoldResult(counts));
  SmallVector<Value> inductionVars;
  for (auto [count, lower, step] :
       llvm::zip_equal(position.getResults(), forall.getLowerBound(rewriter),
                       forall.getStep(rewriter)))
    inductionVars.push_back(rewriter.createOrFold<arith::AddIOp>(
        loc, rewriter.createOrFold<arith::MulIOp>(loc, count, step), lower));

  rewriter.eraseOp(forall.getTerminator());
  rewriter.inlineBlockBefore(forall.getBody(), loop.getBody()->getTerminator(),
                             inductionVars);
}

/// Gives `region` its own constants and an argument for each other value that
/// it captures, and returns those values. Upstream's utility for this misses
/// the uses in nested regions.
static SmallVector<Value> isolate(OpBuilder &builder, Region &region) {
  SetVector<Value> used;
  getUsedValuesDefinedAbove(region, used);
  SmallVector<Value> captured;
  IRMapping mapping;
  builder.setInsertionPointToStart(&region.front());
  for (Value value : used) {
    Value inside;
    if (matchPattern(value, m_Constant())) {
      inside = builder.clone(*value.getDefiningOp())->getResult(0);
    } else {
      inside = region.addArgument(value.getType(), value.getLoc());
      captured.push_back(value);
    }
    mapping.map(value, inside);
  }
  // A constant has uses in every kernel, so its own list is the long way round.
  region.walk([&](Operation *op) {
    for (OpOperand &use : op->getOpOperands())
      if (Value inside = mapping.lookupOrNull(use.get()))
        use.set(inside);
  });
  return captured;
}

static void outline(RewriterBase &rewriter, SymbolTable &symbols,
                    scf::ForallOp forall) {
  ImplicitLocOpBuilder builder(forall.getLoc(), forall);
  SmallVector<Value> counts = buildTripCounts(builder, forall);
  if (llvm::any_of(counts, isZeroInteger))
    return rewriter.eraseOp(forall);
  SmallVector<Value> arguments = {arith::ConstantIndexOp::create(builder, 0),
                                  counts.front()};
  for (Value count : llvm::drop_begin(counts))
    arguments[1] = builder.createOrFold<arith::MulIOp>(arguments[1], count);

  // The function starts out beside the loop, where it can see what it captures.
  auto parent = forall->getParentOfType<FunctionOpInterface>();
  auto function =
      func::FuncOp::create(builder, (parent.getName() + "_threads").str(),
                           builder.getFunctionType({}, {}));
  buildRangeLoop(rewriter, function.getBody(), forall, counts);
  llvm::append_range(arguments, isolate(rewriter, function.getBody()));
  function.setType(builder.getFunctionType(ValueRange(arguments), {}));
  function.setPrivate();
  function.setNoInline(true);
  function->setAttr("passthrough",
                    builder.getStrArrayAttr({abi::kParallelAttribute}));
  function->remove();
  symbols.insert(function, parent->getIterator());

  func::CallOp::create(builder, function, arguments);
  rewriter.eraseOp(forall);
}

namespace {
struct OutlineThreadedLoops
    : rota::impl::OutlineThreadedLoopsPassBase<OutlineThreadedLoops> {
  void runOnOperation() override {
    SmallVector<scf::ForallOp> outermost;
    getOperation().walk<WalkOrder::PreOrder>([&](scf::ForallOp forall) {
      if (!isThreaded(forall))
        return WalkResult::advance();
      outermost.push_back(forall);
      return WalkResult::skip();
    });
    IRRewriter rewriter(&getContext());
    SymbolTable symbols(getOperation());
    for (scf::ForallOp forall : outermost)
      outline(rewriter, symbols, forall);

    getOperation().walk([&](NumThreadsOp op) {
      rewriter.setInsertionPoint(op);
      rewriter.replaceOp(op, createSupportCall(rewriter, op.getLoc(),
                                               abi::kNumThreads, op.getType()));
    });
  }
};
} // namespace
