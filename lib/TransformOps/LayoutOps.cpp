//===- LayoutOps.cpp - Ops on relayouts -----------------------------------===//

#include "rota/TransformOps/LayoutOps.h"

#include "Number.h"
#include "Rewriting.h"
#include "rota/Dialect/RotaDialect.h"
#include "rota/Dialect/TargetAttr.h"
#include "rota/Transforms/Layout/CombineLayouts.h"
#include "rota/Transforms/Layout/Relayouts.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/TransformOps/LayoutOps.cpp.inc"

using Ops = SmallVector<Operation *>;

static DiagnosedSilenceableFailure
setResults(Operation *op, TransformResults &results, ArrayRef<Ops> ops) {
  for (auto [handle, held] : llvm::zip_equal(op->getResults(), ops))
    results.set(handle, held);
  return DiagnosedSilenceableFailure::success();
}

/// Those of `scopes` that lie in no other.
static Ops keepOutermost(const SetVector<Operation *> &scopes) {
  return llvm::filter_to_vector(scopes, [&](Operation *scope) {
    return llvm::none_of(scopes, [&](Operation *other) {
      return other->isProperAncestor(scope);
    });
  });
}

//===----------------------------------------------------------------------===//
// CombineSourceLayoutsOp and CombineResultLayoutsOp
//===----------------------------------------------------------------------===//

template <typename Op>
static std::pair<Ops, CombineOptions> getScopes(Op op, TransformState &state) {
  CombineOptions options{
      {}, op.getAnywhere(), op.getKeepViews(), op.getSkipParallel()};
  SetVector<Operation *> scopes;
  if (isa<transform::TransformHandleTypeInterface>(op.getScope().getType())) {
    scopes.insert_range(state.getPayloadOps(op.getScope()));
  } else {
    options.starts.insert_range(state.getPayloadValues(op.getScope()));
    for (Value start : state.getPayloadValues(op.getScope()))
      scopes.insert(start.getParentBlock()->getParentOp());
  }
  return {keepOutermost(scopes), options};
}

DiagnosedSilenceableFailure
CombineSourceLayoutsOp::apply(TransformRewriter &rewriter,
                              TransformResults &results,
                              TransformState &state) {
  auto [scopes, options] = getScopes(*this, state);
  Ops gathers;
  for (Operation *scope : scopes)
    gathers.append(combineSourceLayouts(rewriter, scope, options));
  return setResults(*this, results, gathers);
}

void CombineSourceLayoutsOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

DiagnosedSilenceableFailure
CombineResultLayoutsOp::apply(TransformRewriter &rewriter,
                              TransformResults &results,
                              TransformState &state) {
  auto [scopes, options] = getScopes(*this, state);
  Ops scatters, paddings;
  for (Operation *scope : scopes) {
    CombinedResults combined = combineResultLayouts(rewriter, scope, options);
    scatters.append(combined.scatters);
    paddings.append(combined.paddings);
  }
  return setResults(*this, results, {scatters, paddings});
}

void CombineResultLayoutsOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

//===----------------------------------------------------------------------===//
// MatchRelayoutsOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure MatchRelayoutsOp::apply(TransformRewriter &,
                                                    TransformResults &results,
                                                    TransformState &state) {
  Ops roots, producers;
  for (Operation *scope :
       keepOutermost({llvm::from_range, state.getPayloadOps(getScope())})) {
    MatchedRelayouts matched = matchRelayouts(scope);
    roots.append(matched.roots);
    llvm::append_range(producers, matched.producers);
  }
  return setResults(*this, results, {roots, producers});
}

void MatchRelayoutsOp::getEffects(Effects &effects) {
  onlyReads(*this, effects);
}

//===----------------------------------------------------------------------===//
// The ops that rewrite relayouts
//===----------------------------------------------------------------------===//

/// Checks each root in the first handle of `op`, and then has `rewrite` append
/// to the results for each.
static DiagnosedSilenceableFailure
rewriteEach(Operation *op, Operands &operands, TransformResults &results,
            const Twine &request, function_ref<llvm::Error(Operation *)> check,
            function_ref<void(Operation *, MutableArrayRef<Ops>)> rewrite) {
  Ops roots = operands.getAll<Operation *>(op->getOperand(0), "relayouts");
  llvm::Error refusal = operands.checkEach(roots, check);
  if (!refusal)
    refusal = checkSeparate(roots);
  if (refusal)
    return reportRefusal(op, results, request, std::move(refusal));
  SmallVector<Ops> made(op->getNumResults());
  for (Operation *root : roots)
    rewrite(root, made);
  return setResults(op, results, made);
}

DiagnosedSilenceableFailure
StraightenRelayoutOp::apply(TransformRewriter &rewriter,
                            TransformResults &results, TransformState &state) {
  Operands operands(state);
  return rewriteEach(*this, operands, results, "straighten the relayout",
                     checkRelayout,
                     [&](Operation *root, MutableArrayRef<Ops> made) {
                       made[0].push_back(straightenRelayout(rewriter, root));
                     });
}

void StraightenRelayoutOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

DiagnosedSilenceableFailure TileRelayoutOp::apply(TransformRewriter &rewriter,
                                                  TransformResults &results,
                                                  TransformState &state) {
  Operands operands(state);
  RelayoutTiling tiling{
      operands.getNumbers(getSizes(), getSizeParams()),
      llvm::to_vector(getOrder().value_or(ArrayRef<int64_t>())), getParallel(),
      getFixedCounts(), getOverlap()};
  return rewriteEach(
      *this, operands, results, "tile the relayout",
      [&](Operation *root) { return checkRelayoutTiling(root, tiling); },
      [&](Operation *root, MutableArrayRef<Ops> made) {
        made[0].push_back(tileRelayout(rewriter, root, tiling, made[1]));
      });
}

void TileRelayoutOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

LogicalResult TileRelayoutOp::verify() {
  return verifyListOfOperandsOrIntegers(*this, "size", getSizes().size(),
                                        getSizes(), getSizeParams());
}

DiagnosedSilenceableFailure SplitInteriorOp::apply(TransformRewriter &rewriter,
                                                   TransformResults &results,
                                                   TransformState &state) {
  Operands operands(state);
  return rewriteEach(*this, operands, results, "split off the interior",
                     checkBounded,
                     [&](Operation *root, MutableArrayRef<Ops> made) {
                       splitInterior(rewriter, root, made[0], made[1]);
                     });
}

void SplitInteriorOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

DiagnosedSilenceableFailure
VectorizeRelayoutOp::apply(TransformRewriter &rewriter,
                           TransformResults &results, TransformState &state) {
  Operands operands(state);
  int64_t lanes = operands.getNumber(getLanes(), getLanesParam());
  int64_t ahead =
      operands.getNumber(getPrefetch().value_or(0), getPrefetchParam());
  return rewriteEach(
      *this, operands, results, "vectorize the relayout",
      [&](Operation *root) { return checkVectorizable(root, lanes); },
      [&](Operation *root, MutableArrayRef<Ops>) {
        vectorizeRelayout(rewriter, root, lanes, ahead);
      });
}

void VectorizeRelayoutOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

DiagnosedSilenceableFailure StreamRelayoutOp::apply(TransformRewriter &rewriter,
                                                    TransformResults &results,
                                                    TransformState &state) {
  FailureOr<Target> target = getTarget(state.getTopLevel());
  if (failed(target))
    return DiagnosedSilenceableFailure::definiteFailure();
  Operands operands(state);
  int64_t above = operands.getNumber(getAbove(), getAboveParam());
  return rewriteEach(
      *this, operands, results, "stream the relayout",
      [&](Operation *root) {
        return target->isGpu() ? refuse(root->getLoc(), "the target is a GPU")
                               : checkStreamable(root);
      },
      [&](Operation *root, MutableArrayRef<Ops> made) {
        made[0].push_back(streamRelayout(rewriter, root, above));
      });
}

void StreamRelayoutOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

DiagnosedSilenceableFailure StageRelayoutOp::apply(TransformRewriter &rewriter,
                                                   TransformResults &results,
                                                   TransformState &state) {
  Operands operands(state);
  return rewriteEach(
      *this, operands, results, "stage the relayout", checkStageable,
      [&](Operation *root, MutableArrayRef<Ops> made) {
        made[1].push_back(stageRelayout(rewriter, root, made[0]));
      });
}

void StageRelayoutOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

namespace {
struct LayoutExtension : transform::TransformDialectExtension<LayoutExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LayoutExtension)

  void init() {
    declareGeneratedDialect<affine::AffineDialect>();
    declareGeneratedDialect<linalg::LinalgDialect>();
    declareGeneratedDialect<memref::MemRefDialect>();
    declareGeneratedDialect<RotaDialect>();
    declareGeneratedDialect<scf::SCFDialect>();
    declareGeneratedDialect<tensor::TensorDialect>();
    declareGeneratedDialect<ub::UBDialect>();
    declareGeneratedDialect<vector::VectorDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "rota/TransformOps/LayoutOps.cpp.inc"
        >();
  }
};
} // namespace

void rota::registerLayoutOps(DialectRegistry &registry) {
  registry.addExtensions<LayoutExtension>();
}
