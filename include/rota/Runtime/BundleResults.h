//===- BundleResults.h - What was measured of a bundle ----------*- C++ -*-===//

#ifndef ROTA_RUNTIME_BUNDLERESULTS_H
#define ROTA_RUNTIME_BUNDLERESULTS_H

#include "rota/Runtime/Race.h"

#include <map>

namespace rota {

/// What `rota-runner` hands back to a sweep. docs/tuning.md has the format.
struct BundleResults {
  struct Trial {
    /// As a sweep's database names it: `measured`, `slow`, `wrong`, `crashed`
    /// or `timeout`.
    std::string status;
    std::string reason = {};
    /// Zero unless its values are right.
    double seconds = 0, spread = 0;
  };

  struct Kernel {
    /// By the candidates' ids.
    std::map<std::string, Trial> trials;
    /// The ids of the race's entrants. Empty until it has been held.
    std::vector<std::string> finalists;
    RaceResult race;
  };

  std::string formatJson() const;
  /// Refuses a newer version of the format.
  static Result<BundleResults> parse(std::string_view json);

  /// The GPU's name.
  std::string machine;
  /// By their ids in the bundle.
  std::map<std::string, Kernel> kernels = {};
};

} // namespace rota

#endif // ROTA_RUNTIME_BUNDLERESULTS_H
