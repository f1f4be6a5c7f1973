//===- Setting.cpp - A YAML value that knows its place --------------------===//

#include "Setting.h"

#include "rota/Support/Suggest.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <yaml-cpp/yaml.h>

using namespace rota;
using namespace rota::tuning;

static SMLoc locate(const SweepSource &source, const YAML::Mark &mark) {
  return source.getPlace(mark.line, mark.column);
}

Setting::Setting(const SweepSource &source, const YAML::Node &node,
                 Located<std::string> key)
    : source(&source), node(std::make_shared<YAML::Node>(node)),
      key(std::move(key)),
      place(node.IsNull() ? this->key.place : locate(source, node.Mark())) {}

FailureOr<Setting> Setting::parse(const SweepSource &source) {
  try {
    std::vector<YAML::Node> documents = YAML::LoadAll(source.getText().str());
    std::optional<Setting> whole;
    for (const YAML::Node &document : documents) {
      if (document.IsNull())
        continue;
      if (whole)
        return source.emitError(locate(source, document.Mark()),
                                "a sweep file holds one YAML document");
      whole = Setting(source, document, {});
    }
    return whole.value_or(Setting(source, YAML::Node(), {}));
  } catch (const YAML::Exception &error) {
    return source.emitError(locate(source, error.mark),
                            "invalid YAML: " + error.msg);
  }
}

bool Setting::isAbsent() const { return node->IsNull(); }
bool Setting::isMap() const { return node->IsMap(); }

LogicalResult Setting::emitError(const Twine &message) const {
  return source->emitError(place, message);
}

LogicalResult Setting::reject(const Twine &expected) const {
  std::string found = node->IsScalar()     ? "'" + node->Scalar() + "'"
                      : node->IsSequence() ? "a list"
                      : node->IsMap()      ? "a map"
                                           : "nothing";
  std::string subject =
      key.value.empty() ? "a sweep file" : "'" + key.value + "'";
  return emitError(subject + " takes " + expected + ", but this is " + found);
}

FailureOr<Located<std::string>> Setting::getText(const Twine &expected) const {
  if (!node->IsScalar() || node->Scalar().empty() ||
      StringRef(node->Scalar()).contains('\0'))
    return reject(expected);
  return Located<std::string>{node->Scalar(), place};
}

FailureOr<int64_t> Setting::getInteger(int64_t least, int64_t most) const {
  int64_t value = 0;
  std::string digits = node->IsScalar() ? node->Scalar() : "";
  llvm::erase(digits, '_');
  StringRef text = StringRef(digits).trim();
  text.consume_front("+");
  if (!text.getAsInteger(10, value) && value >= least && value <= most)
    return value;
  if (most != INT64_MAX)
    return reject("a whole number from " + Twine(least) + " to " + Twine(most));
  return reject("a whole number of at least " + Twine(least));
}

std::vector<Setting> Setting::getItems() const {
  if (!node->IsSequence())
    return {*this};
  std::vector<Setting> items;
  for (const YAML::Node &item : *node)
    items.push_back({*source, item, key});
  return items;
}

LogicalResult Setting::collectEntries(std::vector<Setting> &entries,
                                      unsigned &mergesLeft) const {
  if (!isMap())
    return reject("a map of keys and values");
  llvm::StringMap<int> lines;
  llvm::StringSet<> earlier;
  for (const Setting &entry : entries)
    earlier.insert(entry.key.value);

  std::vector<Setting> merged;
  for (const auto &entry : *node) {
    SMLoc keyPlace = locate(*source, entry.first.Mark());
    if (!entry.first.IsScalar())
      return source->emitError(keyPlace, "a key must be a name");
    const std::string &name = entry.first.Scalar();
    auto [first, isNew] = lines.try_emplace(name, entry.first.Mark().line + 1);
    if (!isNew)
      return source->emitError(keyPlace, "duplicate key '" + name +
                                             "'; it is on line " +
                                             Twine(first->second) + " too");
    Setting value(*source, entry.second, {name, keyPlace});
    if (name == "<<")
      merged = value.getItems();
    else if (!earlier.contains(name))
      entries.push_back(std::move(value));
  }

  for (const Setting &other : merged) {
    if (mergesLeft-- == 0)
      return other.emitError("this map is merged into itself, or too often");
    if (failed(other.collectEntries(entries, mergesLeft)))
      return failure();
  }
  return success();
}

FailureOr<std::vector<Setting>> Setting::getEntries() const {
  std::vector<Setting> entries;
  unsigned mergesLeft = 100;
  if (failed(collectEntries(entries, mergesLeft)))
    return failure();
  return entries;
}

LogicalResult Setting::readFields(ArrayRef<Field> fields) const {
  FailureOr<std::vector<Setting>> entries = getEntries();
  if (failed(entries))
    return failure();
  auto names = llvm::map_to_vector(
      fields, [](const Field &field) { return field.key.str(); });
  for (const Setting &entry : *entries) {
    const auto &[name, keyPlace] = entry.getKey();
    if (auto *known = llvm::find(names, name); known != names.end()) {
      if (!entry.isAbsent() &&
          failed(fields[known - names.begin()].read(entry)))
        return failure();
    } else if (!StringRef(name).starts_with("x-")) {
      std::string hint = suggestNearest(name, names);
      if (hint.empty())
        hint = "; the keys here are " + llvm::join(names, ", ");
      return source->emitError(keyPlace,
                               "unknown key '" + Twine(name) + "'" + hint);
    }
  }
  return success();
}
