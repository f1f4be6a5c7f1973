//===- Options.h - What the command line says -------------------*- C++ -*-===//

#ifndef ROTA_TOOLS_ROTA_OPTIONS_H
#define ROTA_TOOLS_ROTA_OPTIONS_H

#include "rota/Check/Check.h"
#include "rota/Runtime/DeviceChoice.h"
#include "rota/Support/Limits.h"
#include "rota/Trace/Breakpoints.h"
#include "rota/Tune/Sweep.h"

namespace rota {

/// Options that belong together. A command takes some of these groups.
enum OptionGroup : uint16_t {
  /// Every command takes these.
  CommonOptions = 0,
  LibraryOptions = 1 << 0,
  ScheduleOptions = 1 << 1,
  OutputOptions = 1 << 2,
  EmitOptions = 1 << 3,
  InputOptions = 1 << 4,
  CheckOptions = 1 << 5,
  BenchOptions = 1 << 6,
  SimOptions = 1 << 7,
  /// How any schedule is applied, and where its kernels run.
  MachineOptions = 1 << 8,
  TuneOptions = 1 << 9,
  ApplyOptions = 1 << 10,
  JsonOptions = 1 << 11,
};

struct OptionSpec;

struct Options {
  /// Each option as it was given, with its value.
  std::vector<std::pair<const OptionSpec *, std::string>> given;

  /// For `sim`, the launch file; for `tune`, the sweep file.
  std::string payload;
  std::optional<std::string> schedule, target, function, cudaHome;
  std::string entryPoint = Schedule::kMain.str();
  std::vector<std::pair<std::string, std::string>> knobs;
  std::vector<std::string> includeDirs, plugins;
  bool isUnchecked = false;
  bool explains = false;
  Breakpoints::Request breakpoints;
  std::optional<int64_t> threads;
  DeviceChoice device = DeviceChoice::Auto;
  ChosenLimits limits;

  std::vector<std::string> outputs;
  std::string emit = "so";
  std::optional<std::string> depfile;

  InputRequest inputs;
  Sampling sampling = Sampling::WhenSlow;
  double minSeconds = 0.5;
  bool printsJson = false;

  bool isStrict = false, printsCounters = false;

  std::vector<std::string> sweptPayloads;
  std::optional<std::string> outputDir, results;
  tuning::ClusterOptions cluster;
};

struct OptionSpec {
  /// As they are typed: `-s` and `--schedule`. The first may be empty.
  StringRef shortName, longName;
  /// What the help calls the value; empty for a flag. Choices are joined by
  /// `|`.
  StringRef value;
  StringRef help;
  OptionGroup group;
  /// Stores a value. If it is not valid, returns what was expected instead.
  std::optional<StringRef> (*store)(Options &, StringRef);
};

ArrayRef<OptionSpec> getOptionSpecs();

} // namespace rota

#endif // ROTA_TOOLS_ROTA_OPTIONS_H
