//===- Check.cpp - Does a schedule keep the payload's values? -------------===//
//
// The values are compared on each variation of the inputs, and then the
// accesses are tracked on those that differ in their sizes.
//
// A payload need not accept inputs that the user never asked for: it may read
// the first element of an array that a variation leaves empty. So a variation
// on which the payload itself fails is left out, and a new fork goes on with
// the rest.
//
//===----------------------------------------------------------------------===//

#include "rota/Check/Check.h"

#include "Accesses.h"
#include "Blame/Inquiry.h"
#include "Examiner.h"
#include "rota/Support/SharedValue.h"

using namespace rota;
using Kind = Variation::Kind;

double CheckReport::getCost() const {
  // Simulating a warp's instruction takes as long as this many additions, and
  // so does making, copying and comparing an element.
  constexpr double kInstructionCost = 256, kElementCost = 64;
  return profile.cost + kElementCost * static_cast<double>(elements) +
         kInstructionCost *
             static_cast<double>(simulation.counters.warpInstructions);
}

/// `report` is that of the requested inputs.
static bool isWorthTrying(const Variation &variation,
                          const CheckReport &report) {
  // Other seeds seldom show more. The other kinds show faults of their own.
  constexpr double kSeedBudget = 0x1p28, kBudget = 0x1p34;
  switch (variation.kind) {
  case Kind::Requested:
  case Kind::Sizes:
    return true;
  case Kind::FullRange:
    return report.getCost() <= kBudget;
  case Kind::Signs:
  case Kind::Bits:
    return report.profile.hasSelectingReduction &&
           report.getCost() <= kBudget / 8;
  case Kind::Seed:
    return report.getCost() <= kSeedBudget;
  }
  llvm_unreachable("unknown kind of variation");
}

namespace {
class Checker {
public:
  Checker(Engine &engine, Program &program, const Inputs &inputs,
          Sampling sampling)
      : engine(engine), program(program), sampling(sampling),
        variations(getVariations(inputs)) {}

  LogicalResult checkValues();
  LogicalResult checkAccesses();

  const CheckReport &getReport() const { return progress->report; }

private:
  /// Compares the values on the variations that are left. Runs in a fork.
  LogicalResult compareRest(Suspect &suspect);

  /// Looks for any fault in one state of the payload. Runs in a fork.
  LogicalResult examineState(ModuleOp state, const Variation &variation,
                             Suspect &suspect);

  /// Succeeds only if the failure does not count. Otherwise it is diagnosed.
  LogicalResult lookInto(Attempt failure, const Variation &variation);

  struct Progress {
    /// The variation that is being tried.
    size_t current = 0;
    CheckReport report;
  };

  Engine &engine;
  Program &program;
  Sampling sampling;
  std::vector<Variation> variations;
  SharedValue<Progress> progress;
};
} // namespace

LogicalResult Checker::compareRest(Suspect &suspect) {
  if (failed(program.openDevice()))
    return failure();
  Examiner examiner(engine, program, sampling, suspect);
  for (; progress->current < variations.size(); ++progress->current) {
    const Variation &variation = variations[progress->current];
    if (!isWorthTrying(variation, progress->report))
      continue;
    // A warning about inputs that the user never asked for would only confuse.
    if (!variation.isRequested())
      IsolatedTask::captureDiagnostics();
    CheckReport report;
    if (failed(examiner.examine(variation, report)))
      return failure();
    if (variation.isRequested())
      progress->report = report;
    ++progress->report.variationCounts[static_cast<size_t>(variation.kind)];
  }
  return success();
}

LogicalResult Checker::examineState(ModuleOp state, const Variation &variation,
                                    Suspect &suspect) {
  size_t first = 0;
  Attempt tracking = trackAccesses(engine, program, state, variation, first);
  if (failed(program.openDevice()))
    return failure();
  CheckReport report;
  if (!tracking.accusesSchedule())
    return Examiner(engine, program, sampling, suspect)
        .examine(variation, report);

  suspect = Suspect::Schedule;
  llvm::errs() << tracking.errors;
  // The values are evidence too, but can no longer clear the schedule. The
  // simulator would only say the same again.
  Suspect ignored = Suspect::Nothing;
  if (!program.kernel.getSimulator())
    std::ignore =
        Examiner(engine, program, sampling, ignored).examine(variation, report);
  return failure();
}

LogicalResult Checker::lookInto(Attempt failure, const Variation &variation) {
  bool isOptional = !variation.isRequested();
  if (isOptional && failure.suspect != Suspect::Schedule)
    return success();
  // The reference's crash has no line, and the tracker's error has one.
  if (failure.suspect == Suspect::Payload && failure.hasCrashed()) {
    size_t first = 0;
    Attempt tracking = trackAccesses(engine, program, *program.origin.before,
                                     variation, first);
    if (tracking.accusesSchedule())
      failure.errors.insert(0, tracking.errors);
  }

  Inquiry inquiry =
      Inquiry::intoKernel(engine, program, std::move(failure),
                          [&](ModuleOp state, Suspect &suspect) {
                            return examineState(state, variation, suspect);
                          });
  if (isOptional && inquiry.blamesPayload())
    return success();
  LogicalResult result = inquiry.report("the kernel is wrong");
  if (std::string options = variation.getOptions(); !options.empty())
    llvm::errs() << "rota: note: this happens with " << options << '\n';
  return result;
}

LogicalResult Checker::checkValues() {
  while (true) {
    Attempt attempt = Attempt::make(
        engine.getContext(),
        [&](Suspect &suspect, raw_ostream &) { return compareRest(suspect); });
    if (attempt.hasSucceeded())
      return success();
    // With no variation left, what failed is the device.
    if (progress->current == variations.size())
      return attempt.report();
    auto culprit =
        variations.begin() + static_cast<ptrdiff_t>(progress->current);
    if (failed(lookInto(std::move(attempt), *culprit)))
      return failure();
    variations.erase(culprit);
  }
}

LogicalResult Checker::checkAccesses() {
  // The simulator has watched the other sizes for all but unwritten memory.
  bool isGpu = program.getSignature().gpu;
  std::erase_if(variations, [&](const Variation &variation) {
    return !variation.isRequested() && (isGpu || variation.kind != Kind::Sizes);
  });
  for (Variation &variation : variations)
    variation.style = getReport().style;

  for (size_t current = 0; current < variations.size(); ++current) {
    Attempt attempt = trackAccesses(engine, program, program.origin.after,
                                    variations, current);
    if (attempt.hasSucceeded())
      break;
    if (!attempt.accusesSchedule() && variations[current].isRequested()) {
      InFlightDiagnostic warning = emitWarning(
          program.getFunction().getLoc(),
          "cannot track the kernel's accesses, so a race may go unnoticed");
      warning.attachNote() << StringRef(attempt.errors).split('\n').first.str();
      return success();
    }
    if (failed(lookInto(std::move(attempt), variations[current])))
      return failure();
  }
  progress->report.hasCleanAccesses = true;
  return success();
}

FailureOr<CheckReport> rota::check(Engine &engine, Program &program,
                                   const Inputs &inputs, Sampling sampling) {
  Checker checker(engine, program, inputs, sampling);
  if (failed(checker.checkValues()) || failed(checker.checkAccesses()))
    return failure();
  return checker.getReport();
}
