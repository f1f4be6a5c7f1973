//===- Field.cpp - A place in a JSON document -----------------------------===//

#include "Field.h"

#include "rota/Runtime/Text.h"

#include <nlohmann/json.hpp>

using namespace rota;
using namespace rota::sim;

void Field::fail(const std::string &message) const {
  if (error.empty())
    error = path.empty() ? message : "'" + path + "': " + message;
}

bool Field::expect(bool isRight, const std::string &what) const {
  if (isRight)
    return true;
  if (!value)
    fail("this key is missing; expected " + what);
  else if (value->is_structured())
    fail("expected " + what + ", not an " + value->type_name());
  else
    fail("expected " + what + ", not " + value->dump());
  return false;
}

Field Field::operator[](const std::string &key) const {
  bool hasKey =
      expect(value && value->is_object(), "an object") && value->contains(key);
  return {hasKey ? &(*value)[key] : nullptr,
          path.empty() ? key : path + "." + key, error};
}

bool Field::isAbsent() const { return !value || value->is_null(); }

std::string Field::getString() const {
  return expect(value && value->is_string(), "a string")
             ? value->get<std::string>()
             : "";
}

double Field::getNumber() const {
  return expect(value && value->is_number(), "a number") ? value->get<double>()
                                                         : 0;
}

uint64_t Field::getCount(uint64_t most) const {
  bool fits =
      value && value->is_number_unsigned() && value->get<uint64_t>() <= most;
  return expect(fits, "an integer from 0 to " + std::to_string(most))
             ? value->get<uint64_t>()
             : 0;
}

uint64_t Field::getInteger(unsigned bits) const {
  bool fits =
      value && value->is_number_integer() &&
      (value->is_number_unsigned() ? value->get<uint64_t>() >> (bits - 1) <= 1
                                   : value->get<int64_t>() >> (bits - 1) >= -1);
  return expect(fits, "an integer of " + std::to_string(bits) + " bits")
             ? value->get<uint64_t>()
             : 0;
}

unsigned Field::getChoice(const std::vector<std::string> &choices) const {
  auto found = std::ranges::find(
      choices, value && value->is_string() ? getString() : "");
  return expect(found != choices.end(), "one of " + join(choices, ", "))
             ? found - choices.begin()
             : 0;
}

std::vector<Field> Field::getElements() const {
  std::vector<Field> elements;
  if (expect(value && value->is_array(), "an array"))
    for (const nlohmann::json &element : *value)
      elements.emplace_back(
          &element, path + "[" + std::to_string(elements.size()) + "]", error);
  return elements;
}
