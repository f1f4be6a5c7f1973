//===- TuningOps.cpp - Ops of tuned schedules -----------------------------===//

#include "rota/TransformOps/TuningOps.h"

#include "Rewriting.h"
#include "Rules.h"
#include "rota/TransformOps/Regions.h"
#include "rota/Transforms/Kernel/FunctionModule.h"
#include "rota/Transforms/Kernel/Outline.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Transform/IR/Utils.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/TransformOps/TuningOps.cpp.inc"

//===----------------------------------------------------------------------===//
// MatchOutlineOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure MatchOutlineOp::apply(TransformRewriter &rewriter,
                                                  TransformResults &results,
                                                  TransformState &state) {
  Operands operands(state);
  Operation *kernel = operands.getOne(getKernel(), "one kernel");
  if (!kernel)
    return reportRefusal(*this, results, "match", operands.takeRefusal());
  if (auto module = dyn_cast<ModuleOp>(kernel))
    if (auto functions = getPublicFunctions(module); functions.size() == 1)
      kernel = functions.front();

  std::vector<std::string> found = rota::getOutline(kernel);
  if (llvm::equal(found, getOutline().getAsValueRange<StringAttr>()))
    return DiagnosedSilenceableFailure::success();
  return emitSilenceableError()
         << "the outline is [\"" << llvm::join(found, "\", \"") << "\"]";
}

void MatchOutlineOp::getEffects(Effects &effects) { onlyReads(*this, effects); }

//===----------------------------------------------------------------------===//
// PreferRulesOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure PreferRulesOp::apply(TransformRewriter &rewriter,
                                                 TransformResults &results,
                                                 TransformState &state) {
  Rules rules = lookUpRules(*this, getRules());
  llvm::append_range(rules, getPreferredRules(state));
  llvm::SaveAndRestore preferred(getPreferredRules(state), rules);
  return applyRegion(getBodyRegion(), state, &results);
}

void PreferRulesOp::getEffects(Effects &effects) {
  runsRegions(*this, effects);
}

LogicalResult PreferRulesOp::verify() { return verifyYieldedTypes(*this); }

LogicalResult PreferRulesOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyRules(*this, getRules().getValue(), RuleKind::KernelAndRoot,
                     symbols);
}

//===----------------------------------------------------------------------===//
// DispatchFunctionsOp
//===----------------------------------------------------------------------===//

static DiagnosedSilenceableFailure
applyToModule(transform::NamedSequenceOp rule, ModuleOp module,
              TransformState &state) {
  if (rule.isExternal())
    return emitDefiniteFailure(rule, "this rule has no body");
  return applyRegion(rule.getBody(), state, /*results=*/nullptr,
                     {{module.getOperation()}});
}

/// Whether one of `rules` has taken `module`. If none has, it is unchanged.
static FailureOr<bool> tryRules(const Rules &rules, ModuleOp module,
                                TransformState &state) {
  for (transform::NamedSequenceOp rule : rules) {
    OwningOpRef<ModuleOp> backup = module.clone();
    DiagnosedSilenceableFailure outcome = applyToModule(rule, module, state);
    if (outcome.succeeded())
      return true;
    if (failed(outcome.silence()))
      return failure();
    module.getBodyRegion().takeBody(backup->getBodyRegion());
    module->setAttrs(backup.get()->getAttrDictionary());
  }
  return false;
}

/// Takes out of `payload` each function that a rule takes, and returns those.
static FailureOr<SmallVector<OwningOpRef<ModuleOp>>>
scheduleApart(const Rules &rules, ModuleOp payload, TransformState &state) {
  SymbolTableCollection tables;
  SymbolUserMap users(tables, payload);
  SmallVector<OwningOpRef<ModuleOp>> scheduled;
  for (func::FuncOp function : getPublicFunctions(payload)) {
    OwningOpRef<ModuleOp> own =
        copyIntoOwnModule(function, tables.getSymbolTable(payload));
    bool sharesState = llvm::any_of(
        own->getOps<memref::GlobalOp>(), [](memref::GlobalOp global) {
          return !global.getConstant() || global.isPublic();
        });
    if (sharesState || !users.useEmpty(function))
      continue;
    FailureOr<bool> isTaken = tryRules(rules, *own, state);
    if (failed(isTaken))
      return failure();
    if (*isTaken) {
      tables.getSymbolTable(payload).erase(function);
      scheduled.push_back(std::move(own));
    }
  }
  return scheduled;
}

DiagnosedSilenceableFailure
DispatchFunctionsOp::apply(TransformRewriter &rewriter,
                           TransformResults &results, TransformState &state) {
  Operands operands(state);
  auto payload = operands.getOne<ModuleOp>(getPayload(), "one module");
  if (!payload)
    return reportRefusal(*this, results, "dispatch", operands.takeRefusal());
  Rules rules = lookUpRules(*this, getRules());
  auto fallback =
      SymbolTable::lookupNearestSymbolFrom<transform::NamedSequenceOp>(
          *this, getFallbackAttr());

  if (getPublicFunctions(payload).size() == 1) {
    FailureOr<bool> isTaken = tryRules(rules, payload, state);
    if (failed(isTaken))
      return DiagnosedSilenceableFailure::definiteFailure();
    return *isTaken ? DiagnosedSilenceableFailure::success()
                    : applyToModule(fallback, payload, state);
  }

  auto scheduled = scheduleApart(rules, payload, state);
  if (failed(scheduled))
    return DiagnosedSilenceableFailure::definiteFailure();
  DiagnosedSilenceableFailure outcome = applyToModule(fallback, payload, state);
  for (OwningOpRef<ModuleOp> &own : *scheduled) {
    for (NamedAttribute attribute : own.get()->getDiscardableAttrs())
      payload->setDiscardableAttr(attribute.getName(), attribute.getValue());
    if (failed(transform::detail::mergeSymbolsInto(payload, std::move(own)))) {
      std::ignore = outcome.silence();
      return DiagnosedSilenceableFailure::definiteFailure();
    }
  }
  return outcome;
}

void DispatchFunctionsOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

LogicalResult
DispatchFunctionsOp::verifySymbolUses(SymbolTableCollection &symbols) {
  SmallVector<Attribute> names(getRules().getValue());
  names.push_back(getFallbackAttr());
  return verifyRules(*this, names, RuleKind::Module, symbols);
}

namespace {
struct TuningExtension : transform::TransformDialectExtension<TuningExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TuningExtension)

  void init() {
    registerTransformOps<
#define GET_OP_LIST
#include "rota/TransformOps/TuningOps.cpp.inc"
        >();
  }
};
} // namespace

void rota::registerTuningOps(DialectRegistry &registry) {
  registry.addExtensions<TuningExtension>();
}
