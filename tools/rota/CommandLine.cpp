//===- CommandLine.cpp - Parses a command's words, and explains them ------===//
//
// llvm::cl is not used: libLLVM registers hundreds of options with it, which it
// would accept and suggest, and it cannot tell wrong usage from other errors.
//
//===----------------------------------------------------------------------===//

#include "Commands.h"

#include "rota/Support/Suggest.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace rota;
using llvm::createStringError;

namespace {
struct Match {
  const OptionSpec *spec;
  /// The option as it was typed, and the value if the same word held it.
  StringRef name;
  std::optional<StringRef> value;
};
} // namespace

/// Matches `--name`, `--name=value`, `-n` and `-nvalue`. As in LLVM's tools, a
/// long name may have one dash.
static std::optional<Match> matchOption(StringRef word) {
  auto [name, value] = word.split('=');
  for (const OptionSpec &spec : getOptionSpecs())
    if (name == spec.longName || name == spec.longName.drop_front())
      return Match{&spec, name,
                   word == name ? std::nullopt : std::optional(value)};

  for (const OptionSpec &spec : getOptionSpecs()) {
    StringRef rest = word;
    if (spec.shortName.empty() || !rest.consume_front(spec.shortName))
      continue;
    if (rest.empty())
      return Match{&spec, spec.shortName, std::nullopt};
    rest.consume_front("=");
    return Match{&spec, spec.shortName, rest};
  }
  return std::nullopt;
}

static llvm::Error rejectUnknown(const Command &command, StringRef word) {
  std::vector<std::string> names;
  for (const OptionSpec &spec : getOptionSpecs())
    if (command.takes(spec.group))
      names.push_back(spec.longName.str());
  StringRef name = word.split('=').first;
  return createStringError("unknown option '" + name + "'" +
                           suggestNearest(name, names));
}

static llvm::Error store(const Match &match, Options &options) {
  const OptionSpec &spec = *match.spec;
  StringRef value = match.value.value_or("");
  if (spec.value.empty() && match.value)
    return createStringError("'" + match.name + "' takes no value");
  if (!spec.value.empty() && value.empty())
    return createStringError("'" + match.name +
                             "' needs a value: " + spec.value);

  auto reject = [&](const Twine &expected) {
    return createStringError("invalid value '" + value + "' for '" +
                             match.name + "': expected " + expected);
  };
  if (spec.value.contains('|')) {
    std::vector<std::string> choices;
    for (StringRef choice : llvm::split(spec.value, '|'))
      choices.push_back(choice.str());
    if (!llvm::is_contained(choices, value))
      return reject("one of " + llvm::join(choices, ", "));
  }
  if (std::optional<StringRef> expected = spec.store(options, value))
    return reject(*expected);
  options.given.emplace_back(&spec, value);
  return llvm::Error::success();
}

static llvm::Error checkCounts(const Command &command, const Options &options,
                               ArrayRef<StringRef> positionals) {
  StringRef otherFile = command.takes(SimOptions)    ? "launch file"
                        : command.takes(TuneOptions) ? "sweep file"
                                                     : "";
  size_t payloads =
      command.takes(ScheduleOptions) || !otherFile.empty() ? 1 : 0;
  std::string name = ("'rota " + command.name + "'").str();
  if (!otherFile.empty() && positionals.size() != 1)
    return createStringError(name + " takes one " + otherFile);
  if (positionals.size() < payloads)
    return createStringError(name + " needs a payload: an MLIR file, or - for "
                                    "standard input");
  if (positionals.size() > payloads)
    return createStringError(
        "unexpected argument '" + positionals[payloads] + "': " + name +
        (payloads ? " takes one payload" : " takes no payload"));
  if (options.outputs.size() < command.minOutputs)
    return createStringError(name + " needs an output: -o FILE");
  if (options.outputs.size() > command.maxOutputs)
    return createStringError(name + " takes only one -o");
  if (llvm::count(positionals, "-") + llvm::count(options.inputs.files, "-") +
          (options.schedule == "-") >
      1)
    return createStringError("only one file can be standard input");
  return llvm::Error::success();
}

llvm::Expected<Options> rota::parseOptions(const Command &command,
                                           ArrayRef<StringRef> words) {
  Options options;
  SmallVector<StringRef> positionals;
  while (!words.empty()) {
    StringRef word = words.consume_front();
    if (word == "--") {
      positionals.append(words.begin(), words.end());
      break;
    }
    if (word == "-" || !word.starts_with("-")) {
      positionals.push_back(word);
      continue;
    }

    std::optional<Match> match = matchOption(word);
    if (!match)
      return rejectUnknown(command, word);
    if (!command.takes(match->spec->group))
      return createStringError("'rota " + command.name + "' has no option '" +
                               match->name + "'");
    // `-o --json` lacks a value; it does not name a file.
    if (!match->value && !match->spec->value.empty() && !words.empty() &&
        !words.front().starts_with("--"))
      match->value = words.consume_front();
    if (llvm::Error error = store(*match, options))
      return error;
  }

  if (llvm::Error error = checkCounts(command, options, positionals))
    return error;
  if (!positionals.empty())
    options.payload = positionals.front();
  return options;
}

static void printEntry(raw_ostream &os, const Twine &term, StringRef help) {
  constexpr unsigned kWidth = 24;
  std::string text = term.str();
  os << "  " << llvm::left_justify(text, kWidth);
  if (text.size() >= kWidth)
    os << '\n' << llvm::indent(kWidth + 2);
  os << help << '\n';
}

static void printOptions(raw_ostream &os, unsigned groups) {
  os << "\nOptions, with their defaults:\n";
  for (const OptionSpec &spec : getOptionSpecs())
    if ((groups & spec.group) == spec.group)
      printEntry(os,
                 spec.shortName + (spec.shortName.empty() ? "    " : ", ") +
                     spec.longName + " " + spec.value,
                 spec.help);
  printEntry(os, "-h, --help", "Print this help");
}

void rota::printHelp(raw_ostream &os, ArrayRef<Command> commands) {
  os << "Usage: rota COMMAND [PAYLOAD] [OPTION]...\n\n"
        "Turns a payload (what to compute, in MLIR) and a schedule (how, as a\n"
        "Transform-dialect script) into a fast kernel.\n\nCommands:\n";
  for (const Command &command : commands)
    printEntry(os, command.name, command.summary);
  printOptions(os, ~0U);
  printEntry(os, "    --version", "Print the version");
  os << "\n'rota COMMAND --help' shows which options a command takes.\n";
}

void rota::printHelp(raw_ostream &os, const Command &command) {
  os << "Usage: rota " << command.name << ' ' << command.synopsis << "\n\n"
     << command.summary << ".\n";
  printOptions(os, command.optionGroups);
}
