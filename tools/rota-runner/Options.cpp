//===- Options.cpp - What the runner's command line says ------------------===//

#include "Options.h"

#include "rota/Runtime/Text.h"

#include <algorithm>
#include <cmath>
#include <getopt.h>

using namespace rota;
using namespace rota::runner;

std::string_view runner::getHelp() {
  return R"(Usage: rota-runner COMMAND KERNEL.so [OPTION]...
       rota-runner launch LAUNCH.json [--device auto|cuda|sim]
       rota-runner measure SWEEP.bundle -o RESULTS.json

Runs a library that 'rota compile' wrote, on a machine that needs no compiler.

Commands:
  run                     Run the kernel on .npy files or random inputs
  check                   Compare its outputs with .npy files
  bench                   Check it, if there are such files, then time it
  launch                  Run any PTX kernel, and compare its outputs
  measure                 Check and time the candidates that 'rota tune' exported

Options, with their defaults:
      --function NAME     Which of several functions
      --device auto|cuda|sim
                          What runs a GPU target's code (auto)
      --threads N         CPU threads (OMP_NUM_THREADS, else all cores)
  -i, --input FILE.npy    The next argument (random values)
      --shape [NAME=]SHAPE
                          Dynamic sizes, as 700x500
      --seed N            The seed of random values (0)
  -o, --output FILE.npy   run: where to write the next output
  -e, --expect FILE.npy   check, bench: what the next output must be
      --tolerance X       check, bench: the relative tolerance (by type)
      --sample auto|always|never
                          check, bench: when to simulate only some blocks (auto)
      --min-time SECONDS  bench: measure for at least this long (0.5)
      --json              bench: print one JSON object
  -h, --help              Print this help
      --version           Print the version
)";
}

template <auto Member>
static bool append(Options &options, std::string_view text) {
  (options.*Member).emplace_back(text);
  return true;
}

template <auto Member, auto Parse>
static bool assign(Options &options, std::string_view text) {
  auto parsed = Parse(text);
  if (!parsed)
    return false;
  auto value = *parsed;
  options.*Member = value;
  return true;
}

static std::optional<double> parseAmount(std::string_view text) {
  std::optional<double> number = parseNumber<double>(text);
  return number >= 0 && std::isfinite(*number) ? number : std::nullopt;
}

static bool storeFunction(Options &options, std::string_view text) {
  options.function = text.substr(text.starts_with('@') ? 1 : 0);
  return true;
}

static bool storeInput(Options &options, std::string_view text) {
  options.inputs.files.emplace_back(text);
  return true;
}

static bool storeShapes(Options &options, std::string_view text) {
  std::optional<std::vector<ShapeRequest>> requests = parseShapeRequests(text);
  if (requests)
    std::ranges::move(*requests, std::back_inserter(options.inputs.shapes));
  return requests.has_value();
}

static bool storeSeed(Options &options, std::string_view text) {
  std::optional<uint64_t> seed = parseNumber<uint64_t>(text);
  options.inputs.seed = seed.value_or(0);
  return seed.has_value();
}

static bool storeJson(Options &options, std::string_view) {
  options.printsJson = true;
  return true;
}

namespace {
struct OptionSpec {
  const char *name;
  /// Zero if it has no short form.
  char letter;
  unsigned commands;
  /// What its value must be; empty for a flag.
  std::string_view expected;
  bool (*store)(Options &, std::string_view);
};
} // namespace

static constexpr unsigned kChecking = Check | Bench, kCalling = Run | kChecking;

static constexpr OptionSpec kSpecs[] = {
    {"function", 0, kCalling, "a name", storeFunction},
    {"device", 0, kCalling | Launch | Measure, "one of auto, cuda, sim",
     assign<&Options::device, parseDeviceChoice>},
    {"threads", 0, kCalling, "a number from 1 to 4096",
     assign<&Options::threads, parseThreadCount>},
    {"input", 'i', kCalling, "a file", storeInput},
    {"shape", 0, kCalling, "shapes such as 700x500 or NAME=700x500",
     storeShapes},
    {"seed", 0, kCalling, "a number from 0 to 2^64 - 1", storeSeed},
    {"output", 'o', Run | Measure, "a file", append<&Options::outputs>},
    {"expect", 'e', kChecking, "a file", append<&Options::expected>},
    {"tolerance", 0, kChecking, "a number that is not negative",
     assign<&Options::tolerance, parseAmount>},
    {"sample", 0, kChecking, "one of auto, always, never",
     assign<&Options::sampling, parseSampling>},
    {"min-time", 0, Bench, "a number of seconds",
     assign<&Options::minSeconds, parseAmount>},
    {"json", 0, Bench, "", storeJson},
};

/// What `getopt_long` returns for `spec`.
static int getCode(const OptionSpec &spec) {
  constexpr int kPastCharacters = 256;
  return spec.letter ? spec.letter
                     : kPastCharacters + static_cast<int>(&spec - kSpecs);
}

/// Stores the options among `words`, and returns the other words.
static Result<std::vector<std::string>> storeOptions(std::span<char *> words,
                                                     Options &options) {
  // Other words come back in order, as the code 1, and nothing is printed.
  std::string letters = "-:";
  std::vector<option> longOptions;
  for (const OptionSpec &spec : kSpecs) {
    if (spec.letter)
      letters += {spec.letter, ':'};
    longOptions.push_back(
        {spec.name, spec.expected.empty() ? no_argument : required_argument,
         nullptr, getCode(spec)});
  }
  longOptions.push_back({});

  std::vector<std::string> others;
  while (true) {
    int position = optind;
    int code = getopt_long(words.size(), words.data(), letters.c_str(),
                           longOptions.data(), nullptr);
    if (code == -1)
      break;
    if (code == 1) {
      others.emplace_back(optarg);
      continue;
    }
    if (code == ':')
      return makeProblem("'", words[position], "' needs a value");
    const OptionSpec *spec = std::ranges::find(kSpecs, code, getCode);
    if (spec == std::end(kSpecs) || !(spec->commands & options.command))
      return makeProblem("'rota-runner ", words.front(), "' has no option '",
                         words[position], "'");
    if (!spec->store(options, optarg ? optarg : ""))
      return makeProblem("invalid value '", optarg, "' for '--", spec->name,
                         "': expected ", spec->expected);
  }
  others.insert(others.end(), words.begin() + optind, words.end());
  return others;
}

static Result<Command> parseCommand(std::string_view name) {
  if (name == "run")
    return Run;
  if (name == "check")
    return Check;
  if (name == "bench")
    return Bench;
  if (name == "launch")
    return Launch;
  if (name == "measure")
    return Measure;
  return makeProblem("unknown command '", name,
                     "': expected run, check, bench, launch or measure");
}

Result<Options> runner::parseOptions(std::span<char *> words) {
  Options options;
  Result<Command> command = parseCommand(words.front());
  ROTA_TRY(command);
  options.command = *command;
  Result<std::vector<std::string>> files = storeOptions(words, options);
  ROTA_TRY(files);
  if (files->size() != 1)
    return makeProblem("'rota-runner ", words.front(), "' takes one file, and ",
                       files->size(), " are given");
  if (options.command == Check && options.expected.empty())
    return makeProblem("'rota-runner check' needs the expected outputs: -e "
                       "FILE.npy");
  if (options.command == Measure && options.outputs.size() != 1)
    return makeProblem(
        "'rota-runner measure' needs one output: -o RESULTS.json");
  options.file = files->front();
  return options;
}
