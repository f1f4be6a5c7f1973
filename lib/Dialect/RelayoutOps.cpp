//===- RelayoutOps.cpp - Gather and scatter -------------------------------===//

#include "rota/Dialect/RelayoutOps.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/Dialect/RelayoutOps.cpp.inc"

using Effects = SmallVectorImpl<MemoryEffects::EffectInstance>;

static OpOperand &getDestOperand(Operation *op) {
  return op->getOpOperands().back();
}

/// A padding value has none.
static int64_t getRank(Value operand) {
  auto type = dyn_cast<ShapedType>(operand.getType());
  return type ? type.getRank() : 0;
}

ChooseOp rota::getChooseOp(Operation *op) {
  return cast<ChooseOp>(op->getRegion(0).front().back());
}

OpOperand &rota::getDomain(Operation *op) {
  return isa<GatherOp>(op) ? getDestOperand(op) : op->getOpOperand(0);
}

Value rota::getChosenOperand(Operation *op, const Choice &choice) {
  if (choice.target == Choice::kSkip)
    return nullptr;
  return choice.target == Choice::kDest ? getDestOperand(op).get()
                                        : op->getOperand(choice.target);
}

//===----------------------------------------------------------------------===//
// ChooseOp
//===----------------------------------------------------------------------===//

void ChooseOp::build(OpBuilder &builder, OperationState &state,
                     ArrayRef<Choice> choices) {
  SmallVector<Value> conditions;
  SmallVector<ValueRange> indices;
  SmallVector<int64_t> targets;
  for (const Choice &choice : choices) {
    if (choice.condition)
      conditions.push_back(choice.condition);
    indices.push_back(choice.indices);
    targets.push_back(choice.target);
  }
  build(builder, state, conditions, indices, targets);
}

SmallVector<Choice> ChooseOp::getChoices() {
  SmallVector<Choice> choices;
  for (auto [target, indices] : llvm::zip_equal(getTargets(), getIndices()))
    choices.push_back({target, llvm::to_vector(indices)});
  for (auto [choice, condition] : llvm::zip(choices, getConditions()))
    choice.condition = condition;
  return choices;
}

static ParseResult parseChoice(OpAsmParser &parser, Choice &choice) {
  SMLoc place = parser.getCurrentLocation();
  unsigned input = 0;
  if (succeeded(parser.parseOptionalKeyword("skip")))
    choice.target = Choice::kSkip;
  else if (succeeded(parser.parseOptionalKeyword("dest")))
    choice.target = Choice::kDest;
  else if (failed(parser.parseOptionalKeyword("input")))
    return parser.emitError(place, "expected 'input', 'dest' or 'skip'");
  else if (parser.parseInteger(input))
    return failure();
  else
    choice.target = input;

  Builder &builder = parser.getBuilder();
  SmallVector<OpAsmParser::UnresolvedOperand> indices;
  if (parser.parseOperandList(indices, AsmParser::Delimiter::OptionalSquare) ||
      parser.resolveOperands(indices, builder.getIndexType(), choice.indices))
    return failure();
  if (failed(parser.parseOptionalKeyword("if")))
    return success();
  OpAsmParser::UnresolvedOperand name;
  SmallVector<Value, 1> condition;
  if (parser.parseOperand(name) ||
      parser.resolveOperand(name, builder.getI1Type(), condition))
    return failure();
  choice.condition = condition.front();
  return success();
}

ParseResult ChooseOp::parse(OpAsmParser &parser, OperationState &state) {
  SmallVector<Choice> choices;
  while (choices.empty() || choices.back().condition) {
    if (!choices.empty() && failed(parser.parseOptionalComma()))
      return parser.emitError(parser.getNameLoc(),
                              "the last choice must have no condition");
    if (parseChoice(parser, choices.emplace_back()))
      return failure();
  }
  OpBuilder builder(parser.getContext());
  build(builder, state, choices);
  return parser.parseOptionalAttrDict(state.attributes);
}

void ChooseOp::print(OpAsmPrinter &printer) {
  printer << ' ';
  llvm::interleaveComma(getChoices(), printer, [&](const Choice &choice) {
    if (choice.target >= 0)
      printer << "input " << choice.target;
    else
      printer << (choice.target == Choice::kDest ? "dest" : "skip");
    if (!choice.indices.empty())
      printer << '[' << ValueRange(choice.indices) << ']';
    if (choice.condition)
      printer << " if " << choice.condition;
  });
  printer.printOptionalAttrDict(
      (*this)->getDiscardableAttrDictionary().getValue());
}

LogicalResult ChooseOp::verify() {
  if (getTargets().size() != getIndexCounts().size() ||
      getTargets().size() != getConditions().size() + 1)
    return emitOpError("needs indices for each choice, and a condition for "
                       "each but the last");
  return success();
}

//===----------------------------------------------------------------------===//
// What gather and scatter share
//===----------------------------------------------------------------------===//

static void buildRelayout(OpBuilder &builder, OperationState &state,
                          ValueRange inputs, Value dest, Value domain) {
  state.addOperands(inputs);
  state.addOperands(dest);
  if (isa<TensorType>(dest.getType()))
    state.addTypes(dest.getType());
  Block &body = state.addRegion()->emplaceBlock();
  for ([[maybe_unused]] int64_t dim : llvm::seq(getRank(domain)))
    body.addArgument(builder.getIndexType(), state.location);
}

static LogicalResult verifyChoice(Operation *op, const Choice &choice) {
  ChooseOp choose = getChooseOp(op);
  int64_t inputs = op->getNumOperands() - 1;
  if (isa<GatherOp>(op) &&
      (choice.target < Choice::kSkip || choice.target >= inputs))
    return choose.emitOpError()
           << "must skip, or name one of the gather's " << inputs << " inputs";
  if (isa<ScatterOp>(op) && choice.target != Choice::kSkip &&
      choice.target != Choice::kDest)
    return choose.emitOpError("must skip, or name the scatter's 'dest'");
  Value operand = getChosenOperand(op, choice);
  int64_t rank = operand ? getRank(operand) : 0;
  if (std::ssize(choice.indices) != rank)
    return choose.emitOpError() << "has a choice with " << choice.indices.size()
                                << " indices, which needs " << rank;
  return success();
}

static LogicalResult verifyRelayout(Operation *op) {
  Type element = getElementTypeOrSelf(getDestOperand(op).get());
  for (Type type : op->getOperandTypes())
    if (type != element && !(isa<RankedTensorType, MemRefType>(type) &&
                             getElementTypeOrSelf(type) == element))
      return op->emitOpError() << "moves elements of type " << element
                               << ", but has an input of type " << type;

  Block &body = op->getRegion(0).front();
  int64_t rank = getRank(getDomain(op).get());
  if (body.getNumArguments() != rank ||
      !llvm::all_of(body.getArgumentTypes(), llvm::IsaPred<IndexType>))
    return op->emitOpError() << "needs " << rank << " region arguments of type "
                             << "'index', one for each dimension of "
                             << getDomain(op).get().getType();
  if (body.empty() || !isa<ChooseOp>(body.back()))
    return op->emitOpError("needs a region that ends in 'rota.choose'");
  for (Operation &nested : body)
    if (!isMemoryEffectFree(&nested) || nested.getNumRegions() != 0 ||
        llvm::any_of(nested.getOperandTypes(), llvm::IsaPred<ShapedType>))
      return nested.emitOpError("cannot compute an index of '")
             << op->getName() << "': only pure ops on scalars can";
  return success(llvm::all_of(getChooseOp(op).getChoices(), [&](auto &choice) {
    return succeeded(verifyChoice(op, choice));
  }));
}

static void getRelayoutEffects(Operation *op, Effects &effects) {
  for (OpOperand &operand : op->getOpOperands()) {
    if (!isa<MemRefType>(operand.get().getType()))
      continue;
    if (&operand == &getDestOperand(op))
      effects.emplace_back(MemoryEffects::Write::get(), &operand);
    else
      effects.emplace_back(MemoryEffects::Read::get(), &operand);
  }
}

static LogicalResult reifyDest(OpBuilder &builder, Operation *op,
                               ReifiedRankedShapedTypeDims &shapes) {
  if (op->getNumResults() != 0)
    shapes.push_back(
        tensor::getMixedSizes(builder, op->getLoc(), getDestOperand(op).get()));
  return success();
}

/// The choices of `op` that can be reached and make a difference.
static SmallVector<Choice> findLiveChoices(Operation *op) {
  SmallVector<Choice> live;
  for (Choice &choice : getChooseOp(op).getChoices()) {
    if (choice.condition && matchPattern(choice.condition, m_Zero()))
      continue;
    if (choice.condition && !matchPattern(choice.condition, m_One())) {
      live.push_back(choice);
      continue;
    }
    while (!live.empty() && live.back().target == choice.target &&
           live.back().indices == choice.indices)
      live.pop_back();
    live.push_back({choice.target, choice.indices});
    break;
  }
  return live;
}

/// The tensor that `op` returns, if it only ever makes `choice`.
static Value getEqualOperand(Operation *op, const Choice &choice) {
  Value dest = getDestOperand(op).get();
  if (choice.target == Choice::kSkip)
    return dest;
  Value input = op->getOperand(std::max<int64_t>(choice.target, 0));
  auto type = dyn_cast<RankedTensorType>(input.getType());
  bool isCopy = type == dest.getType() && type.hasStaticShape() &&
                llvm::equal(choice.indices, op->getRegion(0).getArguments());
  return isCopy ? input : nullptr;
}

/// Erases the inputs that none of `choices` names, and renumbers the others.
static bool dropUnusedInputs(GatherOp op, MutableArrayRef<Choice> choices) {
  SetVector<Value> used;
  for (Choice &choice : choices) {
    if (Value input = getChosenOperand(op, choice)) {
      used.insert(input);
      choice.target = llvm::find(used, input) - used.begin();
    }
  }
  bool changes = !llvm::equal(used, op.getInputs());
  op.getInputsMutable().assign(used.getArrayRef());
  return changes;
}

static LogicalResult canonicalizeRelayout(Operation *op,
                                          PatternRewriter &rewriter) {
  SmallVector<Choice> choices = findLiveChoices(op);
  if (Value equal = choices.size() == 1 ? getEqualOperand(op, choices.front())
                                        : nullptr) {
    rewriter.replaceOp(op, ArrayRef(equal).take_front(op->getNumResults()));
    return success();
  }

  ChooseOp choose = getChooseOp(op);
  rewriter.startOpModification(op);
  bool changes = succeeded(memref::foldMemRefCast(op));
  changes |= choices.size() != choose.getTargets().size();
  if (auto gather = dyn_cast<GatherOp>(op))
    changes |= dropUnusedInputs(gather, choices);
  if (!changes) {
    rewriter.cancelOpModification(op);
    return failure();
  }
  rewriter.finalizeOpModification(op);
  rewriter.setInsertionPoint(choose);
  rewriter.replaceOpWithNewOp<ChooseOp>(choose, choices);
  return success();
}

//===----------------------------------------------------------------------===//
// GatherOp
//===----------------------------------------------------------------------===//

void GatherOp::build(OpBuilder &builder, OperationState &state,
                     ValueRange inputs, Value dest) {
  buildRelayout(builder, state, inputs, dest, dest);
}

LogicalResult GatherOp::verifyRegions() { return verifyRelayout(*this); }

void GatherOp::getEffects(Effects &effects) {
  getRelayoutEffects(*this, effects);
}

LogicalResult GatherOp::reifyResultShapes(OpBuilder &builder,
                                          ReifiedRankedShapedTypeDims &shapes) {
  return reifyDest(builder, *this, shapes);
}

LogicalResult GatherOp::canonicalize(GatherOp op, PatternRewriter &rewriter) {
  return canonicalizeRelayout(op, rewriter);
}

//===----------------------------------------------------------------------===//
// ScatterOp
//===----------------------------------------------------------------------===//

void ScatterOp::build(OpBuilder &builder, OperationState &state,
                      ValueRange inputs, Value dest) {
  buildRelayout(builder, state, inputs, dest, inputs.front());
}

LogicalResult ScatterOp::verifyRegions() {
  if (getInputs().size() != 1 ||
      !isa<RankedTensorType, MemRefType>(getInputs().front().getType()))
    return emitOpError("needs exactly one input, a tensor or a memref");
  return verifyRelayout(*this);
}

void ScatterOp::getEffects(Effects &effects) {
  getRelayoutEffects(*this, effects);
}

LogicalResult
ScatterOp::reifyResultShapes(OpBuilder &builder,
                             ReifiedRankedShapedTypeDims &shapes) {
  return reifyDest(builder, *this, shapes);
}

LogicalResult ScatterOp::canonicalize(ScatterOp op, PatternRewriter &rewriter) {
  return canonicalizeRelayout(op, rewriter);
}

//===----------------------------------------------------------------------===//
// UpdateOp
//===----------------------------------------------------------------------===//

/// A type that suits whichever buffer `tensor` gets.
static MemRefType getAnyBufferType(RankedTensorType tensor) {
  SmallVector<int64_t> strides(tensor.getRank(), ShapedType::kDynamic);
  return MemRefType::get(tensor.getShape(), tensor.getElementType(),
                         StridedLayoutAttr::get(tensor.getContext(),
                                                ShapedType::kDynamic, strides));
}

void UpdateOp::build(OpBuilder &builder, OperationState &state, Value dest) {
  state.addOperands(dest);
  state.addTypes(dest.getType());
  state.addRegion()->emplaceBlock().addArgument(
      getAnyBufferType(cast<RankedTensorType>(dest.getType())), state.location);
}

LogicalResult UpdateOp::verifyRegions() {
  // Folding a cast into `dest` leaves the buffer's type less static.
  MemRefType needed = getAnyBufferType(getType());
  auto type = getBody()->getNumArguments() == 1
                  ? dyn_cast<MemRefType>(getBuffer().getType())
                  : nullptr;
  if (!type || failed(verifyCompatibleShape(type, needed)) ||
      type.clone(needed.getShape()) != needed)
    return emitOpError("needs one region argument, of type ") << needed;
  return success();
}

LogicalResult UpdateOp::reifyResultShapes(OpBuilder &builder,
                                          ReifiedRankedShapedTypeDims &shapes) {
  return reifyDest(builder, *this, shapes);
}
