//===- ListCommand.cpp - rota list ----------------------------------------===//

#include "Commands.h"

#include "rota/Target/Target.h"

#include "llvm/Support/Format.h"

using namespace rota;

static constexpr unsigned kLineWidth = 80;

static void printKnobs(raw_ostream &os, ArrayRef<Knob> knobs) {
  size_t width = 0;
  for (const Knob &knob : knobs)
    width = std::max(width, knob.getName().size());
  for (const Knob &knob : knobs)
    os << "    -D " << llvm::left_justify(knob.getName(), width) << "  "
       << knob.describeOptions() << "; default " << knob.describeDefault()
       << '\n';
}

/// A script that does not load is diagnosed, and the others are still listed.
static LogicalResult printSchedules(raw_ostream &os, Engine &engine) {
  LogicalResult result = success();
  for (const ScriptFile &script : engine.getLibrary().getScripts()) {
    if (!script.mayDefine(Schedule::kMain))
      continue;
    FailureOr<Schedule> schedule = engine.loadSchedule(script.name);
    if (failed(schedule)) {
      result = failure();
      continue;
    }
    os << "  " << script.name;
    if (std::string summary = script.getSummary(); !summary.empty())
      os << ": " << summary;
    os << '\n';
    printKnobs(os, schedule->getKnobs());
  }
  return result;
}

static void printWrapped(raw_ostream &os, ArrayRef<std::string> words) {
  std::string line = " ";
  for (const std::string &word : words) {
    if (line.size() + 1 + word.size() > kLineWidth) {
      os << line << '\n';
      line = " ";
    }
    line += " " + word;
  }
  os << line << '\n';
}

LogicalResult rota::runList(const Options &options) {
  Engine engine(options.includeDirs);
  if (StringRef error = engine.getLibrary().getError(); !error.empty())
    return reportError(error);

  raw_ostream &os = llvm::outs();
  os << "Schedules (-s) and their knobs:\n";
  LogicalResult result = printSchedules(os, engine);
  os << "\nTargets (-t):\n";
  printWrapped(os, Target::getNames());
  return result;
}
