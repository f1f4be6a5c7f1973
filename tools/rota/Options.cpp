//===- Options.cpp - What the command line says ---------------------------===//

#include "Options.h"

#include "llvm/ADT/StringExtras.h"

using namespace rota;

using Complaint = std::optional<StringRef>;

template <auto Member>
static Complaint assign(Options &options, StringRef text) {
  options.*Member = text.str();
  return std::nullopt;
}

template <auto Member>
static Complaint append(Options &options, StringRef text) {
  (options.*Member).push_back(text.str());
  return std::nullopt;
}

static Complaint storeFunction(Options &options, StringRef text) {
  text.consume_front("@");
  options.function = text.str();
  return std::nullopt;
}

static Complaint storeKnob(Options &options, StringRef text) {
  auto [name, value] = text.split('=');
  if (name.trim().empty() || value.trim().empty())
    return "NAME=VALUE";
  options.knobs.emplace_back(name.trim(), value.trim());
  return std::nullopt;
}

static constexpr llvm::StringLiteral kScheduleLine =
    "a line of the schedule, such as 12 or cpu/matmul:46";

static Complaint storePrintAfter(Options &options, StringRef text) {
  std::optional<ScheduleLine> line = ScheduleLine::parse(text);
  if (!line)
    return kScheduleLine;
  options.breakpoints.printAfter.push_back(*line);
  return std::nullopt;
}

static Complaint storeStopAfter(Options &options, StringRef text) {
  options.breakpoints.stopAfter = ScheduleLine::parse(text);
  return options.breakpoints.stopAfter ? Complaint() : kScheduleLine;
}

static Complaint storeThreads(Options &options, StringRef text) {
  options.threads = parseThreadCount(text);
  return options.threads ? Complaint() : "a number from 1 to 4096";
}

static Complaint storeDevice(Options &options, StringRef text) {
  options.device = *parseDeviceChoice(text);
  return std::nullopt;
}

static Complaint storeInput(Options &options, StringRef text) {
  options.inputs.files.push_back(text.str());
  return std::nullopt;
}

static Complaint storeShapes(Options &options, StringRef text) {
  std::optional<std::vector<ShapeRequest>> requests = parseShapeRequests(text);
  if (!requests)
    return "shapes such as 700x500 or NAME=700x500";
  llvm::append_range(options.inputs.shapes, *requests);
  return std::nullopt;
}

static Complaint storeSeed(Options &options, StringRef text) {
  if (text.getAsInteger(10, options.inputs.seed))
    return "a number from 0 to 2^64 - 1";
  return std::nullopt;
}

static Complaint storeSampling(Options &options, StringRef text) {
  options.sampling = *parseSampling(text);
  return std::nullopt;
}

static Complaint parseSeconds(StringRef text, double &seconds) {
  if (text.getAsDouble(seconds) || !std::isfinite(seconds) || seconds < 0)
    return "a number of seconds";
  return std::nullopt;
}

static Complaint storeMinTime(Options &options, StringRef text) {
  return parseSeconds(text, options.minSeconds);
}

static Complaint storeWait(Options &options, StringRef text) {
  return parseSeconds(text, options.cluster.waitSeconds);
}

template <auto Member>
static Complaint assignToCluster(Options &options, StringRef text) {
  options.cluster.*Member = text.str();
  return std::nullopt;
}

static Complaint storeSocket(Options &options, StringRef text) {
  if (text.getAsInteger(10, options.cluster.socket.emplace()))
    return "a file descriptor";
  return std::nullopt;
}

template <Limit Kind>
static Complaint storeLimit(Options &options, StringRef text) {
  std::optional<uint64_t> value = parseLimit(Kind, text);
  if (!value)
    return describeLimitSyntax(Kind);
  options.limits[Kind] = *value;
  return std::nullopt;
}

template <auto Member>
static Complaint enable(Options &options, StringRef) {
  options.*Member = true;
  return std::nullopt;
}

ArrayRef<OptionSpec> rota::getOptionSpecs() {
  static const OptionSpec specs[] = {
      {"-s", "--schedule", "SCHEDULE",
       "A file or a library name (the embedded one, else auto)",
       ScheduleOptions, assign<&Options::schedule>},
      {"-t", "--target", "TARGET",
       "A CPU name or level, or GPU chips as sm_80,sm_90a (host)",
       ScheduleOptions, assign<&Options::target>},
      {"-D", "--knob", "NAME=VALUE", "Select a knob's value", ScheduleOptions,
       storeKnob},
      {"-I", "--include", "DIR", "Look for scripts here first", LibraryOptions,
       append<&Options::includeDirs>},
      {"", "--plugin", "FILE", "Load ops and passes from a shared library",
       LibraryOptions, append<&Options::plugins>},
      {"", "--entry-point", "NAME",
       "The sequence to start from (__transform_main)", ScheduleOptions,
       assign<&Options::entryPoint>},
      {"", "--unchecked", "", "Run even the steps that guards would refuse",
       MachineOptions, enable<&Options::isUnchecked>},
      {"", "--print-after", "[FILE:]LINE",
       "Print the payload to standard error after this step", ScheduleOptions,
       storePrintAfter},
      {"", "--stop-after", "[FILE:]LINE", "End the schedule after this step",
       ScheduleOptions, storeStopAfter},
      {"", "--function", "NAME", "Which of several public functions",
       ScheduleOptions, storeFunction},
      {"", "--threads", "N", "CPU threads (OMP_NUM_THREADS, else all cores)",
       MachineOptions, storeThreads},
      {"", "--device", "auto|cuda|sim", "What runs a GPU target's code (auto)",
       MachineOptions, storeDevice},
      {"", "--cuda-home", "DIR",
       "The CUDA Toolkit (CUDA_HOME, else by PATH or pip)", MachineOptions,
       assign<&Options::cudaHome>},
      {"-o", "--output", "FILE", "Where to write; - is standard output",
       OutputOptions, append<&Options::outputs>},
      {"", "--explain", "", "Say on standard error which rule took each kernel",
       ApplyOptions, enable<&Options::explains>},
      {"", "--emit", "so|obj|llvm|asm|ptx|cubin", "What to write (so)",
       EmitOptions, assign<&Options::emit>},
      {"", "--depfile", "FILE", "List the files that were read, as for Make",
       EmitOptions, assign<&Options::depfile>},
      {"-i", "--input", "FILE.npy", "The next argument (random values)",
       InputOptions, storeInput},
      {"", "--shape", "[NAME=]SHAPE", "Dynamic sizes, as 700x500", InputOptions,
       storeShapes},
      {"", "--seed", "N", "The seed of random values (0)", InputOptions,
       storeSeed},
      {"", "--sample", "auto|always|never",
       "When to check only a sample of the results (auto)", CheckOptions,
       storeSampling},
      {"", "--min-time", "SECONDS", "Measure for at least this long (0.5)",
       BenchOptions, storeMinTime},
      {"", "--json", "", "Print one JSON object", JsonOptions,
       enable<&Options::printsJson>},
      {"", "--strict", "", "Make the simulator's warnings errors", SimOptions,
       enable<&Options::isStrict>},
      {"", "--counters", "", "Print what the simulator counted", SimOptions,
       enable<&Options::printsCounters>},
      {"", "--payload", "FILE",
       "Tune this in place of the sweep file's payloads", TuneOptions,
       append<&Options::sweptPayloads>},
      {"", "--output-dir", "DIR",
       "Where the sweep's files go (beside the sweep file)", TuneOptions,
       assign<&Options::outputDir>},
      {"", "--import", "RESULTS.json",
       "Add the times from 'rota-runner measure'", TuneOptions,
       assign<&Options::results>},
      {"", "--scheduler", "ADDRESS", "Build and measure on this Dask cluster",
       TuneOptions, assignToCluster<&tuning::ClusterOptions::scheduler>},
      {"", "--machine", "TEXT",
       "Measure on its machines with this in their name", TuneOptions,
       assignToCluster<&tuning::ClusterOptions::machine>},
      {"", "--wait", "SECONDS", "How long to do without a worker (30)",
       TuneOptions, storeWait},
      {"", "--relay-socket", "FD",
       "How the Python package lends its Dask client", TuneOptions,
       storeSocket},
      {"", "--max-time", "SECONDS", "The time for the whole command (3600)",
       CommonOptions, storeLimit<Limit::Time>},
      {"", "--max-memory", "SIZE",
       "The memory for the whole command (90% of the machine's)", CommonOptions,
       storeLimit<Limit::Memory>},
      {"", "--max-nesting", "N",
       "The depth of brackets, regions and includes (512)", LibraryOptions,
       storeLimit<Limit::Nesting>},
      {"", "--max-vector-size", "N", "The elements of a vector (1048576)",
       MachineOptions, storeLimit<Limit::VectorSize>},
      {"", "--max-steps", "N",
       "The steps of a schedule (250000; more for a large payload)",
       MachineOptions, storeLimit<Limit::Steps>},
      {"", "--max-handle-size", "N",
       "The entries of a handle (100000; likewise)", MachineOptions,
       storeLimit<Limit::HandleSize>},
      {"", "--max-ops", "N",
       "The ops that the payload may grow to (250000; likewise)",
       MachineOptions, storeLimit<Limit::Ops>},
      {"", "--max-schedule-time", "SECONDS",
       "The CPU time for steps outside the library (3; likewise)",
       MachineOptions, storeLimit<Limit::ScheduleTime>},
      {"", "--max-schedule-memory", "SIZE",
       "The memory that a schedule may add (768M; likewise)", MachineOptions,
       storeLimit<Limit::ScheduleMemory>},
  };
  return specs;
}
