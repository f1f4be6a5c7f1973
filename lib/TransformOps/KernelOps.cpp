//===- KernelOps.cpp - Ops on kernels -------------------------------------===//

#include "rota/TransformOps/KernelOps.h"

#include "NamedParams.h"
#include "Rewriting.h"
#include "Rules.h"
#include "rota/TransformOps/Regions.h"
#include "rota/Transforms/Kernel/Kernel.h"

#include "mlir/IR/IRMapping.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/TransformOps/KernelOps.cpp.inc"

//===----------------------------------------------------------------------===//
// CutKernelsOp
//===----------------------------------------------------------------------===//

static llvm::Error checkRoots(const SetVector<Operation *> &roots) {
  for (Operation *root : roots) {
    if (llvm::Error refusal = checkKernelRoot(root))
      return refusal;
    for (Operation *op = root->getParentOp(); op; op = op->getParentOp())
      if (roots.contains(op))
        return refuse(root->getLoc(), "one root lies inside another");
  }
  return llvm::Error::success();
}

DiagnosedSilenceableFailure CutKernelsOp::apply(TransformRewriter &rewriter,
                                                TransformResults &results,
                                                TransformState &state) {
  SetVector<Operation *> roots(llvm::from_range,
                               state.getPayloadOps(getRoots()));
  if (llvm::Error refusal = checkRoots(roots))
    return reportRefusal(*this, results, "cut a kernel", std::move(refusal));

  DenseSet<Operation *> candidates;
  if (getAbsorbing())
    candidates.insert_range(state.getPayloadOps(getAbsorbing()));
  for (Operation *root : roots)
    candidates.erase(root);

  SmallVector<Operation *> kernels;
  for (Operation *root : roots)
    kernels.push_back(
        cutKernel(rewriter, root, candidates, !getProducersOnly()));
  results.set(cast<OpResult>(getKernels()), kernels);
  return DiagnosedSilenceableFailure::success();
}

void CutKernelsOp::getEffects(Effects &effects) {
  transform::consumesHandle(getOperation()->getOpOperands(), effects);
  rewritesInPlace(*this, effects);
}

//===----------------------------------------------------------------------===//
// DispatchOp
//===----------------------------------------------------------------------===//

namespace {
/// The place of a kernel between its neighbours. It outlasts the op, which
/// `transform.alternatives` replaces with a copy.
class KernelPlace {
public:
  explicit KernelPlace(KernelOp kernel)
      : block(kernel->getBlock()), before(kernel->getPrevNode()),
        after(kernel->getNextNode()) {}

  /// Null unless the place holds one kernel and nothing else.
  KernelOp getKernel() const {
    if (block->empty())
      return nullptr;
    Operation *op = before ? before->getNextNode() : &block->front();
    return op && op->getNextNode() == after ? dyn_cast<KernelOp>(op) : nullptr;
  }

private:
  Block *block;
  Operation *before, *after;
};
} // namespace

/// Runs `rule` on `kernel`, and restores the kernel if it refuses. Updates
/// `kernel` if the rule replaces it.
static DiagnosedSilenceableFailure tryRule(transform::NamedSequenceOp rule,
                                           KernelOp &kernel,
                                           TransformState &state) {
  if (rule.isExternal())
    return emitDefiniteFailure(rule, "this rule has no body");

  KernelPlace place(kernel);
  OwningOpRef<KernelOp> backup = kernel.clone();
  SmallVector<transform::MappedValue> root;
  if (Operation *op = kernel.getRoot())
    root.push_back(op);
  DiagnosedSilenceableFailure outcome =
      applyRegion(rule.getBody(), state, /*results=*/nullptr,
                  {{kernel.getOperation()}, root});
  if (outcome.isDefiniteFailure())
    return outcome;
  kernel = place.getKernel();
  if (!kernel) {
    (void)outcome.silence();
    return emitDefiniteFailure(
        rule, "this rule erased its kernel, or changed the ops around it");
  }
  if (outcome.isSilenceableFailure()) {
    kernel.getBodyRegion().takeBody(backup->getBodyRegion());
    kernel->setAttrs(backup.get()->getAttrDictionary());
  }
  return outcome;
}

/// Adds an error to `refusals` if no rule takes `kernel`.
static LogicalResult dispatch(DispatchOp op,
                              ArrayRef<transform::NamedSequenceOp> rules,
                              KernelOp &kernel, TransformState &state,
                              SmallVectorImpl<Diagnostic> &refusals) {
  Diagnostic refusal(op.getLoc(), DiagnosticSeverity::Error);
  refusal << "no rule takes a kernel";
  refusal.attachNote(kernel.getLoc()) << "the kernel";
  for (transform::NamedSequenceOp rule : rules) {
    DiagnosedSilenceableFailure outcome = tryRule(rule, kernel, state);
    if (!outcome.isSilenceableFailure())
      return success(outcome.succeeded());
    SmallVector<Diagnostic> reasons;
    outcome.takeDiagnostics(reasons);
    for (Diagnostic &reason : reasons)
      refusal.attachNote(reason.getLocation())
          << "@" << rule.getSymName() << " passed it over: " << reason.str();
  }
  refusals.push_back(std::move(refusal));
  return success();
}

DiagnosedSilenceableFailure DispatchOp::apply(TransformRewriter &rewriter,
                                              TransformResults &results,
                                              TransformState &state) {
  Operands operands(state);
  auto kernels = operands.getAll<KernelOp>(
      getKernels(), "kernels, as transform.rota.cut_kernels makes them");
  if (llvm::Error refusal = operands.takeRefusal())
    return reportRefusal(*this, results, "dispatch", std::move(refusal));

  Rules rules = getPreferredRules(state);
  llvm::append_range(rules, lookUpRules(*this, getRules()));
  llvm::SaveAndRestore insideRules(getPreferredRules(state), Rules());

  SmallVector<Diagnostic> refusals;
  for (KernelOp &kernel : kernels)
    if (failed(dispatch(*this, rules, kernel, state, refusals)))
      return DiagnosedSilenceableFailure::definiteFailure();

  results.set(cast<OpResult>(getScheduled()), kernels);
  if (refusals.empty())
    return DiagnosedSilenceableFailure::success();
  return DiagnosedSilenceableFailure::silenceableFailure(std::move(refusals));
}

void DispatchOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

LogicalResult DispatchOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyRules(*this, getRules().getValue(), RuleKind::KernelAndRoot,
                     symbols);
}

//===----------------------------------------------------------------------===//
// InlineKernelsOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure InlineKernelsOp::apply(TransformRewriter &rewriter,
                                                   TransformResults &results,
                                                   TransformState &state) {
  SetVector<KernelOp> kernels;
  for (Operation *scope : state.getPayloadOps(getScope())) {
    if (isa<KernelOp>(scope))
      return reportRefusal(*this, results, "inline kernels",
                           refuse(scope->getLoc(),
                                  "the handle holds a kernel itself",
                                  "give the function or the module around it"));
    scope->walk([&](KernelOp kernel) { kernels.insert(kernel); });
  }
  for (KernelOp kernel : kernels)
    inlineKernel(rewriter, kernel);
  return DiagnosedSilenceableFailure::success();
}

void InlineKernelsOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

//===----------------------------------------------------------------------===//
// BindKnobsOp
//===----------------------------------------------------------------------===//

/// The interpreter's step hook sees this op run, and keeps the values.
DiagnosedSilenceableFailure BindKnobsOp::apply(TransformRewriter &rewriter,
                                               TransformResults &results,
                                               TransformState &state) {
  return applyRegion(getBodyRegion(), state, &results);
}

void BindKnobsOp::getEffects(Effects &effects) { runsRegions(*this, effects); }

LogicalResult BindKnobsOp::verify() {
  return success(succeeded(verifyNamedParams(*this)) &&
                 succeeded(verifyYieldedTypes(*this)));
}

namespace {
struct KernelExtension : transform::TransformDialectExtension<KernelExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(KernelExtension)

  void init() {
    declareGeneratedDialect<RotaDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "rota/TransformOps/KernelOps.cpp.inc"
        >();
  }
};
} // namespace

void rota::registerKernelOps(DialectRegistry &registry) {
  registry.addExtensions<KernelExtension>();
}
