//===- Facts.cpp - What expressions know of an op -------------------------===//

#include "Facts.h"

#include "rota/Dialect/GatherSlices.h"
#include "rota/Dialect/RotaDialect.h"
#include "rota/Transforms/ElementBytes.h"
#include "rota/Transforms/Layout/CombineLayouts.h"
#include "rota/Transforms/Layout/Relayouts.h"
#include "rota/Transforms/Registers/RegisterTiles.h"
#include "rota/Transforms/Structured/LoopRoles.h"
#include "rota/Transforms/Structured/Operands.h"
#include "rota/Transforms/Structured/Product.h"
#include "rota/Transforms/Structured/Softmax.h"
#include "rota/Transforms/TensorCores/Fragments.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace rota;

static ArrayAttr describeSizes(Builder &builder, ArrayRef<int64_t> sizes) {
  return builder.getArrayAttr(
      llvm::map_to_vector(sizes, [&](int64_t size) -> Attribute {
        if (ShapedType::isDynamic(size))
          return builder.getStringAttr("?");
        return builder.getI64IntegerAttr(size);
      }));
}

static int64_t countIterations(ArrayRef<int64_t> sizes) {
  if (llvm::is_contained(sizes, 0))
    return 0;
  int64_t product = 1;
  for (int64_t size : sizes)
    if (ShapedType::isDynamic(size) ||
        llvm::MulOverflow(product, size, product))
      return ShapedType::kDynamic;
  return product;
}

static int64_t getInnerLoop(AffineMap map) {
  if (map.getNumResults() == 0)
    return -1;
  auto loop = dyn_cast<AffineDimExpr>(map.getResults().back());
  return loop ? int64_t{loop.getPosition()} : -1;
}

static DictionaryAttr describeRelayoutFacts(Builder &builder,
                                            const RelayoutFacts &facts) {
  return builder.getDictionaryAttr(
      {{"bytes", builder.getI64IntegerAttr(facts.bytes)},
       {"choices", builder.getI64IntegerAttr(facts.choices)},
       {"aligned_run", builder.getI64IntegerAttr(facts.alignedRun)},
       {"read_loop", builder.getI64IntegerAttr(facts.readLoop)},
       {"linear", builder.getBoolAttr(facts.isLinear)},
       {"streams", builder.getBoolAttr(facts.streams)},
       {"transposed_bytes", builder.getI64IntegerAttr(facts.transposedBytes)},
       {"transposes", builder.getBoolAttr(facts.transposes)},
       {"vectorizes", builder.getBoolAttr(facts.vectorizes)}});
}

/// What the loops of a structured op are good for.
static void describeLoops(Operation *op, NamedAttrList &facts) {
  Builder builder(op);
  LoopRoles roles = isStructured(op) ? findLoopRoles(op) : LoopRoles();
  facts.set("fastest_loop", builder.getI64IntegerAttr(roles.fastest));
  facts.set("next_loop", builder.getI64IntegerAttr(roles.next));
  for (auto [name, loop] : {std::pair("fastest_size", roles.fastest),
                            std::pair("next_size", roles.next)})
    facts.set(name,
              describeSizes(builder, loop < 0 ? 1 : getLoopSizes(op)[loop])[0]);
  facts.set("crossing_loop", builder.getI64IntegerAttr(roles.crossing));
  facts.set("longest_reduction", builder.getI64IntegerAttr(roles.depth));
  facts.set("reduces_rows", builder.getBoolAttr(roles.reducesRows));
  facts.set("slides", builder.getBoolAttr(roles.slides));
}

static bool hasEpilogue(Operation *op) {
  SmallVector<OpOperand *> reads = getReads(op->getResult(0));
  Operation *reader = reads.size() == 1 ? reads.front()->getOwner() : nullptr;
  if (!isPointwise(reader) || onlyMoves(reader))
    return false;
  // Before a relayout, the work is a part of that.
  return llvm::all_of(reader->getUsers(), [](Operation *user) {
    return !isa<linalg::PackOp, linalg::UnPackOp, linalg::TransposeOp,
                tensor::PadOp, ScatterOp>(user);
  });
}

/// Whether `value` is a constant, or a transposed or broadcast one.
static bool isConstant(Value value) {
  Operation *producer = value.getDefiningOp();
  if (onlyMoves(producer) && !isa<linalg::FillOp>(producer))
    return producer->getNumOperands() == 2 &&
           isConstant(producer->getOperand(0));
  return producer && producer->hasTrait<OpTrait::ConstantLike>();
}

/// What an op computes, and which of the CPU's rewrites take it.
static void describeKind(Operation *op, NamedAttrList &facts) {
  Builder builder(op);
  auto set = [&](StringRef name, bool holds) {
    facts.set(name, builder.getBoolAttr(holds));
  };
  auto linalgOp = isStructured(op) ? dyn_cast<LinalgOp>(op) : nullptr;
  bool fits = linalgOp && !llvm::errorToBool(checkRegisterForm(linalgOp));
  set("structured", isStructured(op));
  set("elementwise", isPointwise(op));
  set("in_kernel", op->getParentOfType<KernelOp>() != nullptr);
  set("has_indices", linalgOp && linalgOp.hasIndexSemantics());
  set("has_epilogue", linalgOp && hasEpilogue(op));
  std::optional<Attention> attention =
      llvm::expectedToOptional(matchAttention(op));
  set("attention", attention.has_value());
  facts.set("query_loop", builder.getI64IntegerAttr(
                              attention ? findQueryLoop(*attention) : -1));
  set("fits_registers", fits);
  set("fits_fragments", linalgOp && canRunOnPadding(op));
  set("vectorizes", fits && canVectorize(linalgOp));
  set("reorders", linalgOp && canReorder(linalgOp));
  int64_t wordTerms = 0;
  for (int64_t terms : {2, 4})
    if (linalgOp && !llvm::errorToBool(checkGroupTerms(linalgOp, terms)))
      wordTerms = terms;
  facts.set("word_terms", builder.getI64IntegerAttr(wordTerms));
  facts.set("constant", builder.getBoolArrayAttr(llvm::map_to_vector(
                            op->getOperands(), isConstant)));
}

/// How far a step along the rows moves in the left operand's last dimension.
static int64_t getRowStride(Operation *op, const Product &product) {
  AffineMap map = getIndexingMap(op->getOpOperand(product.left));
  AffineExpr row = getAffineDimExpr(product.row, op->getContext());
  AffineExpr last = map.getResults().back();
  auto stride = dyn_cast<AffineConstantExpr>(simplifyAffineExpr(
      last.replace(row, row + 1) - last, map.getNumDims(), 0));
  return stride ? stride.getValue() : 0;
}

static DictionaryAttr describeProduct(Operation *op, ArrayRef<int64_t> sizes) {
  Builder builder(op);
  std::optional<Product> found = matchProduct(op);
  Product product = found.value_or(Product());
  auto describeSize = [&](ArrayRef<int64_t> factors) {
    return describeSizes(builder, countIterations(factors))[0];
  };
  auto getSize = [&](int64_t loop) { return loop < 0 ? 1 : sizes[loop]; };
  SmallVector<int64_t> reuses;
  for (auto [loop, size] : llvm::enumerate(sizes))
    if (found &&
        !getIndexingMap(op->getOpOperand(product.right)).isFunctionOfDim(loop))
      reuses.push_back(size);
  return builder.getDictionaryAttr(
      {{"found", builder.getBoolAttr(found.has_value())},
       {"left", builder.getI64IntegerAttr(product.left)},
       {"right", builder.getI64IntegerAttr(product.right)},
       {"row", builder.getI64IntegerAttr(product.row)},
       {"row_stride", builder.getI64IntegerAttr(
                          product.row < 0 ? 0 : getRowStride(op, product))},
       {"outer_row", builder.getI64IntegerAttr(product.outerRow)},
       {"column", builder.getI64IntegerAttr(product.column)},
       {"rows", describeSize(getSize(product.row))},
       {"all_rows", describeSize(reuses)},
       {"columns", describeSize(getSize(product.column))}});
}

DictionaryAttr rota::describeOp(Operation *op) {
  Builder builder(op);
  SmallVector<Attribute> types, shapes;
  SmallVector<int64_t> bytes, sizes, innerLoops, reductions, terms;
  for (Type type : op->getOperandTypes()) {
    Type element = getElementTypeOrSelf(type);
    types.push_back(TypeAttr::get(element));
    bytes.push_back(getElementBytes(element));
    auto shaped = dyn_cast<ShapedType>(type);
    shapes.push_back(describeSizes(builder, shaped && shaped.hasRank()
                                                ? shaped.getShape()
                                                : ArrayRef<int64_t>()));
  }
  if (isa<LinalgOp>(op) || isStructured(op)) {
    sizes = getLoopSizes(op);
    for (auto [loop, size] : llvm::enumerate(sizes))
      if (isReduction(op, loop)) {
        reductions.push_back(static_cast<int64_t>(loop));
        terms.push_back(size);
      }
    for (OpOperand &operand : op->getOpOperands())
      innerLoops.push_back(getInnerLoop(getIndexingMap(operand)));
  }

  auto gathered = llvm::map_to_vector(op->getOperands(), [](Value operand) {
    return findSlicedGather(operand) != nullptr;
  });
  RelayoutFacts relayout;
  if (isa<GatherOp, ScatterOp>(op) && !llvm::errorToBool(checkRelayout(op))) {
    relayout = describeRelayout(op);
    sizes = relayout.shape;
  }

  auto count = [&](size_t n) {
    return builder.getI64IntegerAttr(static_cast<int64_t>(n));
  };
  NamedAttrList facts(ArrayRef<NamedAttribute>{
      {"name", op->getName().getIdentifier()},
      {"rank", count(sizes.size())},
      {"size", describeSizes(builder, sizes)},
      {"iterations", describeSizes(builder, countIterations(sizes))[0]},
      {"reductions", count(reductions.size())},
      {"reduction_loop", builder.getI64ArrayAttr(reductions)},
      {"terms", describeSizes(builder, countIterations(terms))[0]},
      {"product", describeProduct(op, sizes)},
      {"widest_bytes", builder.getI64IntegerAttr(
                           bytes.empty() ? 0 : *llvm::max_element(bytes))},
      {"in_parallel", builder.getBoolAttr(isInParallelCode(op))},
      {"relayout", describeRelayoutFacts(builder, relayout)},
      {"operands", count(op->getNumOperands())},
      {"results", count(op->getNumResults())},
      {"type", builder.getArrayAttr(types)},
      {"bytes", builder.getI64ArrayAttr(bytes)},
      {"shape", builder.getArrayAttr(shapes)},
      {"inner_loop", builder.getI64ArrayAttr(innerLoops)},
      {"gathered", builder.getBoolArrayAttr(gathered)},
      {"on_tensors",
       builder.getBoolAttr(llvm::none_of(op->getOperandTypes(),
                                         llvm::IsaPred<BaseMemRefType>))}});
  describeLoops(op, facts);
  describeKind(op, facts);
  return facts.getDictionary(op->getContext());
}
