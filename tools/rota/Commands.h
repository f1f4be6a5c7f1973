//===- Commands.h - The commands of the rota tool ---------------*- C++ -*-===//

#ifndef ROTA_TOOLS_ROTA_COMMANDS_H
#define ROTA_TOOLS_ROTA_COMMANDS_H

#include "Options.h"

namespace rota {

/// A failure of any of these has been diagnosed.
LogicalResult runApply(const Options &options);
LogicalResult runCompile(const Options &options);
LogicalResult runRun(const Options &options);
LogicalResult runCheck(const Options &options);
LogicalResult runBench(const Options &options);
LogicalResult runTrace(const Options &options);
LogicalResult runTune(const Options &options);
LogicalResult runWork(const Options &options);
LogicalResult runSim(const Options &options);
LogicalResult runList(const Options &options);

struct Command {
  StringRef name;
  /// What follows the name in the help's usage line.
  StringRef synopsis;
  StringRef summary;
  /// A command that takes `ScheduleOptions` also takes a payload, one that
  /// takes `SimOptions` a launch file, and one that takes `TuneOptions` a sweep
  /// file.
  unsigned optionGroups;
  size_t minOutputs, maxOutputs;
  LogicalResult (*run)(const Options &);

  bool takes(OptionGroup group) const {
    return (optionGroups & group) == group;
  }
};

/// Parses what follows the command's name. An error is one of usage.
llvm::Expected<Options> parseOptions(const Command &command,
                                     ArrayRef<StringRef> words);

void printHelp(raw_ostream &os, ArrayRef<Command> commands);
void printHelp(raw_ostream &os, const Command &command);

/// Prints an error that has no place in a file.
LogicalResult reportError(const Twine &message);
/// Prints `error`, unless it is a success.
LogicalResult reportError(llvm::Error error);

} // namespace rota

#endif // ROTA_TOOLS_ROTA_COMMANDS_H
