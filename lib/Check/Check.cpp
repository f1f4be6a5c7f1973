//===- Check.cpp - Does a schedule keep the payload's values? -------------===//
//
// A payload need not accept inputs that the user never asked for: it may read
// the first element of an array that a variation leaves empty. So a variation
// on which the payload itself fails is left out, and a new fork goes on with
// the rest.
//
//===----------------------------------------------------------------------===//

#include "rota/Check/Check.h"

#include "Blame/Inquiry.h"
#include "Examiner.h"
#include "rota/Support/SharedValue.h"

using namespace rota;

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
  case Variation::Kind::Requested:
  case Variation::Kind::Sizes:
    return true;
  case Variation::Kind::FullRange:
    return report.getCost() <= kBudget;
  case Variation::Kind::Signs:
  case Variation::Kind::Bits:
    return report.profile.hasSelectingReduction &&
           report.getCost() <= kBudget / 8;
  case Variation::Kind::Seed:
    return report.getCost() <= kSeedBudget;
  }
  llvm_unreachable("unknown kind of variation");
}

namespace {
struct Progress {
  /// The variation that is being tried.
  size_t current = 0;
  CheckReport report;
};
} // namespace

static LogicalResult examineRest(Examiner &examiner,
                                 ArrayRef<Variation> variations,
                                 Progress &progress) {
  for (; progress.current < variations.size(); ++progress.current) {
    const Variation &variation = variations[progress.current];
    if (!isWorthTrying(variation, progress.report))
      continue;
    // A warning about inputs that the user never asked for would only confuse.
    if (!variation.isRequested())
      IsolatedTask::captureDiagnostics();
    CheckReport report;
    if (failed(examiner.examine(variation, report)))
      return failure();
    if (variation.isRequested())
      progress.report = report;
    ++progress.report.variationCounts[static_cast<size_t>(variation.kind)];
  }
  return success();
}

FailureOr<CheckReport> rota::check(Engine &engine, Program &program,
                                   const Inputs &inputs, Sampling sampling) {
  std::vector<Variation> variations = getVariations(inputs);
  SharedValue<Progress> progress;
  for (; progress->current < variations.size(); ++progress->current) {
    Attempt attempt = Attempt::make(
        engine.getContext(), [&](Suspect &suspect, raw_ostream &) {
          if (failed(program.openDevice()))
            return failure();
          Examiner examiner(engine, program, sampling, suspect);
          return examineRest(examiner, variations, *progress);
        });
    if (attempt.hasSucceeded())
      break;

    const Variation &variation = variations[progress->current];
    bool isOptional = !variation.isRequested();
    if (isOptional && attempt.suspect != Suspect::Schedule)
      continue;
    Inquiry inquiry = Inquiry::intoKernel(
        engine, program, std::move(attempt), [&](ModuleOp, Suspect &suspect) {
          CheckReport report;
          return Examiner(engine, program, sampling, suspect)
              .examine(variation, report);
        });
    if (isOptional && inquiry.blamesPayload())
      continue;

    std::ignore = inquiry.report("the kernel is wrong");
    if (std::string options = variation.getOptions(); !options.empty())
      llvm::errs() << "rota: note: this happens with " << options << '\n';
    return failure();
  }
  return progress->report;
}
