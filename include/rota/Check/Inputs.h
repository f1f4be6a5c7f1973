//===- Inputs.h - Arguments from files or from a seed -----------*- C++ -*-===//

#ifndef ROTA_CHECK_INPUTS_H
#define ROTA_CHECK_INPUTS_H

#include "rota/Check/ArgumentUses.h"
#include "rota/Check/Program.h"
#include "rota/Check/Sizes.h"
#include "rota/Runtime/Random.h"

namespace rota {

struct InputRequest {
  /// A .npy file for each of the first arguments. The others are generated.
  std::vector<std::string> files;
  std::vector<ShapeRequest> shapes;
  uint64_t seed = 0;
};

/// What generated arguments look like, where their uses allow it.
struct InputStyle {
  Distribution floats;
  /// The largest magnitude of an integer.
  double integerBound = 1000;
  /// The positions in an array of floats are dealt into `parts` hands. Only
  /// hand `part` is nonzero.
  unsigned parts = 1, part = 0;
  /// Styles that differ in this draw unrelated values.
  unsigned draw = 0;
};

class Inputs {
public:
  /// Reads the files and settles every size. `program` must outlive the result.
  static FailureOr<Inputs> get(const Program &program,
                               const InputRequest &request);

  /// Integer scalars are the same in every style, as sizes may depend on them.
  FailureOr<std::vector<Tensor>> make(const InputStyle &style = {}) const;

  uint64_t getSeed() const { return seed; }
  ArrayRef<Extents> getShapes() const { return shapes; }
  bool areAllGiven() const { return given.size() == shapes.size(); }
  bool areAnyGiven() const { return !given.empty(); }
  bool hasInventedSizes() const { return isInvented; }

  /// The shapes that have a dynamic size, as `--shape` takes them.
  std::string formatDynamicShapes() const;

private:
  Inputs(const Program &program, uint64_t seed);

  LogicalResult chooseShapes(const Sizes &sizes);
  Distribution getDistribution(unsigned argument,
                               const InputStyle &style) const;
  Result<Tensor> generate(unsigned argument, const InputStyle &style) const;

  const Program *program;
  uint64_t seed;
  std::vector<Tensor> given;
  std::vector<ArgumentUses> uses;
  std::vector<Extents> shapes;
  bool isInvented = false;
};

} // namespace rota

#endif // ROTA_CHECK_INPUTS_H
