//===- Plan.cpp - A sweep whose inputs are all in order -------------------===//

#include "Plan.h"

#include "Cluster/Messages.h"
#include "Search/SweptKnobs.h"
#include "rota/Check/Program.h"
#include "rota/Dialect/TargetAttr.h"
#include "rota/Interpreter/Plugins.h"
#include "rota/Support/Version.h"
#include "rota/Tune/Measure.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace rota;
using namespace rota::tuning;

/// While this exists, an error that has no place is reported at `place`.
static ScopedDiagnosticHandler
locateErrors(Engine &engine, const SweepFile &sweep, SMLoc place) {
  return {engine.getContext(), [&sweep, place](Diagnostic &error) {
            return success(isa<UnknownLoc>(error.getLocation()) &&
                           failed(sweep.source->emitError(place, error.str())));
          }};
}

static std::string toHex(uint64_t digest) {
  return llvm::utohexstr(digest, /*LowerCase=*/true, 16);
}

static std::string getKernelDigest(const Subject &subject) {
  std::string text = toHex(getDigest(*subject.payload)) + subject.rule +
                     llvm::join(subject.outline, "\n");
  for (const ShapeSet &shapes : subject.shapes) {
    text += ';';
    for (const ShapeRequest &request : shapes)
      text += request.argument + '=' + formatExtents(request.shape) + ',';
  }
  return toHex(llvm::xxh3_64bits(text));
}

static FailureOr<std::string> identifyThisMachine(const SweepFile &sweep,
                                                  const Plan &plan) {
  const Subject &subject = plan.items.front().subject;
  if (failed(checkRunsHere(*subject.payload, subject.interface)))
    return sweep.source->emitError(
        sweep.target.place, "this machine cannot time the target's code");
  llvm::Expected<std::string> machine =
      identifyMachine(plan.device, subject.interface.signature);
  if (!machine)
    return sweep.source->emitError(sweep.target.place,
                                   toString(machine.takeError()));
  return *machine;
}

/// All of a key that its subjects share.
static FailureOr<StudyKey> getCommonKey(Engine &engine, const SweepFile &sweep,
                                        const SweepOptions &options,
                                        const Plan &plan, const Target &target,
                                        const Machine *remote) {
  FailureOr<Schedule> finish = engine.loadSchedule("finish");
  if (failed(finish))
    return failure();
  FailureOr<std::string> machine =
      remote ? remote->name : identifyThisMachine(sweep, plan);
  if (failed(machine))
    return failure();

  std::string scripts = toHex(getDigest(plan.schedule.getModule())) +
                        toHex(getDigest(finish->getModule()));
  if (options.isUnchecked)
    scripts += "unchecked";
  for (const Plugin &plugin : getPlugins())
    scripts += plugin.contents;
  return StudyKey{"",
                  toHex(llvm::xxh3_64bits(scripts)),
                  target.isGpu() ? llvm::join(target.chips, ",") : target.cpu,
                  target.isGpu() ? 0 : target.cores,
                  *machine,
                  getVersion()};
}

static FailureOr<Target> getSweptTarget(Engine &engine, const SweepFile &sweep,
                                        int64_t threads) {
  auto located = locateErrors(engine, sweep, sweep.target.place);
  OwningOpRef<ModuleOp> empty =
      ModuleOp::create(UnknownLoc::get(engine.getContext()));
  if (failed(selectTarget(*empty, sweep.target.value, threads)))
    return failure();
  return getTarget(*empty);
}

static FailureOr<Schedule> loadSchedule(Engine &engine,
                                        const SweepFile &sweep) {
  auto located = locateErrors(engine, sweep, sweep.schedule.place);
  return engine.loadSchedule(sweep.schedule.value);
}

FailureOr<Plan> Plan::make(Engine &engine, const SweepFile &sweep,
                           const SweepOptions &options, const Machine *remote) {
  std::optional<int64_t> requested =
      options.threads ? options.threads : sweep.threads;
  // This process computes the values that a simulated sweep's bundle expects.
  if (remote && remote->name != kSimulator)
    Target::assumeHost(remote->host);
  int64_t threads =
      remote ? requested.value_or(std::max<int64_t>(remote->host.cores, 1))
             : useThreads(requested);
  FailureOr<Target> target = getSweptTarget(engine, sweep, threads);
  if (failed(target))
    return failure();
  FailureOr<Schedule> schedule = loadSchedule(engine, sweep);
  if (failed(schedule))
    return failure();
  if (options.isUnchecked)
    schedule->disableGuards();
  FailureOr<Space> space = defineSpace(sweep, *schedule, *target);
  if (failed(space))
    return failure();

  // Results belong to the simulated sweep that made their bundle.
  Plan plan{std::move(*schedule), options.results && target->isGpu()
                                      ? DeviceChoice::Simulator
                                      : options.device};
  plan.threads = threads;
  FailureOr<std::vector<Subject>> subjects =
      findSubjects(engine, plan.schedule, sweep, threads);
  if (failed(subjects))
    return failure();
  for (Subject &subject : *subjects) {
    Space own = *space;
    own.noteReached(subject.knobs);
    // A subject's knobs are not known if the defaults crash.
    if (own.getReached().empty() && !subject.knobs.empty())
      continue;
    if (failed(own.checkNotEmpty(*sweep.source)))
      return failure();
    plan.items.push_back({std::move(subject), std::move(own), {}});
  }
  if (plan.items.empty())
    return sweep.source->emitError(
        sweep.knobs && !subjects->empty() ? sweep.knobs->place
                                          : sweep.payloads.front().path.place,
        "there is nothing to tune: no kernel of the payloads reaches " +
            Twine(sweep.knobs ? "any of the swept knobs" : "a knob") +
            " in the schedule '" + sweep.schedule.value + "'");

  FailureOr<StudyKey> key =
      getCommonKey(engine, sweep, options, plan, *target, remote);
  if (failed(key))
    return failure();
  for (Item &item : plan.items) {
    item.key = *key;
    item.key.kernel = getKernelDigest(item.subject);
  }
  return plan;
}
