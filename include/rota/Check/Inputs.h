//===- Inputs.h - Arguments from files or from a seed -----------*- C++ -*-===//

#ifndef ROTA_CHECK_INPUTS_H
#define ROTA_CHECK_INPUTS_H

#include "rota/Check/ArgumentUses.h"
#include "rota/Check/Program.h"
#include "rota/Check/Sizes.h"

namespace rota {

class Inputs {
public:
  /// Reads the files and settles every size. `program` must outlive the result.
  static FailureOr<Inputs> get(const Program &program,
                               const InputRequest &request);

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
