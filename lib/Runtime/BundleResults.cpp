//===- BundleResults.cpp - What was measured of a bundle ------------------===//

#include "rota/Runtime/BundleResults.h"

#include <nlohmann/json.hpp>

using namespace rota;
using Json = nlohmann::ordered_json;

static constexpr int64_t kResultsVersion = 1;

std::string BundleResults::formatJson() const {
  Json json = {{"version", kResultsVersion},
               {"machine", machine},
               {"kernels", Json::object()}};
  for (const auto &[kernelId, kernel] : kernels) {
    Json &entry = json["kernels"][kernelId] = {{"trials", Json::object()},
                                               {"final", nullptr}};
    for (const auto &[id, trial] : kernel.trials)
      entry["trials"][id] = {{"status", trial.status},
                             {"reason", trial.reason},
                             {"seconds", trial.seconds},
                             {"spread", trial.spread}};
    if (!kernel.finalists.empty())
      entry["final"] = {{"entrants", kernel.finalists},
                        {"seconds", kernel.race.seconds},
                        {"winner", kernel.race.winner},
                        {"wins", kernel.race.wins},
                        {"rounds", kernel.race.rounds}};
  }
  return json.dump(/*indent=*/1, ' ', /*ensure_ascii=*/false,
                   Json::error_handler_t::replace) +
         '\n';
}

static Result<BundleResults::Kernel> parseKernel(const Json &json) {
  BundleResults::Kernel kernel;
  for (const auto &[id, trial] : json.at("trials").items())
    kernel.trials[id] = {trial.at("status"), trial.at("reason"),
                         trial.at("seconds"), trial.at("spread")};
  const Json &race = json.at("final");
  if (race.is_null())
    return kernel;
  kernel.finalists = race.at("entrants");
  kernel.race = {race.at("seconds"), race.at("winner"), race.at("wins"),
                 race.at("rounds")};
  if (kernel.race.seconds.size() != kernel.finalists.size() ||
      kernel.race.winner >= kernel.finalists.size())
    return makeProblem("a final's times or winner do not fit its entrants");
  return kernel;
}

Result<BundleResults> BundleResults::parse(std::string_view text) try {
  Json json = Json::parse(text);
  if (json.at("version") > kResultsVersion)
    return makeProblem("it has version ", json.at("version"),
                       ", from a newer Rota, and this one reads up to version ",
                       kResultsVersion);
  BundleResults results = {json.at("machine")};
  for (const auto &[id, entry] : json.at("kernels").items()) {
    Result<Kernel> kernel = parseKernel(entry);
    ROTA_TRY(kernel);
    results.kernels[id] = std::move(*kernel);
  }
  return results;
} catch (const Json::exception &error) {
  return makeProblem("it holds no results of 'rota-runner measure': ",
                     error.what());
}
