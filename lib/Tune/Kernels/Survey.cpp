//===- Survey.cpp - Where a schedule's knobs take effect ------------------===//

#include "Survey.h"

#include "rota/Interpreter/RuleWatcher.h"
#include "rota/Support/IsolatedTask.h"
#include "rota/Transforms/Kernel/FunctionModule.h"
#include "rota/Transforms/Kernel/Outline.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <unistd.h>

using namespace rota;
using namespace rota::tuning;

/// The kernel as a function. Null if its sizes come from the code around it, as
/// a dynamic type or an integer input suggests.
static OwningOpRef<ModuleOp> extract(KernelOp kernel, ModuleOp payload) {
  auto isSelfContained = [](Type type) {
    auto shaped = dyn_cast<ShapedType>(type);
    return shaped ? shaped.hasStaticShape() : isa<FloatType>(type);
  };
  auto symbols = SymbolTable::getSymbolUses(&kernel.getBodyRegion());
  if (!llvm::all_of(kernel.getInputs().getTypes(), isSelfContained) ||
      !symbols || !symbols->empty())
    return nullptr;

  OwningOpRef<ModuleOp> module = ModuleOp::create(kernel.getLoc());
  module.get()->setDiscardableAttrs(payload->getDiscardableAttrDictionary());
  IRRewriter rewriter(OpBuilder::atBlockEnd(module->getBody()));
  auto function = func::FuncOp::create(
      rewriter, kernel.getLoc(), "kernel",
      rewriter.getFunctionType(kernel.getInputs().getTypes(),
                               kernel.getResultTypes()));
  rewriter.cloneRegionBefore(kernel.getBodyRegion(), function.getBody(),
                             function.end());
  function.walk([](Operation *op) {
    op->removeDiscardableAttr(RotaDialect::kRootAttrName);
  });
  Operation *yield = function.front().getTerminator();
  rewriter.setInsertionPoint(yield);
  rewriter.replaceOpWithNewOp<func::ReturnOp>(yield, yield->getOperands());
  return module;
}

namespace {
class Surveyor : public RuleWatcher {
public:
  explicit Surveyor(ModuleOp payload) : payload(payload) {}

  Attribute supply(const Knob &) override { return nullptr; }
  void observe(const Knob &knob, Attribute value) override {
    recordKnob(allKnobs, knob, value, /*isChosen=*/false);
    if (current)
      recordKnob(current->knobs, knob, value, /*isChosen=*/false);
    hasKnobOutsideRules |= !current;
    if (witness)
      (*witness << '.').flush();
  }

  std::vector<Subject> kernels;
  std::vector<KnobSetting> allKnobs;
  bool hasKnobOutsideRules = false;
  /// Hears of each knob, even if the run then dies.
  raw_ostream *witness = nullptr;

private:
  void beginRule(KernelOp kernel, StringRef rule) override {
    current = Subject{describeKernel(kernel),
                      getOutline(kernel),
                      rule.str(),
                      {},
                      {describePlace(kernel.getLoc())},
                      extract(kernel, payload)};
  }
  DiagnosedSilenceableFailure
  endRule(DiagnosedSilenceableFailure outcome) override;

  ModuleOp payload;
  std::optional<Subject> current;
};
} // namespace

/// A rule that refuses its defaults may take other values, so it counts unless
/// a later rule with knobs takes the kernel.
DiagnosedSilenceableFailure
Surveyor::endRule(DiagnosedSilenceableFailure outcome) {
  std::optional<Subject> kernel = std::exchange(current, std::nullopt);
  if (!kernel || kernel->knobs.empty())
    return outcome;
  auto same = llvm::find_if(kernels, [&](const Subject &other) {
    return other.outline == kernel->outline;
  });
  if (same == kernels.end()) {
    kernels.push_back(std::move(*kernel));
    return outcome;
  }
  if (!llvm::is_contained(same->places, kernel->places.front()))
    same->places.push_back(kernel->places.front());
  if (outcome.succeeded()) {
    same->rule = kernel->rule;
    same->knobs = kernel->knobs;
  }
  return outcome;
}

static LogicalResult runSilently(Surveyor &surveyor, Schedule &schedule,
                                 ModuleOp payload) {
  ScopedDiagnosticHandler silence(payload.getContext(), [](Diagnostic &) {});
  OwningOpRef<ModuleOp> copy = payload.clone();
  return surveyor.watch(schedule, *copy);
}

/// Whether `schedule` treats the kernel alone as it does in its function.
static bool canStandAlone(const Subject &kernel, Schedule &schedule) {
  if (!kernel.payload)
    return false;
  ModuleOp payload = *kernel.payload;
  Surveyor surveyor(payload);
  ScopedDiagnosticHandler silence(payload.getContext(), [](Diagnostic &) {});
  std::ignore = runSilently(surveyor, schedule, payload);
  return succeeded(describeOneFunction(payload, std::nullopt)) &&
         !surveyor.hasKnobOutsideRules && surveyor.kernels.size() == 1 &&
         surveyor.kernels[0].outline == kernel.outline &&
         surveyor.kernels[0].rule == kernel.rule;
}

FailureOr<std::vector<Subject>> rota::tuning::survey(Schedule &schedule,
                                                     ModuleOp payload) {
  // The defaults are a candidate like any other, which may crash or hang.
  Surveyor surveyor(payload);
  llvm::Expected<IsolatedTask> rehearsal = IsolatedTask::start(
      [&](raw_ostream &answer) {
        dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
        surveyor.witness = &answer;
        return surveyor.watch(schedule, payload);
      },
      {.capturesDiagnostics = true});
  if (!rehearsal)
    return emitError(payload.getLoc(), toString(rehearsal.takeError()));
  IsolatedTask::Outcome outcome = rehearsal->wait();
  bool hasSucceeded = outcome.ending == IsolatedTask::Ending::Succeeded;
  std::vector<Subject> subjects;
  if (outcome.answer.empty()) {
    llvm::errs() << outcome.diagnostics << outcome.obituary;
    if (!hasSucceeded)
      return failure();
    return subjects;
  }

  if (hasSucceeded || outcome.ending == IsolatedTask::Ending::Failed)
    std::ignore = runSilently(surveyor, schedule, payload);
  if (!surveyor.kernels.empty() && !surveyor.hasKnobOutsideRules) {
    for (Subject &kernel : surveyor.kernels)
      if (!canStandAlone(kernel, schedule))
        kernel.payload = nullptr;
    return std::move(surveyor.kernels);
  }

  func::FuncOp function = getPublicFunctions(payload).front();
  subjects.push_back({"@" + function.getName().str(),
                      getOutline(function),
                      "",
                      surveyor.allKnobs,
                      {describePlace(function.getLoc())}});
  return subjects;
}

void tuning::recordKnob(std::vector<KnobSetting> &knobs, const Knob &knob,
                        Attribute value, bool isChosen) {
  auto earlier = llvm::find_if(knobs, [&](const KnobSetting &other) {
    return other.name == knob.getName();
  });
  if (earlier == knobs.end())
    knobs.push_back({knob.getName().str(), Knob::spell(value), isChosen});
  else if (earlier->value != Knob::spell(value))
    earlier->value.clear();
}
