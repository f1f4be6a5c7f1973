//===- Requests.h - What a user may ask of a run ----------------*- C++ -*-===//

#ifndef ROTA_RUNTIME_REQUESTS_H
#define ROTA_RUNTIME_REQUESTS_H

#include "rota/Runtime/Tensor.h"

namespace rota {

/// The user's choice of one argument's shape.
struct ShapeRequest {
  /// The argument's name or index, or empty for the next that needs a shape.
  std::string argument;
  Extents shape;

  bool operator==(const ShapeRequest &) const = default;
};

struct InputRequest {
  /// A .npy file for each of the first arguments. The others are generated.
  std::vector<std::string> files;
  std::vector<ShapeRequest> shapes;
  uint64_t seed = 0;
};

/// Parses `700x500` or `NAME=700x500`, or several joined by commas.
std::optional<std::vector<ShapeRequest>>
parseShapeRequests(std::string_view text);

/// Parses a count of threads, which is positive and not absurd.
std::optional<int64_t> parseThreadCount(std::string_view text);

/// `option` if it is given, else what `OMP_NUM_THREADS` asks for.
std::optional<int64_t> getRequestedThreads(std::optional<int64_t> option);

/// Has kernels run on the requested threads, else on every available core, and
/// returns how many that is. Call it before the first kernel runs.
int64_t useThreads(std::optional<int64_t> option);

} // namespace rota

#endif // ROTA_RUNTIME_REQUESTS_H
