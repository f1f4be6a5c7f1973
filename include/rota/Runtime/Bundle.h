//===- Bundle.h - Candidates for another machine to time --------*- C++ -*-===//

#ifndef ROTA_RUNTIME_BUNDLE_H
#define ROTA_RUNTIME_BUNDLE_H

#include "rota/Runtime/Expectation.h"

namespace rota {

/// What a sweep hands to `rota-runner`. docs/tuning.md has the format.
struct Bundle {
  struct Candidate {
    /// A hash of the library.
    std::string id;
    std::string library;
  };

  struct Kernel {
    /// The same for the same kernel, shapes, schedule, target and Rota.
    std::string id;
    /// For people.
    std::string name;
    Signature signature;
    /// One for each shape.
    std::vector<Expectation> calls = {};
    std::vector<Candidate> candidates = {};
    bool firstIsDefault = false;
  };

  /// Leaves out each argument that seed 0 gives on any machine.
  std::string encode() const;
  /// Refuses a newer version of the format.
  static Result<Bundle> decode(std::string_view bytes);

  std::vector<Kernel> kernels;
};

} // namespace rota

#endif // ROTA_RUNTIME_BUNDLE_H
