//===- Signature.cpp - The C interface of a compiled function -------------===//

#include "rota/Runtime/Signature.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

using namespace rota;
using Json = nlohmann::ordered_json;

static constexpr int64_t kFormatVersion = 1;

/// In the order of the enumerators.
static constexpr std::array<std::string_view, 3> kKindNames = {
    "scalar", "tensor", "memref"};

static Json describe(const std::vector<Parameter> &parameters) {
  Json list = Json::array();
  for (const Parameter &parameter : parameters)
    list.push_back({{"name", parameter.name},
                    {"kind", kKindNames[static_cast<size_t>(parameter.kind)]},
                    {"type", getName(parameter.elementType)},
                    {"shape", parameter.shape}});
  return list;
}

std::string rota::toJson(const Signature &signature) {
  Json json = {{"version", kFormatVersion},
               {"name", signature.name},
               {"symbol", signature.symbol},
               {"arguments", describe(signature.arguments)},
               {"results", describe(signature.results)}};
  if (signature.gpu)
    json["gpu"] = {{"chips", signature.chips},
                   {"alignment", signature.alignment}};
  // A function's name may be any bytes at all.
  return json.dump(/*indent=*/-1, ' ', /*ensure_ascii=*/true,
                   Json::error_handler_t::replace);
}

static Result<Parameter> parseParameter(const Json &json) {
  Parameter parameter;
  json.at("name").get_to(parameter.name);
  json.at("shape").get_to(parameter.shape);

  auto kindName = json.at("kind").get<std::string>();
  const auto *kind = std::find(kKindNames.begin(), kKindNames.end(), kindName);
  if (kind == kKindNames.end())
    return makeProblem("the signature has an unknown kind '", kindName, "'");
  parameter.kind = static_cast<Parameter::Kind>(kind - kKindNames.begin());

  auto typeName = json.at("type").get<std::string>();
  std::optional<ElementType> type = parseElementType(typeName);
  if (!type)
    return makeProblem("the signature has an unknown type '", typeName, "'");
  parameter.elementType = *type;
  return parameter;
}

static Status parseParameters(const Json &list,
                              std::vector<Parameter> &parameters) {
  for (const Json &entry : list) {
    Result<Parameter> parameter = parseParameter(entry);
    if (!parameter)
      return parameter.getProblem();
    parameters.push_back(std::move(*parameter));
  }
  return {};
}

Result<Signature> rota::parseSignature(std::string_view text) {
  try {
    Json json = Json::parse(text);
    auto version = json.at("version").get<int64_t>();
    if (version > kFormatVersion)
      return makeProblem("the signature has format version ", version,
                         ", and this release of Rota reads up to version ",
                         kFormatVersion);

    Signature signature;
    json.at("name").get_to(signature.name);
    json.at("symbol").get_to(signature.symbol);
    if (json.contains("gpu")) {
      signature.gpu = true;
      json.at("gpu").at("chips").get_to(signature.chips);
      json.at("gpu").at("alignment").get_to(signature.alignment);
    }
    Status status = parseParameters(json.at("arguments"), signature.arguments);
    if (status)
      status = parseParameters(json.at("results"), signature.results);
    if (!status)
      return status.getProblem();
    return signature;
  } catch (const Json::exception &exception) {
    return makeProblem("the signature is malformed: ", exception.what());
  }
}
