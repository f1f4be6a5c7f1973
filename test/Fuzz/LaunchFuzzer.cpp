//===- LaunchFuzzer.cpp - Reads bytes as a launch file --------------------===//
//
// The arrays that an input names are looked for in the current folder.
//
//===----------------------------------------------------------------------===//

#include "Fuzzer.h"

#include "rota/Simulator/LaunchFile.h"

using namespace rota;

/// A path leaves the folder only through a slash, which JSON may escape.
static bool mayLeaveFolder(const std::string &text) {
  return text.find('/') != text.npos || text.find("\\u002") != text.npos;
}

int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  std::string text(data, size);
  if (mayLeaveFolder(text))
    return 0;
  std::istringstream stream(text);
  Result<LaunchFile> launch = readLaunch(stream, "./launch.json");
  if (!launch) {
    require(launch.getProblem().message.starts_with("./launch.json: "),
            "an error names the file");
    return 0;
  }
  for (const LaunchParameter &parameter : launch->parameters)
    require(parameter.buffer.has_value() == parameter.scalarBytes.empty(),
            "a parameter is a buffer or a scalar");
  std::ignore = compareOutputs(*launch);
  return 0;
}
