//===- SweepPaths.cpp - Finds the files that a sweep names ----------------===//

#include "SweepPaths.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <glob.h>

using namespace rota;
using namespace rota::tuning;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static std::string placeIn(StringRef folder, StringRef name) {
  SmallString<128> joined(path::is_absolute(name) ? "" : folder);
  path::append(joined, name);
  // Otherwise it would stand for a standard stream.
  return joined == "-" ? "./-" : std::string(joined);
}

static bool isSameFile(StringRef first, StringRef second) {
  auto normalize = [](StringRef name) {
    SmallString<128> absolute = name;
    std::ignore = fs::make_absolute(absolute);
    path::remove_dots(absolute, /*remove_dot_dot=*/true);
    return absolute;
  };
  return fs::equivalent(first, second) || normalize(first) == normalize(second);
}

static std::vector<std::string> expandGlob(StringRef folder,
                                           StringRef pattern) {
  std::string literalFolder;
  for (char character : folder) {
    if (StringRef("*?[{\\").contains(character))
      literalFolder += '\\';
    literalFolder += character;
  }
  glob_t found = {};
  llvm::scope_exit release([&] { globfree(&found); });
  glob(placeIn(literalFolder, pattern).c_str(), GLOB_BRACE, nullptr, &found);
  return {found.gl_pathv, found.gl_pathv + found.gl_pathc};
}

static auto getOutputPaths(SweepFile &sweep) {
  using Named = std::pair<StringRef, Located<std::string> *>;
  return std::array<Named, 6>{{{"database", &sweep.database},
                               {"output", &sweep.output},
                               {"report", &sweep.report},
                               {"csv", &sweep.csv},
                               {"json", &sweep.json},
                               {"bundle", &sweep.bundle}}};
}

static LogicalResult expandPayloads(SweepFile &sweep, StringRef folder) {
  std::vector<PayloadEntry> expanded;
  for (PayloadEntry entry : sweep.payloads) {
    std::string pattern = entry.path.value, literal = placeIn(folder, pattern);
    std::vector<std::string> files = {literal};
    if (!fs::exists(literal)) {
      files = expandGlob(folder, pattern);
      // `*.mlir` would otherwise take in the result of the last run.
      llvm::erase_if(files, [&](const std::string &file) {
        return fs::is_directory(file) || isSameFile(file, sweep.output.value);
      });
    }
    if (files.empty())
      return sweep.source->emitError(entry.path.place,
                                     "no payload matches '" + literal + "'");
    for (std::string &file : files) {
      entry.path.value = std::move(file);
      expanded.push_back(entry);
    }
  }
  sweep.payloads = std::move(expanded);
  return success();
}

static LogicalResult checkOutputs(SweepFile &sweep) {
  std::vector<std::pair<std::string, std::string>> taken = {
      {sweep.source->getPath().str(), "this file"}};
  if (fs::exists(sweep.schedule.value))
    taken.emplace_back(sweep.schedule.value, "the schedule");
  for (const PayloadEntry &payload : sweep.payloads)
    taken.emplace_back(payload.path.value, "a payload");

  for (auto [key, output] : getOutputPaths(sweep)) {
    auto refuse = [&](const Twine &reason) {
      return sweep.source->emitError(output->place,
                                     "cannot write '" + key + "' to '" +
                                         output->value + "': " + reason);
    };
    for (const auto &[file, role] : taken)
      if (isSameFile(file, output->value))
        return refuse("it is " + role);
    if (fs::is_directory(output->value))
      return refuse("it is a folder");
    taken.emplace_back(output->value, ("the sweep's '" + key + "' too").str());
  }
  return success();
}

LogicalResult
rota::tuning::resolvePaths(SweepFile &sweep,
                           const SweepFile::Overrides &overrides) {
  StringRef folder = path::parent_path(sweep.source->getPath());
  for (auto [output, extension] :
       {std::pair(&sweep.csv, "csv"), std::pair(&sweep.json, "json")}) {
    SmallString<128> besideReport(sweep.report.value);
    path::replace_extension(besideReport, extension);
    if (output->value.empty())
      *output = {std::string(besideReport), sweep.report.place};
  }
  for (auto [key, output] : getOutputPaths(sweep))
    output->value =
        placeIn(overrides.outputDir.value_or(folder.str()), output->value);
  for (std::string &dir : sweep.includeDirs)
    dir = placeIn(folder, dir);

  std::string &schedule = sweep.schedule.value;
  if (std::string file = placeIn(folder, schedule);
      StringRef(file).ends_with(".mlir") && fs::exists(file))
    schedule = file;

  if (!overrides.payloads.empty()) {
    sweep.payloads.clear();
    for (const std::string &payload : overrides.payloads)
      sweep.payloads.push_back({{payload}});
    folder = "";
  }
  return success(succeeded(expandPayloads(sweep, folder)) &&
                 succeeded(checkOutputs(sweep)));
}
