//===- Setting.h - A YAML value that knows its place ------------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_FILE_SETTING_H
#define ROTA_LIB_TUNE_FILE_SETTING_H

#include "rota/Tune/SweepFile.h"

#include <yaml-cpp/node/node.h>

namespace rota::tuning {

/// Reads a value as what it should be. Each failure has been diagnosed.
class Setting {
public:
  /// The whole of the file.
  static FailureOr<Setting> parse(const SweepSource &source);

  SMLoc getPlace() const { return place; }
  /// The key whose value this is, or is in.
  const Located<std::string> &getKey() const { return key; }

  bool isAbsent() const;
  bool isMap() const;

  LogicalResult emitError(const Twine &message) const;
  /// Says that this should be `expected`, such as "a number".
  LogicalResult reject(const Twine &expected) const;

  FailureOr<Located<std::string>> getText(const Twine &expected) const;
  FailureOr<int64_t> getInteger(int64_t least, int64_t most = INT64_MAX) const;

  /// A list's items. A lone value is a list of one.
  std::vector<Setting> getItems() const;

  /// A map's values, with those of its merge keys. Diagnoses a repeated key.
  FailureOr<std::vector<Setting>> getEntries() const;

  struct Field {
    StringRef key;
    function_ref<LogicalResult(const Setting &)> read;
  };

  /// Calls the field of each key that has a value. Diagnoses an unknown key,
  /// but for one that starts with `x-`, which may hold anchors.
  LogicalResult readFields(ArrayRef<Field> fields) const;

private:
  Setting(const SweepSource &source, const YAML::Node &node,
          Located<std::string> key);
  LogicalResult collectEntries(std::vector<Setting> &entries,
                               unsigned &mergesLeft) const;

  const SweepSource *source;
  /// Assigning to a `YAML::Node` would change the document.
  std::shared_ptr<const YAML::Node> node;
  Located<std::string> key;
  SMLoc place;
};

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_FILE_SETTING_H
