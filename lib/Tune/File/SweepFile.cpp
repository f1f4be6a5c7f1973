//===- SweepFile.cpp - What a sweep's YAML file says ----------------------===//

#include "rota/Tune/SweepFile.h"

#include "Setting.h"
#include "SweepPaths.h"
#include "rota/Support/Limits.h"
#include "rota/Support/Suggest.h"
#include "rota/Support/TextFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace rota;
using namespace rota::tuning;

static constexpr std::array<StringRef, 3> kStrategyNames = {"grid", "random",
                                                            "model"};

StringRef rota::tuning::getStrategyName(Strategy strategy) {
  return kStrategyNames[static_cast<size_t>(strategy)];
}

template <typename Destination, typename Value>
static LogicalResult store(Destination &destination, FailureOr<Value> value) {
  if (failed(value))
    return failure();
  Value &read = *value;
  destination = std::move(read);
  return success();
}

/// A field that reads text into `destination`.
template <typename Destination>
static auto readText(Destination &destination, StringRef expected) {
  return [&destination, expected](const Setting &setting) {
    return store(destination, setting.getText(expected));
  };
}

template <typename Destination>
static auto readInteger(Destination &destination, int64_t least,
                        int64_t most = INT64_MAX) {
  return [&destination, least, most](const Setting &setting) {
    return store(destination, setting.getInteger(least, most));
  };
}

template <typename Item, typename Read>
static auto readList(std::vector<Item> &destination, Read readItem) {
  return [&destination, readItem](const Setting &setting) {
    for (const Setting &item : setting.getItems())
      if (failed(store(destination.emplace_back(), readItem(item))))
        return failure();
    return success();
  };
}

/// Reads `90`, `500ms`, `10m` or `1h 30m`.
static FailureOr<double> getSeconds(const Setting &setting) {
  constexpr llvm::StringLiteral kExpected = "a time such as 90s, 10m or 1h30m";
  FailureOr<Located<std::string>> text = setting.getText(kExpected);
  if (failed(text))
    return failure();
  double total = 0;
  for (StringRef rest = StringRef(text->value).trim(); !rest.empty();) {
    StringRef number =
        rest.take_while([](char c) { return llvm::isDigit(c) || c == '.'; });
    rest = rest.drop_front(number.size()).ltrim();
    StringRef unit = rest.take_while(llvm::isAlpha);
    rest = rest.drop_front(unit.size()).ltrim();
    double amount = 0, scale = llvm::StringSwitch<double>(unit)
                                   .Case("ms", 1e-3)
                                   .Cases({"", "s", "sec"}, 1)
                                   .Cases({"m", "min"}, 60)
                                   .Case("h", 3600)
                                   .Case("d", 86400)
                                   .Default(0);
    if (number.empty() || number.getAsDouble(amount) || scale == 0)
      return setting.reject(kExpected);
    total += amount * scale;
  }
  if (total <= 0 || total > 1e9)
    return setting.reject(kExpected);
  return total;
}

static FailureOr<uint64_t> getBytes(const Setting &setting) {
  StringRef expected = describeLimitSyntax(Limit::Memory);
  FailureOr<Located<std::string>> text = setting.getText(expected);
  if (failed(text))
    return failure();
  if (std::optional<uint64_t> bytes = parseLimit(Limit::Memory, text->value))
    return *bytes;
  return setting.reject(expected);
}

/// Reads what `--shape` takes, or a list or a map of its parts.
static FailureOr<Located<ShapeSet>> getShapeSet(const Setting &setting) {
  constexpr llvm::StringLiteral kExpected =
      "shapes such as 700x500 or NAME=700x500";
  FailureOr<std::vector<Setting>> parts =
      setting.isMap() ? setting.getEntries() : setting.getItems();
  if (failed(parts))
    return failure();
  Located<ShapeSet> shapes = {{}, setting.getPlace()};
  for (const Setting &part : *parts) {
    FailureOr<Located<std::string>> text = part.getText(kExpected);
    if (failed(text))
      return failure();
    llvm::erase(text->value, ' ');
    std::string name = setting.isMap() ? part.getKey().value + "=" : "";
    std::optional<ShapeSet> requests = parseShapeRequests(name + text->value);
    if (!requests)
      return part.reject(kExpected);
    llvm::append_range(shapes.value, *requests);
  }
  return shapes;
}

static FailureOr<PayloadEntry> getPayload(const Setting &setting) {
  PayloadEntry entry;
  if (!setting.isMap()) {
    if (failed(store(entry.path, setting.getText("files or globs"))))
      return failure();
    return entry;
  }
  if (failed(setting.readFields(
          {{"file", readText(entry.path, "a file or a glob")},
           {"function", readText(entry.function, "a function's name")},
           {"shapes", readList(entry.shapes, getShapeSet)}})))
    return failure();
  if (entry.path.value.empty())
    return setting.emitError("this payload needs a 'file'");
  return entry;
}

static FailureOr<KnobEntry::Range> getRange(const Setting &setting) {
  constexpr int64_t kMost = int64_t(1) << 60;
  std::optional<int64_t> from, to;
  int64_t step = 1;
  if (failed(setting.readFields({{"from", readInteger(from, -kMost, kMost)},
                                 {"to", readInteger(to, -kMost, kMost)},
                                 {"step", readInteger(step, 1)}})))
    return failure();
  if (!from || !to)
    return setting.emitError("a range needs 'from' and 'to'");
  if (*to < *from)
    return setting.emitError(
        "this range is empty, as 'to' is less than 'from'");
  return KnobEntry::Range{*from, *to - (*to - *from) % step, step};
}

static FailureOr<KnobEntry> getKnob(const Setting &setting) {
  KnobEntry knob{setting.getKey()};
  auto getValue = [](const Setting &item) {
    return item.getText("values, or a range {from, to, step}");
  };
  if (setting.isAbsent())
    return knob;
  if (failed(setting.isMap() ? store(knob.range, getRange(setting))
                             : readList(knob.values, getValue)(setting)))
    return failure();
  if (!knob.range && knob.values.empty())
    return setting.emitError("knob '" + knob.name.value +
                             "' has no values, so the space is empty");
  return knob;
}

/// Reads a map from names to values, or a list of names or of such maps.
static FailureOr<Located<std::vector<KnobEntry>>>
getKnobs(const Setting &setting) {
  Located<std::vector<KnobEntry>> knobs = {{}, setting.getKey().place};
  for (const Setting &item : setting.getItems()) {
    if (!item.isMap()) {
      if (failed(store(knobs.value.emplace_back().name,
                       item.getText("a map from knobs to their values"))))
        return failure();
      continue;
    }
    FailureOr<std::vector<Setting>> entries = item.getEntries();
    if (failed(entries))
      return failure();
    for (const Setting &entry : *entries)
      if (failed(store(knobs.value.emplace_back(), getKnob(entry))))
        return failure();
  }
  if (knobs.value.empty())
    return setting.emitError(
        "'knobs' names none; leave it out to sweep them all");
  return knobs;
}

static FailureOr<Strategy> getStrategy(const Setting &setting) {
  FailureOr<Located<std::string>> name =
      setting.getText("grid, random or model");
  if (failed(name))
    return failure();
  std::vector<std::string> names(kStrategyNames.begin(), kStrategyNames.end());
  if (auto found = llvm::find(names, name->value); found != names.end())
    return static_cast<Strategy>(found - names.begin());
  std::string hint = suggestNearest(name->value, names);
  return setting.emitError(
      "unknown strategy '" + name->value + "'" +
      (hint.empty() ? "; use grid, random or model" : hint));
}

static LogicalResult readSearch(const Setting &setting, SweepFile &sweep) {
  auto readStrategy = [&](const Setting &name) {
    return store(sweep.strategy, getStrategy(name));
  };
  if (!setting.isMap())
    return readStrategy(setting);
  return setting.readFields({{"strategy", readStrategy},
                             {"trials", readInteger(sweep.maxTrials, 1)},
                             {"time",
                              [&](const Setting &time) {
                                return store(sweep.maxSeconds,
                                             getSeconds(time));
                              }},
                             {"seed", readInteger(sweep.seed, 0)}});
}

static LogicalResult readLimits(const Setting &setting, SweepFile &sweep) {
  return setting.readFields(
      {{"time",
        [&](const Setting &time) {
          return store(sweep.candidateSeconds, getSeconds(time));
        }},
       {"memory", [&](const Setting &size) {
          return store(sweep.candidateBytes, getBytes(size));
        }}});
}

static LogicalResult readSweep(const Setting &whole, SweepFile &sweep) {
  auto getConstraint = [](const Setting &item) {
    return item.getText("expressions in quotes");
  };
  auto getFolder = [](const Setting &item) -> FailureOr<std::string> {
    FailureOr<Located<std::string>> folder = item.getText("folders");
    if (failed(folder))
      return failure();
    return folder->value;
  };
  return whole.readFields(
      {{"payloads", readList(sweep.payloads, getPayload)},
       {"schedule", readText(sweep.schedule, "a file or a library name")},
       {"include", readList(sweep.includeDirs, getFolder)},
       {"target", readText(sweep.target, "a target's name")},
       {"threads", readInteger(sweep.threads, 1, 4096)},
       {"knobs",
        [&](const Setting &knobs) {
          return store(sweep.knobs, getKnobs(knobs));
        }},
       {"constraints", readList(sweep.constraints, getConstraint)},
       {"search",
        [&](const Setting &search) { return readSearch(search, sweep); }},
       {"limits",
        [&](const Setting &limits) { return readLimits(limits, sweep); }},
       {"database", readText(sweep.database, "a file")},
       {"output", readText(sweep.output, "a file")},
       {"report", readText(sweep.report, "a file")},
       {"csv", readText(sweep.csv, "a file")},
       {"json", readText(sweep.json, "a file")},
       {"bundle", readText(sweep.bundle, "a file")}});
}

FailureOr<SweepFile> SweepFile::read(StringRef path,
                                     const Overrides &overrides) {
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> file = readTextFile(path);
  if (!file) {
    llvm::errs() << "rota: error: " << toString(file.takeError()) << '\n';
    return failure();
  }
  SweepFile sweep{std::make_unique<SweepSource>(std::move(*file))};
  FailureOr<Setting> whole = Setting::parse(*sweep.source);
  if (failed(whole) || (!whole->isAbsent() && failed(readSweep(*whole, sweep))))
    return failure();
  if (sweep.payloads.empty() && overrides.payloads.empty())
    return whole->emitError(
        "the sweep needs 'payloads', as in 'payloads: [matmul.mlir]'");

  constexpr uint64_t kDefaultTrials = 200;
  if (!sweep.maxTrials && !sweep.maxSeconds && sweep.strategy != Strategy::Grid)
    sweep.maxTrials = kDefaultTrials;
  if (failed(resolvePaths(sweep, overrides)))
    return failure();
  return sweep;
}
