//===- Options.h - What the runner's command line says ----------*- C++ -*-===//

#ifndef ROTA_TOOLS_ROTA_RUNNER_OPTIONS_H
#define ROTA_TOOLS_ROTA_RUNNER_OPTIONS_H

#include "rota/Runtime/DeviceChoice.h"
#include "rota/Runtime/Execution.h"
#include "rota/Runtime/Requests.h"

namespace rota::runner {

/// Each is a bit, so that an option can name those that take it.
enum Command : uint8_t {
  Run = 1 << 0,
  Check = 1 << 1,
  Bench = 1 << 2,
  Launch = 1 << 3,
  Measure = 1 << 4
};

struct Options {
  Command command = Run;
  std::string file;
  std::optional<std::string> function;
  DeviceChoice device = DeviceChoice::Auto;
  std::optional<int64_t> threads;

  InputRequest inputs;
  std::vector<std::string> outputs, expected;
  std::optional<double> tolerance;
  Sampling sampling = Sampling::WhenSlow;
  double minSeconds = 0.5;
  bool printsJson = false;
};

/// `words` starts with the command's name. A problem is one of usage.
Result<Options> parseOptions(std::span<char *> words);

std::string_view getHelp();

} // namespace rota::runner

#endif // ROTA_TOOLS_ROTA_RUNNER_OPTIONS_H
