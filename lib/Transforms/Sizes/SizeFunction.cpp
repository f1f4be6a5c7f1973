//===- SizeFunction.cpp - A function's sizes alone ------------------------===//

#include "rota/Transforms/Sizes/SizeFunction.h"

#include "SizeInterpreter.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace rota;

/// More elements than any address space holds.
static constexpr double kMaxElements = 0x1p52;

/// Checks that a buffer of `sizes` could exist, so that no product of them
/// wraps around.
static void checkBufferSizes(SizeBuilder &b, const Facts &sizes) {
  b.requireNonNegative(sizes);
  auto constant = [&](double value) -> Value {
    return arith::ConstantOp::create(b, b.getF64FloatAttr(value));
  };
  Value elements = constant(1);
  for (Value size : sizes) {
    Value integer = b.createOrFold<arith::IndexCastOp>(b.getI64Type(), size);
    elements = b.compute<arith::MulFOp>(
        elements, b.createOrFold<arith::SIToFPOp>(b.getF64Type(), integer));
  }
  Value fits = b.createOrFold<arith::CmpFOp>(arith::CmpFPredicate::OLE,
                                             elements, constant(kMaxElements));
  cf::AssertOp::create(b, fits, "a buffer is too large to exist");
}

/// Removes what no size or check needs, and checks the divisors that remain.
static void simplify(func::FuncOp function) {
  RewritePatternSet patterns(function.getContext());
  populateAffineToStdConversionPatterns(patterns);
  (void)applyPatternsGreedily(function, std::move(patterns));

  function.walk([](Operation *op) {
    if (!isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp,
             arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp>(op))
      return;
    ImplicitLocOpBuilder builder(op->getLoc(), op);
    Value divisor = op->getOperand(1);
    Value zero = arith::ConstantOp::create(
        builder, builder.getZeroAttr(divisor.getType()));
    Value isNonZero =
        arith::CmpIOp::create(builder, arith::CmpIPredicate::ne, divisor, zero);
    cf::AssertOp::create(builder, isNonZero, "a size is divided by zero");
  });
}

/// Returns a copy of `payload` with no affine loops, branches or accesses,
/// which then need no rules of their own. Returns null if it has none.
static OwningOpRef<ModuleOp> cloneWithoutAffine(ModuleOp payload) {
  WalkResult search = payload.walk([](Operation *op) {
    return isa<affine::AffineYieldOp, affine::AffineLoadOp,
               affine::AffineStoreOp>(op)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
  if (!search.wasInterrupted())
    return nullptr;
  OwningOpRef<ModuleOp> copy = payload.clone();
  RewritePatternSet patterns(payload.getContext());
  populateAffineToStdConversionPatterns(patterns);
  (void)applyPatternsGreedily(*copy, std::move(patterns),
                              GreedyRewriteConfig().enableFolding(false));
  return copy;
}

static LogicalResult diagnoseUnknownSize(func::FuncOp function, unsigned result,
                                         unsigned dim) {
  InFlightDiagnostic error =
      emitError(function.getLoc())
      << "cannot give '" << function.getName() << "' a C interface: dimension "
      << dim << " of result " << result << " depends on the data";
  for (auto op : function.getOps<func::ReturnOp>())
    error.attachNote(op.getOperand(result).getLoc())
        << "the result is made here";
  error.attachNote() << "the caller allocates the results, so their sizes must "
                        "follow from the arguments' sizes and the scalar "
                        "arguments";
  return error;
}

FailureOr<SizeFunction> rota::buildSizeFunction(func::FuncOp function,
                                                StringRef name) {
  Location loc = function.getLoc();
  MLIRContext *context = function.getContext();
  context->loadDialect<affine::AffineDialect, arith::ArithDialect,
                       cf::ControlFlowDialect, memref::MemRefDialect,
                       scf::SCFDialect>();
  OwningOpRef<ModuleOp> lowered =
      cloneWithoutAffine(function->getParentOfType<ModuleOp>());
  if (lowered)
    function = lowered->lookupSymbol<func::FuncOp>(function.getName());

  SizeFunction result = {ModuleOp::create(loc), {}};
  auto sizeFunction =
      func::FuncOp::create(loc, name, FunctionType::get(context, {}, {}));
  result.module->push_back(sizeFunction);
  Block *entry = sizeFunction.addEntryBlock();
  SizeBuilder b(loc, entry);

  SmallVector<Facts> arguments;
  for (Value argument : function.getArguments())
    arguments.push_back(
        isa<ShapedType>(argument.getType())
            ? b.getFacts(argument)
            : Facts{entry->addArgument(argument.getType(), loc)});
  SmallVector<Value> dimensions;
  for (Facts &sizes : arguments) {
    if (!llvm::is_contained(sizes, Value()))
      continue;
    for (Value &size : sizes)
      if (!size)
        dimensions.push_back(size = entry->addArgument(b.getIndexType(), loc));
    checkBufferSizes(b, sizes);
  }

  SmallVector<Value> resultSizes;
  for (auto [index, sizes, type] :
       llvm::enumerate(SizeInterpreter(b).call(function, arguments),
                       function.getResultTypes())) {
    auto shaped = dyn_cast<ShapedType>(type);
    if (!shaped || shaped.hasStaticShape())
      continue;
    sizes.resize(shaped.getRank());
    for (auto [dim, size] : llvm::enumerate(sizes)) {
      if (!size)
        return diagnoseUnknownSize(function, index, dim);
      if (shaped.isDynamicDim(dim))
        resultSizes.push_back(size);
    }
    checkBufferSizes(b, sizes);
  }
  func::ReturnOp::create(b, resultSizes);
  sizeFunction.setType(
      b.getFunctionType(entry->getArgumentTypes(), ValueRange(resultSizes)));

  for (Value size : dimensions) {
    auto *first = llvm::find_if(
        dimensions, [&](Value other) { return b.isSame(size, other); });
    result.dimensions.push_back(
        {static_cast<unsigned>(first - dimensions.begin()),
         b.getRequiredSize(size)});
  }
  simplify(sizeFunction);
  return result;
}
