//===- Build.cpp - Compiles candidates ------------------------------------===//
//
// A build may die at any point. So it writes a line of JSON whenever it knows
// more, and the last whole line counts. An empty line and the library follow.
//
//===----------------------------------------------------------------------===//

#include "rota/Tune/Build.h"

#include "../Kernels/Survey.h"
#include "rota/Interpreter/Compile.h"
#include "rota/Interpreter/RuleWatcher.h"
#include "rota/TransformOps/ExpressionOps.h"
#include "rota/Transforms/Kernel/Outline.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Transform/SMTExtension/SMTExtensionOps.h"
#include "llvm/Support/xxhash.h"

using namespace rota;
using namespace rota::tuning;
using Status = Trial::Status;
namespace json = llvm::json;

namespace {
/// Gives a subject's knobs their values, and no other kernel's.
class Steering : public RuleWatcher {
public:
  Steering(const Subject &subject, const KnobChoice &choice, raw_ostream &log)
      : subject(subject), choice(choice), log(log),
        isInSubject(subject.isFunction()) {}

  LogicalResult run(Schedule &schedule, ModuleOp payload);

  /// Says what a failure from now on would be.
  void expect(Trial::Status status);

  Trial trial;

private:
  DiagnosedSilenceableFailure intercept(Step step, Proceed proceed) override;
  Attribute supply(const Knob &knob) override;
  void observe(const Knob &knob, Attribute value) override;
  void beginRule(KernelOp kernel, StringRef rule) override;
  DiagnosedSilenceableFailure
  endRule(DiagnosedSilenceableFailure outcome) override;

  const Subject &subject;
  const KnobChoice &choice;
  raw_ostream &log;
  bool isInSubject, hasEnteredRule = false;
  /// Whether the step that began last is a constraint.
  bool isAtConstraint = false;
};
} // namespace

void Steering::expect(Trial::Status status) {
  log << json::Value(json::Object{{"knobs", trial.knobs},
                                  {"status", getStatusName(status)},
                                  {"ir", trial.irDigest}})
      << '\n';
  log.flush();
}

DiagnosedSilenceableFailure Steering::intercept(Step step, Proceed proceed) {
  isAtConstraint = isa<RequireOp, transform::smt::ConstrainParamsOp>(step.op);
  return RuleWatcher::intercept(step, [&] {
    DiagnosedSilenceableFailure outcome = proceed();
    isAtConstraint &= outcome.isSilenceableFailure();
    return outcome;
  });
}

Attribute Steering::supply(const Knob &knob) {
  auto chosen = choice.find(knob.getName());
  if (!isInSubject || chosen == choice.end())
    return nullptr;
  return llvm::expectedToOptional(knob.parseOption(chosen->second))
      .value_or(nullptr);
}

void Steering::observe(const Knob &knob, Attribute value) {
  if (!isInSubject)
    return;
  recordKnob(trial.knobs, knob, value, choice.contains(knob.getName()));
  expect(Trial::Status::Refused);
}

void Steering::beginRule(KernelOp kernel, StringRef rule) {
  if (subject.isFunction())
    return;
  isInSubject = rule == subject.rule && getOutline(kernel) == subject.outline;
  hasEnteredRule |= isInSubject;
}

/// The next rule's kernel would be no candidate, but the default again.
DiagnosedSilenceableFailure
Steering::endRule(DiagnosedSilenceableFailure outcome) {
  if (subject.isFunction() || !std::exchange(isInSubject, false) ||
      !outcome.isSilenceableFailure())
    return outcome;
  std::ignore = outcome.checkAndReport();
  return DiagnosedSilenceableFailure::definiteFailure();
}

LogicalResult Steering::run(Schedule &schedule, ModuleOp payload) {
  if (failed(watch(schedule, payload))) {
    expect(isAtConstraint ? Trial::Status::Excluded : Trial::Status::Refused);
    return failure();
  }
  if (!subject.isFunction() && !hasEnteredRule)
    return payload.emitError()
           << "the kernel never reached the rule @" << subject.rule;
  return success();
}

LogicalResult rota::tuning::applyChoice(const Workshop &workshop,
                                        const Subject &subject,
                                        const KnobChoice &choice,
                                        ModuleOp payload) {
  return Steering(subject, choice, llvm::nulls())
      .run(workshop.schedule, payload);
}

/// A kernel that spills is seldom the fastest, and only a GPU could tell.
static LogicalResult checkNoSpills(ModuleOp compiled) {
  for (auto binary : compiled.getOps<gpu::BinaryOp>())
    for (auto object : binary.getObjects().getAsRange<gpu::ObjectAttr>())
      if (gpu::KernelTableAttr kernels = object.getKernels())
        for (gpu::KernelMetadataAttr kernel : kernels)
          if (auto bytes = kernel.getAttr<IntegerAttr>("spill_bytes");
              bytes && bytes.getInt() > 0)
            return emitError(UnknownLoc::get(compiled.getContext()))
                   << "ptxas spills " << bytes.getInt()
                   << " bytes of each thread's registers";
  return success();
}

static LogicalResult buildOne(const Workshop &workshop, const Subject &subject,
                              const KnobChoice &choice, BuildFilter filter,
                              raw_ostream &answer) {
  ModuleOp payload = *subject.payload;
  Steering steering(subject, choice, answer);
  if (failed(steering.run(workshop.schedule, payload)))
    return failure();
  steering.trial.irDigest = getDigest(payload);
  if (filter && !filter(steering.trial)) {
    steering.expect(Trial::Status::Excluded);
    return success();
  }

  steering.expect(Trial::Status::Failed);
  if (workshop.isSimulated && !choice.empty()) {
    // The rest of `finish` drops ptxas's figures.
    OwningOpRef<ModuleOp> cubins = payload.clone();
    if (failed(runFinish(workshop.engine, *cubins, "up_to_cubins")))
      return failure();
    steering.expect(Trial::Status::Pruned);
    if (failed(checkNoSpills(*cubins)))
      return failure();
    steering.expect(Trial::Status::Failed);
  }
  FailureOr<std::string> library = compile(
      workshop.engine, payload, subject.interface, EmitKind::SharedLibrary);
  if (failed(library))
    return failure();
  answer << '\n' << *library;
  return success();
}

static llvm::Expected<Candidate>
readAnswer(const IsolatedTask::Outcome &outcome,
           const CandidateLimits &limits) {
  auto [lines, library] = StringRef(outcome.answer).split("\n\n");
  Candidate candidate;
  Trial &trial = candidate.trial;
  for (StringRef line : llvm::split(lines, '\n')) {
    std::optional<json::Value> state =
        llvm::expectedToOptional(json::parse(line));
    if (!state)
      continue;
    json::Path::Root root;
    json::ObjectMapper fields(*state, root);
    std::string status;
    if (fields.map("knobs", trial.knobs) && fields.map("ir", trial.irDigest) &&
        fields.map("status", status))
      trial.status = parseStatusName(status).value_or(Trial::Status::Failed);
  }

  if (outcome.ending != IsolatedTask::Ending::Succeeded) {
    if (llvm::Error error = recordFailure(trial, outcome, trial.status, limits))
      return error;
  } else if (!library.empty()) {
    candidate.library = library;
    trial.codeDigest = llvm::xxh3_64bits(library);
  }
  return candidate;
}

llvm::Expected<std::vector<Candidate>>
rota::tuning::build(const Workshop &workshop, const Subject &subject,
                    ArrayRef<KnobChoice> choices, const CandidateLimits &limits,
                    BuildFilter filter) {
  std::vector<Candidate> candidates(choices.size());
  std::vector<IsolatedTask> tasks;
  std::vector<size_t> indices;
  for (size_t next = 0; next < choices.size() || !tasks.empty();) {
    if (next < choices.size() && tasks.size() < workshop.jobs) {
      llvm::Expected<IsolatedTask> task = startConfined(
          [&](raw_ostream &answer) {
            return buildOne(workshop, subject, choices[next], filter, answer);
          },
          limits);
      if (!task)
        return task.takeError();
      tasks.push_back(std::move(*task));
      indices.push_back(next++);
      continue;
    }

    size_t ended = IsolatedTask::waitForAny(tasks), index = indices[ended];
    llvm::Expected<Candidate> candidate =
        readAnswer(tasks[ended].wait(), limits);
    if (!candidate)
      return candidate.takeError();
    candidates[index] = std::move(*candidate);
    candidates[index].trial.isDefault = choices[index].empty();
    tasks.erase(tasks.begin() + static_cast<ptrdiff_t>(ended));
    llvm::erase(indices, index);
  }
  return candidates;
}
