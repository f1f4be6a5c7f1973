//===- rota.cpp - The rota tool -------------------------------------------===//

#include "Commands.h"
#include "Reproducer.h"

#include "rota/Interpreter/Plugins.h"
#include "rota/Support/ChildProcess.h"
#include "rota/Support/Suggest.h"
#include "rota/Support/Version.h"

#include "llvm/Support/Process.h"

using namespace rota;

static constexpr int kExitUsage = 2;

static constexpr unsigned kScheduling =
    LibraryOptions | ScheduleOptions | MachineOptions;
static constexpr unsigned kChecking =
    kScheduling | InputOptions | CheckOptions | JsonOptions;

static constexpr Command kCommands[] = {
    {"apply", "PAYLOAD [-o FILE] [OPTION]...", "Print the scheduled IR",
     kScheduling | OutputOptions | ApplyOptions, 0, 1, runApply},
    {"compile", "PAYLOAD -o FILE [OPTION]...",
     "Write a shared library or an object, and its C header",
     kScheduling | OutputOptions | EmitOptions | JsonOptions, 1, 1, runCompile},
    {"run", "PAYLOAD [-i IN.npy]... [-o OUT.npy]... [OPTION]...",
     "Run the kernel on .npy files or random inputs",
     kScheduling | InputOptions | OutputOptions, 0, SIZE_MAX, runRun},
    {"check", "PAYLOAD [--json] [OPTION]...",
     "Compare the kernel with the unscheduled payload", kChecking, 0, 0,
     runCheck},
    {"bench", "PAYLOAD [--json] [OPTION]...", "Check the kernel, then time it",
     kChecking | BenchOptions, 0, 0, runBench},
    {"trace", "PAYLOAD -o REPORT.html [OPTION]...",
     "Write a page that shows what each step did", kScheduling | OutputOptions,
     1, 1, runTrace},
    {"tune", "SWEEP.yaml [OPTION]...",
     "Search a schedule's knobs, and write the winners",
     LibraryOptions | MachineOptions | TuneOptions | JsonOptions, 0, 0,
     runTune},
    {"work", "< TASK", "Do one task of a sweep; a cluster's workers run this",
     CommonOptions, 0, 0, runWork},
    {"sim", "LAUNCH.json [OPTION]...", "Run any PTX kernel in the simulator",
     SimOptions, 0, 0, runSim},
    {"list", "[-I DIR]...", "List the schedules, their knobs, and the targets",
     LibraryOptions, 0, 0, runList},
};

LogicalResult rota::reportError(const Twine &message) {
  llvm::errs() << "rota: error: " << message << '\n';
  return failure();
}

LogicalResult rota::reportError(llvm::Error error) {
  return error ? reportError(llvm::toString(std::move(error))) : success();
}

static int reportWrongUsage(const Twine &message, const Twine &helpCommand) {
  std::ignore = reportError(message);
  llvm::errs() << "Try '" << helpCommand << " --help'.\n";
  return kExitUsage;
}

static int rejectCommand(StringRef name) {
  if (name.starts_with("-"))
    return reportWrongUsage("expected a command before '" + name + "'" +
                                suggestNearest(name, {"--help", "--version"}),
                            "rota");
  std::vector<std::string> names;
  for (const Command &command : kCommands)
    names.push_back(command.name.str());
  return reportWrongUsage(
      "unknown command '" + name + "'" + suggestNearest(name, names), "rota");
}

static const Command *findCommand(StringRef name) {
  const Command *command = llvm::find_if(
      kCommands, [&](const Command &command) { return command.name == name; });
  return command == std::end(kCommands) ? nullptr : command;
}

static bool isHelp(StringRef word) {
  return word == "-h" || word == "--help" || word == "-help";
}

static int dispatch(ArrayRef<StringRef> words) {
  if (words.empty()) {
    printHelp(llvm::errs(), kCommands);
    return kExitUsage;
  }
  StringRef name = words.consume_front();
  if (name == "--version") {
    llvm::outs() << "rota " << getVersion() << '\n';
    return EXIT_SUCCESS;
  }
  bool wantsHelp = name == "help" || isHelp(name);
  if (wantsHelp && words.empty()) {
    printHelp(llvm::outs(), kCommands);
    return EXIT_SUCCESS;
  }
  if (wantsHelp)
    name = words.front();

  const Command *command = findCommand(name);
  if (!command)
    return rejectCommand(name);
  if (wantsHelp || llvm::any_of(words, isHelp)) {
    printHelp(llvm::outs(), *command);
    return EXIT_SUCCESS;
  }

  llvm::Expected<Options> options = parseOptions(*command, words);
  if (!options)
    return reportWrongUsage(llvm::toString(options.takeError()),
                            "rota " + name);
  setLimits(options->limits);
  for (const std::string &plugin : options->plugins)
    if (failed(reportError(loadPlugin(plugin))))
      return EXIT_FAILURE;
  return succeeded(command->run(*options)) ? EXIT_SUCCESS : EXIT_FAILURE;
}

/// Reads the command line anew, as the process that ran it is gone.
static void reproduce(ArrayRef<StringRef> words, const InputFiles &inputs) {
  const Command *command = words.empty() ? nullptr : findCommand(words.front());
  if (!command || !command->takes(ScheduleOptions))
    return;
  if (std::optional<Options> options =
          llvm::expectedToOptional(parseOptions(*command, words.drop_front())))
    writeReproducer(*command, *options, inputs);
}

int main(int argc, char **argv) {
  // Otherwise a file could take the place of a closed stream, and be printed
  // to.
  if (llvm::sys::Process::FixupStandardFileDescriptors())
    return EXIT_FAILURE;
  SmallVector<StringRef> words(argv + 1, argv + argc);
  return runInChildProcess(
      [&] { return dispatch(words); },
      [&](const InputFiles &inputs) { reproduce(words, inputs); });
}
