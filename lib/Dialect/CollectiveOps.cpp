//===- CollectiveOps.cpp - Tensors that workers fill together -------------===//

#include "rota/Dialect/CollectiveOps.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/Dialect/CollectiveOps.cpp.inc"

static void addOperands(Builder &builder, OperationState &state,
                        ArrayRef<int64_t> staticCounts,
                        ValueRange dynamicCounts, ValueRange inits) {
  state.addOperands(dynamicCounts);
  state.addOperands(inits);
  state.addTypes(inits.getTypes());
  auto &properties = state.getOrAddProperties<CollectiveOp::Properties>();
  properties.staticCounts = builder.getDenseI64ArrayAttr(staticCounts);
  properties.operandSegmentSizes = {static_cast<int32_t>(dynamicCounts.size()),
                                    static_cast<int32_t>(inits.size())};
}

void CollectiveOp::build(OpBuilder &builder, OperationState &state,
                         ArrayRef<OpFoldResult> counts, ValueRange inits) {
  auto [staticCounts, dynamicCounts] = decomposeMixedValues(counts);
  ::addOperands(builder, state, staticCounts, dynamicCounts, inits);
  Region *region = state.addRegion();
  Block &body = region->emplaceBlock();
  while (body.getNumArguments() < counts.size())
    body.addArgument(builder.getIndexType(), state.location);
  for (Value init : inits)
    body.addArgument(init.getType(), state.location);
  ensureTerminator(*region, builder, state.location);
}

SmallVector<OpFoldResult> CollectiveOp::getMixedCounts() {
  return getMixedValues(getStaticCounts(), getDynamicCounts(), getContext());
}

Value CollectiveOp::getTiedInit(Value value) {
  if (auto result = dyn_cast<OpResult>(value))
    return getInits()[result.getResultNumber()];
  return getInits()[cast<BlockArgument>(value).getArgNumber() - getRank()];
}

InParallelOp CollectiveOp::getTerminator() {
  return cast<InParallelOp>(getBody()->getTerminator());
}

llvm::iterator_range<Block::iterator> InParallelOp::getYieldingOps() {
  return *getBody();
}

OpResult InParallelOp::getParentResult(int64_t index) {
  return (*this)->getParentOp()->getResult(index);
}

//===----------------------------------------------------------------------===//
// Syntax and verification
//===----------------------------------------------------------------------===//

ParseResult CollectiveOp::parse(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::Argument> arguments, outs;
  SmallVector<OpAsmParser::UnresolvedOperand> countNames, initNames;
  DenseI64ArrayAttr staticCounts;
  SmallVector<Value> counts, inits;
  SmallVector<Type> types;
  Builder &builder = parser.getBuilder();
  if (parser.parseArgumentList(arguments, AsmParser::Delimiter::Paren) ||
      parser.parseKeyword("in") ||
      parseDynamicIndexList(parser, countNames, staticCounts,
                            /*valueTypes=*/nullptr,
                            AsmParser::Delimiter::Paren) ||
      parser.resolveOperands(countNames, builder.getIndexType(), counts))
    return failure();
  SMLoc outsLoc = parser.getCurrentLocation();
  if (succeeded(parser.parseOptionalKeyword("shared_outs")) &&
      (parser.parseAssignmentList(outs, initNames) ||
       parser.parseArrowTypeList(types) ||
       parser.resolveOperands(initNames, types, outsLoc, inits)))
    return failure();
  ::addOperands(builder, state, staticCounts, counts, inits);

  for (OpAsmParser::Argument &variable : arguments)
    variable.type = builder.getIndexType();
  for (auto [out, type] : llvm::zip_equal(outs, types))
    out.type = type;
  llvm::append_range(arguments, outs);
  Region *region = state.addRegion();
  if (parser.parseRegion(*region, arguments))
    return failure();
  ensureTerminator(*region, builder, state.location);
  return parser.parseOptionalAttrDict(state.attributes);
}

void CollectiveOp::print(OpAsmPrinter &printer) {
  printer << " (" << ValueRange(getInductionVars()) << ") in ";
  printDynamicIndexList(printer, *this, getDynamicCounts(), getStaticCounts(),
                        /*valueTypes=*/TypeRange(),
                        AsmParser::Delimiter::Paren);
  if (!getInits().empty()) {
    printer << " shared_outs(";
    llvm::interleaveComma(getRegionOutArgs(), printer, [&](Value out) {
      printer << out << " = " << getTiedInit(out);
    });
    printer << ") -> (" << getResultTypes() << ")";
  }
  printer << " ";
  printer.printRegion(getRegion(), /*printEntryBlockArgs=*/false);
  printer.printOptionalAttrDict(
      (*this)->getDiscardableAttrDictionary().getValue());
}

LogicalResult CollectiveOp::verify() {
  if (getRank() == 0)
    return emitOpError("needs at least one dimension");
  if (std::cmp_not_equal(llvm::count(getStaticCounts(), ShapedType::kDynamic),
                         getDynamicCounts().size()))
    return emitOpError("needs one operand for each dynamic count");
  if (!llvm::equal(getInits().getTypes(), getResultTypes()))
    return emitOpError("needs one init of the same type for each result");

  SmallVector<Type> expected(getRank(), IndexType::get(getContext()));
  llvm::append_range(expected, getResultTypes());
  if (!llvm::equal(getBody()->getArgumentTypes(), expected))
    return emitOpError("needs an index argument for each count, and then an "
                       "argument of the same type for each result");
  return success();
}

LogicalResult CollectiveOp::verifyRegions() {
  for (Operation &op : getTerminator().getYieldingOps()) {
    auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(op);
    if (!insert)
      return op.emitOpError("stands in 'rota.in_parallel', which holds only "
                            "'tensor.parallel_insert_slice'");
    if (!llvm::is_contained(getRegionOutArgs(), insert.getDest()))
      return op.emitOpError("must insert into one of the collective's "
                            "shared_outs");
  }
  return success();
}

//===----------------------------------------------------------------------===//
// Interfaces
//===----------------------------------------------------------------------===//

SmallVector<Region *> CollectiveOp::getLoopRegions() { return {&getRegion()}; }

std::optional<SmallVector<Value>> CollectiveOp::getLoopInductionVars() {
  return SmallVector<Value>(getInductionVars());
}

std::optional<SmallVector<OpFoldResult>> CollectiveOp::getLoopLowerBounds() {
  return SmallVector<OpFoldResult>(getRank(),
                                   getAsIndexOpFoldResult(getContext(), 0));
}

std::optional<SmallVector<OpFoldResult>> CollectiveOp::getLoopUpperBounds() {
  return getMixedCounts();
}

std::optional<SmallVector<OpFoldResult>> CollectiveOp::getLoopSteps() {
  return SmallVector<OpFoldResult>(getRank(),
                                   getAsIndexOpFoldResult(getContext(), 1));
}

void CollectiveOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  for (OpResult result : getResults())
    effects.emplace_back(MemoryEffects::Allocate::get(), result);
}

LogicalResult
CollectiveOp::reifyResultShapes(OpBuilder &builder,
                                ReifiedRankedShapedTypeDims &shapes) {
  for (Value init : getInits())
    shapes.push_back(tensor::getMixedSizes(builder, getLoc(), init));
  return success();
}

//===----------------------------------------------------------------------===//
// Canonicalization
//===----------------------------------------------------------------------===//

static LogicalResult foldCounts(CollectiveOp op, PatternRewriter &rewriter) {
  SmallVector<OpFoldResult> counts = op.getMixedCounts();
  if (llvm::any_of(counts, [](OpFoldResult count) {
        return getConstantIntValue(count).value_or(1) <= 0;
      })) {
    rewriter.replaceOp(op, op.getInits());
    return success();
  }
  if (failed(foldDynamicIndexList(counts)))
    return failure();
  auto [staticCounts, dynamicCounts] = decomposeMixedValues(counts);
  rewriter.modifyOpInPlace(op, [&] {
    op.setStaticCounts(staticCounts);
    op.getDynamicCountsMutable().assign(dynamicCounts);
  });
  return success();
}

/// The inserts go too, and what the body read there it reads from the init.
static LogicalResult dropUnusedResults(CollectiveOp op,
                                       PatternRewriter &rewriter) {
  SmallVector<Value> used =
      llvm::filter_to_vector(ValueRange(op.getResults()),
                             [](Value result) { return !result.use_empty(); });
  if (used.size() == op.getNumResults())
    return failure();
  auto smaller =
      CollectiveOp::create(rewriter, op.getLoc(), op.getMixedCounts(),
                           llvm::map_to_vector(used, [&](Value result) {
                             return op.getTiedInit(result);
                           }));
  smaller->setDiscardableAttrs(op->getDiscardableAttrDictionary());

  for (Operation &insert :
       llvm::make_early_inc_range(op.getTerminator().getYieldingOps())) {
    auto out = cast<BlockArgument>(
        cast<tensor::ParallelInsertSliceOp>(insert).getDest());
    if (op.getResult(out.getArgNumber() - op.getRank()).use_empty())
      rewriter.eraseOp(&insert);
  }
  SmallVector<Value> arguments(smaller.getInductionVars());
  Block::BlockArgListType outs = smaller.getRegionOutArgs();
  for (auto [result, init] : llvm::zip_equal(op.getResults(), op.getInits()))
    arguments.push_back(result.use_empty() ? init : outs.consume_front());
  rewriter.eraseOp(smaller.getTerminator());
  rewriter.mergeBlocks(op.getBody(), smaller.getBody(), arguments);
  rewriter.replaceAllUsesWith(used, smaller.getResults());
  rewriter.eraseOp(op);
  return success();
}

/// A result has the shape of its init, inside the body and outside.
static LogicalResult takeSizeFromInit(tensor::DimOp dim,
                                      PatternRewriter &rewriter) {
  Value source = dim.getSource();
  auto op = dyn_cast_if_present<CollectiveOp>(
      isa<OpResult>(source) ? source.getDefiningOp()
                            : source.getParentBlock()->getParentOp());
  if (!op)
    return failure();
  rewriter.modifyOpInPlace(
      dim, [&] { dim.getSourceMutable().assign(op.getTiedInit(source)); });
  return success();
}

void CollectiveOp::getCanonicalizationPatterns(RewritePatternSet &patterns,
                                               MLIRContext *) {
  patterns.add(foldCounts).add(dropUnusedResults).add(takeSizeFromInit);
}
