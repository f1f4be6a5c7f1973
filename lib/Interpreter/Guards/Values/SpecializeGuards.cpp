//===- SpecializeGuards.cpp - Guards of the ops that make a named op ------===//
//
// Stock recognizes a named op by its outline, and then builds it with default
// maps and casts. The guard specializes a copy, and compares the two ops.
//
//===----------------------------------------------------------------------===//

#include "../GuardSet.h"
#include "../Witness/Scenario.h"
#include "../Witness/Scratch.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/TransformOps/LinalgTransformOps.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "llvm/Support/FormatVariadic.h"

using namespace rota;
using linalg::LinalgOp;

namespace {
/// A linalg op, with its operands in an order that two ops can share.
struct OrderedOp {
  LinalgOp op;
  SmallVector<OpOperand *> operands;
};
} // namespace

/// The operands of `op` that stand for `values`, or none.
static SmallVector<OpOperand *> findOperands(LinalgOp op, ValueRange values) {
  SmallVector<OpOperand *> operands;
  for (Value value : values)
    for (OpOperand &operand : op->getOpOperands())
      if (operand.get() == value && !llvm::is_contained(operands, &operand)) {
        operands.push_back(&operand);
        break;
      }
  if (operands.size() != values.size() ||
      operands.size() != op->getNumOperands())
    operands.clear();
  return operands;
}

/// Each operand's map, with every loop named after the first operand dimension
/// that it runs along, and the loops of one iteration left out.
static SmallVector<AffineMap> getComparableMaps(OrderedOp ordered) {
  auto maps = llvm::map_to_vector(ordered.operands, [&](OpOperand *operand) {
    return ordered.op.getMatchingIndexingMap(operand);
  });
  MLIRContext *context = ordered.op.getContext();
  AffineMap loops = inversePermutation(concatAffineMaps(maps, context));
  SmallVector<AffineExpr> names(loops.getResults());
  for (auto [name, size] : llvm::zip(names, ordered.op.getStaticLoopRanges()))
    if (size == 1)
      name = getAffineConstantExpr(0, context);
  for (AffineMap &map : maps)
    map = simplifyAffineMap(
        map.replaceDimsAndSymbols(names, {}, loops.getNumDims(), 0));
  return maps;
}

/// The first result of one iteration, on `samples`.
static Attribute evaluateBody(OrderedOp ordered, ArrayRef<double> samples) {
  Scenario scenario;
  // Two uses of one tensor may have changed places.
  DenseMap<Value, double> elements;
  for (auto [operand, sample] : llvm::zip(ordered.operands, samples)) {
    double element = elements.try_emplace(operand->get(), sample).first->second;
    scenario.bind(ordered.op.getMatchingBlockArgument(operand),
                  getSample(getElementTypeOrSelf(operand->get()), element));
  }
  return scenario.evaluate(
      ordered.op.getBlock()->getTerminator()->getOperand(0));
}

static llvm::Error checkGeneric(linalg::GenericOp generic) {
  Scratch scratch(generic.getContext());
  IRMapping copies;
  FailureOr<LinalgOp> named = linalg::specializeGenericOp(
      scratch.rewriter, scratch.copy(generic, copies));
  if (failed(named))
    return llvm::Error::success();
  OrderedOp before = {generic, findOperands(generic, generic->getOperands())};
  OrderedOp after = {*named, findOperands(*named, generic->getOperands())};
  if (after.operands.empty() || !(*named)->getRegion(0).hasOneBlock())
    return llvm::Error::success();

  auto refuseBecause = [&](const Twine &difference) {
    return refuse(generic.getLoc(),
                  "stock would make a plain '" +
                      (*named)->getName().getStringRef() + "', which " +
                      difference,
                  "leave this op generic, or write the named op in the payload "
                  "with its indexing_maps and cast");
  };
  for (auto [wanted, made] :
       llvm::zip_equal(getComparableMaps(before), getComparableMaps(after)))
    if (wanted != made)
      return refuseBecause("indexes its operands in another order");

  // Negative samples tell the casts apart, and large ones their widths.
  static constexpr double kSamples[][5] = {{3, 5, 7, 2, 1},
                                           {-3, 5, -7, 2, 1},
                                           {3, -5, 7, -2, 1},
                                           {100, 93, 1, 2, 3}};
  for (ArrayRef<double> samples : kSamples) {
    Attribute wanted = evaluateBody(before, samples);
    Attribute made = evaluateBody(after, samples);
    if (wanted && made && wanted != made)
      return refuseBecause(llvm::formatv(
          "casts or computes differently: it gives {0} where this op gives {1}",
          made, wanted));
  }
  return llvm::Error::success();
}

static llvm::Error checkGenerics(transform::TransformState &state,
                                 Value handle) {
  SmallVector<linalg::GenericOp> generics;
  for (Operation *target : state.getPayloadOps(handle))
    target->walk([&](linalg::GenericOp op) { generics.push_back(op); });
  for (linalg::GenericOp generic : generics)
    if (llvm::Error refusal = checkGeneric(generic))
      return refusal;
  return llvm::Error::success();
}

static llvm::Error checkSpecialize(transform::SpecializeOp step,
                                   transform::TransformState &state) {
  return checkGenerics(state, step.getTarget());
}

static llvm::Error checkSpecializingPass(transform::ApplyRegisteredPassOp step,
                                         transform::TransformState &state) {
  if (step.getPassName() != "linalg-specialize-generic-ops")
    return llvm::Error::success();
  return checkGenerics(state, step.getTarget());
}

static llvm::Error checkTranspose(transform::TransposeMatmulOp step,
                                  transform::TransformState &state) {
  for (Operation *op : state.getPayloadOps(step.getTarget()))
    if (isa<linalg::MatmulOp, linalg::BatchMatmulOp>(op) &&
        llvm::any_of(
            op->getRegion(0).front(),
            llvm::IsaPred<arith::ExtUIOp, arith::UIToFPOp, arith::FPToUIOp>))
      return refuse(op->getLoc(),
                    "the op's casts are unsigned, but those of the new op "
                    "would be signed",
                    "cast the operands first, or transpose one in the payload");
  return llvm::Error::success();
}

void rota::addSpecializeGuards(GuardSet &guards) {
  guards.add("specialize", checkSpecialize);
  guards.add("specialize", checkSpecializingPass);
  guards.add("transpose the matmul", checkTranspose);
}
