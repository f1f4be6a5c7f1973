//===- Measure.cpp - Timing the candidates of a sweep ---------------------===//
//
// Each candidate runs in a process of its own, as one fault leaves a GPU's
// context unusable. The results are written anew after each, so a run that is
// cut off loses nothing.
//
//===----------------------------------------------------------------------===//

#include "Measure.h"

#include "Child.h"
#include "Files.h"
#include "rota/Runtime/Bundle.h"
#include "rota/Runtime/BundleResults.h"
#include "rota/Runtime/Measurement.h"
#include "rota/Runtime/Text.h"

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <iostream>

using namespace rota;
using namespace rota::runner;

/// Far longer than any kernel worth tuning takes, with its check.
static constexpr unsigned kMaxSeconds = 120;

namespace {
using Candidates = std::vector<const Bundle::Candidate *>;

/// Measures one kernel's candidates.
class Contest {
public:
  Contest(Bundle::Kernel &kernel, DeviceChoice device, BundleResults &results,
          std::string path)
      : kernel(kernel), device(device), results(results),
        own(results.kernels[kernel.id]), path(std::move(path)) {}

  Status hold();

private:
  Status measure(const Bundle::Candidate &candidate);
  Status holdFinal();
  /// Runs `work` in a child, and takes over the results that it leaves.
  Result<ChildOutcome> delegate(const std::function<Status()> &work,
                                unsigned maxSeconds);
  Result<std::vector<CompiledKernel>> load(const Candidates &candidates) const;
  /// Uses up the expectations.
  Calls takeCalls();
  /// Those that have a time, the fastest first.
  Candidates rank() const;

  Bundle::Kernel &kernel;
  DeviceChoice device;
  BundleResults &results;
  BundleResults::Kernel &own;
  std::string path;
};
} // namespace

Result<std::vector<CompiledKernel>>
Contest::load(const Candidates &candidates) const {
  Result<ChosenGpu> chosen = chooseGpu(device, kernel.signature);
  ROTA_TRY(chosen);
  std::vector<CompiledKernel> kernels;
  for (const Bundle::Candidate *candidate : candidates) {
    Result<CompiledKernel> loaded =
        CompiledKernel::load(candidate->library, kernel.signature.symbol);
    ROTA_TRY(loaded);
    loaded->setGpu(chosen->gpu);
    kernels.push_back(std::move(*loaded));
  }
  return kernels;
}

Calls Contest::takeCalls() {
  Calls calls;
  for (Expectation &call : kernel.calls)
    calls.push_back(std::move(call.arguments));
  return calls;
}

Candidates Contest::rank() const {
  auto getSeconds = [&](const Bundle::Candidate *candidate) {
    auto trial = own.trials.find(candidate->id);
    return trial == own.trials.end() ? 0 : trial->second.seconds;
  };
  Candidates timed;
  for (const Bundle::Candidate &candidate : kernel.candidates)
    if (getSeconds(&candidate) > 0)
      timed.push_back(&candidate);
  std::ranges::sort(timed, {}, getSeconds);
  return timed;
}

Result<ChildOutcome> Contest::delegate(const std::function<Status()> &work,
                                       unsigned maxSeconds) {
  Result<ChildOutcome> outcome = runInChild(
      [&]() -> Result<std::string> {
        ROTA_TRY(work());
        return results.formatJson();
      },
      maxSeconds);
  if (outcome && outcome->answer) {
    Result<BundleResults> updated = BundleResults::parse(*outcome->answer);
    ROTA_TRY(updated);
    own = updated->kernels[kernel.id];
  }
  return outcome;
}

Status Contest::measure(const Bundle::Candidate &candidate) {
  std::optional<double> best;
  if (Candidates ranked = rank(); !ranked.empty())
    best = own.trials[ranked.front()->id].seconds;

  auto work = [&]() -> Status {
    Result<std::vector<CompiledKernel>> loaded = load({&candidate});
    ROTA_TRY(loaded);
    for (const Expectation &call : kernel.calls)
      if (Status verdict = call.check(loaded->front()); !verdict) {
        own.trials[candidate.id] = {"wrong", verdict.getProblem().message};
        return {};
      }
    Calls calls = takeCalls();
    Result<Screening> time = screen(loaded->front(), calls, best);
    ROTA_TRY(time);
    own.trials[candidate.id] = {time->isSlow ? "slow" : "measured", "",
                                time->seconds, time->spread};
    return {};
  };
  Result<ChildOutcome> outcome = delegate(work, kMaxSeconds);
  ROTA_TRY(outcome);
  if (outcome->signal == SIGALRM)
    own.trials[candidate.id] = {
        "timeout", makeProblem("no end after ", kMaxSeconds, " s").message};
  else if (!outcome->answer)
    own.trials[candidate.id] = {"crashed",
                                outcome->answer.getProblem().message};
  own.finalists.clear();
  return writeFile(path, results.formatJson());
}

Status Contest::holdFinal() {
  Candidates finalists = rank();
  const Bundle::Candidate *first = kernel.candidates.data();
  bool hasDefault = kernel.firstIsDefault && std::erase(finalists, first) != 0;
  finalists.resize(std::min(finalists.size(), kMaxChallengers));
  if (hasDefault)
    finalists.insert(finalists.begin(), first);
  if (finalists.empty())
    return {};

  auto work = [&]() -> Status {
    Result<std::vector<CompiledKernel>> kernels = load(finalists);
    ROTA_TRY(kernels);
    Calls calls = takeCalls();
    Result<RaceResult> raced = race(*kernels, hasDefault, calls);
    ROTA_TRY(raced);
    own.race = *raced;
    for (const Bundle::Candidate *finalist : finalists)
      own.finalists.push_back(finalist->id);
    return {};
  };
  Result<ChildOutcome> outcome = delegate(work, kMaxSeconds * finalists.size());
  ROTA_TRY(outcome);
  if (!outcome->answer)
    return makeProblem("cannot time the finalists again: ",
                       outcome->answer.getProblem().message);
  return writeFile(path, results.formatJson());
}

Status Contest::hold() {
  std::cerr << "measuring " << kernel.name << '\n';
  size_t number = 0;
  for (const Bundle::Candidate &candidate : kernel.candidates) {
    ++number;
    if (own.trials.contains(candidate.id))
      continue;
    ROTA_TRY(measure(candidate));
    const BundleResults::Trial &trial = own.trials[candidate.id];
    std::cerr << "  " << number << '/' << kernel.candidates.size() << ' '
              << trial.status << ": "
              << (trial.seconds > 0 ? formatSeconds(trial.seconds)
                                    : split(trial.reason, '\n').front())
              << '\n';
  }
  return own.finalists.empty() ? holdFinal() : Status();
}

static Result<std::string> identifyGpu(DeviceChoice device,
                                       const Signature &signature) {
  Result<ChildOutcome> outcome = runInChild(
      [&]() -> Result<std::string> {
        Result<ChosenGpu> chosen = chooseGpu(device, signature);
        ROTA_TRY(chosen);
        if (!chosen->gpu || chosen->gpu->getSimulator())
          return makeProblem(
              "a bundle needs a GPU, as the simulator has no time to tell");
        return chosen->gpu->getDescription().name;
      },
      kMaxSeconds);
  ROTA_TRY(outcome);
  return outcome->answer;
}

template <typename T>
static Result<T> readAs(const std::string &path,
                        Result<T> (*parse)(std::string_view)) {
  Result<std::string> bytes = readFile(path);
  Result<T> parsed = bytes ? parse(*bytes) : bytes.getProblem();
  if (!parsed)
    return makeProblem(path, ": ", parsed.getProblem().message);
  return parsed;
}

Status runner::measureBundle(const Options &options) {
  Result<Bundle> bundle = readAs(options.file, Bundle::decode);
  ROTA_TRY(bundle);
  if (bundle->kernels.empty())
    return makeProblem(options.file, ": it holds no kernel");
  DeviceChoice device = options.device == DeviceChoice::Auto
                            ? DeviceChoice::Cuda
                            : options.device;
  Result<std::string> machine =
      identifyGpu(device, bundle->kernels.front().signature);
  ROTA_TRY(machine);

  const std::string &path = options.outputs.front();
  Result<BundleResults> results = BundleResults{*machine};
  if (std::error_code error; std::filesystem::is_regular_file(path, error))
    results = readAs(path, BundleResults::parse);
  ROTA_TRY(results);
  if (results->machine != *machine)
    return makeProblem(path, ": it holds times from ", results->machine,
                       ", and this is ", *machine, "; name another file");

  for (Bundle::Kernel &kernel : bundle->kernels)
    ROTA_TRY(Contest(kernel, device, *results, path).hold());
  std::cout << "wrote " << path << "; pass it to 'rota tune' with --import\n";
  return {};
}
