//===- Commands.cpp - The commands of rota-runner -------------------------===//

#include "Commands.h"

#include "Arguments.h"
#include "Files.h"
#include "Library.h"
#include "Measure.h"
#include "rota/Runtime/Comparison.h"
#include "rota/Runtime/Measurement.h"
#include "rota/Runtime/Npy.h"
#include "rota/Runtime/Text.h"
#include "rota/Simulator/LaunchFile.h"

#include <iostream>

using namespace rota;
using namespace rota::runner;

namespace {
/// A kernel that is ready to run.
struct Job {
  const Options &options;
  CompiledKernel kernel;
  std::vector<Tensor> arguments;
  std::vector<Parameter> outputs;
  int64_t threads;
  Simulation simulation = {};
};
} // namespace

static void printNote(const ChosenGpu &chosen) {
  if (!chosen.note.empty())
    std::cerr << "rota-runner: note: " << chosen.note << '\n';
}

/// `simulator` may be null.
static void printReports(const SimulatorControls *simulator) {
  if (simulator)
    for (const RotaSimReport &report : simulator->getReports())
      std::cerr << report.text;
}

/// Runs the kernel, and prints what the simulator has to say of it.
static Result<std::vector<Output>> execute(Job &job) {
  Execution execution{job.kernel, job.simulation};
  Result<std::vector<Output>> outputs =
      job.options.expected.empty() ? execution.run(job.arguments)
                                   : execution.runPoisoned(job.arguments);
  printReports(job.kernel.getSimulator());
  if (!outputs)
    return makeProblem("the kernel failed: ", outputs.getProblem().message);
  return outputs;
}

static Status run(Job &job) {
  Result<std::vector<Output>> outputs = execute(job);
  ROTA_TRY(outputs);
  if (!job.options.outputs.empty())
    return writeArrays(job.options.outputs, *outputs);
  for (size_t i = 0; i < outputs->size(); ++i)
    std::cout << job.outputs[i].name << ": "
              << (*outputs)[i].values.formatBriefly() << '\n';
  return {};
}

/// Room for an f32 sum of some thousand terms, rounded to the output's type.
static double getDefaultTolerance(ElementType type) {
  switch (type) {
  case ElementType::BF16:
    return 2e-2;
  case ElementType::F16:
    return 2e-3;
  case ElementType::F32:
    return 1e-4;
  case ElementType::F64:
    return 1e-12;
  default:
    return 0;
  }
}

/// Returns what a check that passed has covered.
static Result<std::string> check(Job &job) {
  Result<std::vector<Output>> outputs = execute(job);
  ROTA_TRY(outputs);
  const std::vector<std::string> &files = job.options.expected;
  std::span<const Output> actual(outputs->data(), files.size());
  std::vector<Output> expected;
  std::vector<Tolerance> tolerances;
  for (size_t i = 0; i < files.size(); ++i) {
    Parameter output = job.outputs[i];
    output.shape = actual[i].values.getShape();
    Result<Tensor> values = readNpyFile(files[i], output);
    ROTA_TRY(values);
    expected.push_back({std::move(*values)});
    tolerances.push_back({job.options.tolerance.value_or(
        getDefaultTolerance(output.elementType))});
  }

  std::vector<Slab> slabs = getWholeSlabs(files.size());
  Comparison comparison(actual, expected, slabs, tolerances);
  bool areAllGiven = job.options.inputs.files.size() == job.arguments.size();
  if (!comparison.isMatch())
    return makeProblem(join(
        comparison.report(job.outputs, "the expected values",
                          areAllGiven ? "the given inputs" : "random inputs"),
        "\n"));

  size_t elements = 0, compared = comparison.countCompared();
  for (const Output &output : *outputs)
    elements += output.values.size();
  std::ostringstream report;
  report << "ok: @" << job.kernel.getSignature().name
         << " matches the expected values in "
         << (compared < elements ? std::to_string(compared) + " of its "
                                 : "all ")
         << elements << " output elements\n";
  if (job.simulation.isSampled())
    report << "  " << job.simulation.describeSample() << '\n';
  return report.str();
}

static Status bench(Job &job) {
  bool checks = !job.options.expected.empty();
  Result<std::string> report;
  if (checks)
    ROTA_TRY(report = check(job));
  else
    ROTA_TRY(execute(job));

  Result<Measurement> measurement = Measurement::take(
      job.kernel, job.arguments, job.options.minSeconds, job.simulation);
  ROTA_TRY(measurement);
  measurement->threads = job.threads;
  measurement->wasChecked = checks;
  measurement->wasCheckSampled = checks && job.simulation.isSampled();
  if (std::string_view warning = measurement->getWarning(); !warning.empty())
    std::cerr << "rota-runner: warning: " << warning << '\n';
  std::cout << (job.options.printsJson ? measurement->formatJson()
                                       : *report + measurement->formatText());
  return {};
}

static Result<Job> prepare(const Options &options) {
  int64_t threads = useThreads(options.threads);
  Result<CompiledKernel> kernel = loadKernel(options.file, options.function);
  ROTA_TRY(kernel);
  const Signature &signature = kernel->getSignature();
  std::vector<Parameter> outputs = getOutputs(signature);
  if (size_t given = options.outputs.size() + options.expected.size();
      given > outputs.size())
    return makeProblem("too many outputs: ", given, " given, and @",
                       signature.name, " has ", outputs.size(),
                       ", counting its results and its memref arguments");
  Result<std::vector<Tensor>> arguments =
      makeArguments(signature, options.inputs);
  ROTA_TRY(arguments);

  Result<ChosenGpu> chosen = chooseGpu(options.device, signature);
  ROTA_TRY(chosen);
  printNote(*chosen);
  kernel->setGpu(chosen->gpu);
  return Job{options, std::move(*kernel), std::move(*arguments),
             std::move(outputs), threads};
}

static Status launch(const Options &options) {
  Result<LaunchFile> file = readLaunchFile(options.file);
  ROTA_TRY(file);
  Result<ChosenGpu> chosen = chooseGpu(options.device, {&file->chip, 1});
  ROTA_TRY(chosen);
  printNote(*chosen);
  // Other compilers omit fences that Rota's own kernels must have.
  SimulatorControls *simulator = chosen->gpu->getSimulator();
  if (simulator)
    ROTA_TRY(simulator->setStrict(false));

  Status status = runLaunch(*file, *chosen->gpu);
  printReports(simulator);
  ROTA_TRY(status);
  Result<size_t> compared = compareOutputs(*file);
  ROTA_TRY(compared);
  std::cout << "ok: " << file->entry
            << " ran; outputs that match their expected values: " << *compared
            << '\n';
  return {};
}

Status runner::runCommand(const Options &options) {
  if (options.command == Launch)
    return launch(options);
  if (options.command == Measure)
    return measureBundle(options);
  Result<Job> job = prepare(options);
  ROTA_TRY(job);
  if (options.command == Run)
    return run(*job);
  job->simulation.sampling = options.sampling;
  if (options.command == Bench)
    return bench(*job);
  Result<std::string> report = check(*job);
  ROTA_TRY(report);
  std::cout << *report;
  return {};
}
