//===- Field.h - A place in a JSON document ---------------------*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_LAUNCHFILE_FIELD_H
#define ROTA_LIB_SIMULATOR_LAUNCHFILE_FIELD_H

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace rota::sim {

/// Reads values, and words the first error with the path to it. After an error
/// it returns harmless values, so a reader checks only before it acts on them.
class Field {
public:
  Field(const nlohmann::json *value, std::string path, std::string &error)
      : value(value), path(std::move(path)), error(error) {}

  /// A key that is missing is an error only once it is read.
  Field operator[](const std::string &key) const;
  /// Whether it is missing or null.
  bool isAbsent() const;
  bool hasFailed() const { return !error.empty(); }

  std::string getString() const;
  double getNumber() const;
  uint64_t getCount(uint64_t most) const;
  /// A signed or unsigned integer that fits into `bits` bits.
  uint64_t getInteger(unsigned bits) const;
  /// The position of its string among `choices`.
  unsigned getChoice(const std::vector<std::string> &choices) const;
  std::vector<Field> getElements() const;

  template <typename T>
  std::vector<T>
  getCounts(uint64_t most = std::numeric_limits<T>::max()) const {
    std::vector<T> counts;
    for (const Field &element : getElements())
      counts.push_back(element.getCount(most));
    return counts;
  }

  void fail(const std::string &message) const;

private:
  /// Returns `isRight`, after an error if it is false.
  bool expect(bool isRight, const std::string &what) const;

  const nlohmann::json *value;
  std::string path;
  std::string &error;
};

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_LAUNCHFILE_FIELD_H
