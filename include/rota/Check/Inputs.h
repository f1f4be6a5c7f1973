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

  /// Arguments of which only the scalars and the shapes mean anything.
  FailureOr<std::vector<Tensor>> makePlaceholders() const;

  Inputs withSeed(uint64_t seed) const;

  /// These inputs at small and extreme sizes that the payload accepts, where
  /// the user gave none.
  std::vector<Inputs> withEdgeSizes() const;

  /// Whether any generated integers may take any value.
  bool canTakeFullRange() const;

  uint64_t getSeed() const { return seed; }
  ArrayRef<Extents> getShapes() const { return shapes; }
  bool areAllGiven() const { return given->size() == shapes.size(); }
  bool areAnyGiven() const { return !given->empty(); }
  bool hasInventedSizes() const { return !sizes.isComplete(); }

  /// The shapes that have a dynamic size, as `--shape` takes them.
  std::string formatDynamicShapes() const;

private:
  Inputs(const Program &program, uint64_t seed);

  LogicalResult chooseShapes();
  /// Whether the kernel takes arguments of these shapes.
  FailureOr<bool> isAccepted() const;
  Result<Tensor> generate(unsigned argument, const InputStyle &style) const;

  const Program *program;
  uint64_t seed;
  std::shared_ptr<std::vector<Tensor>> given;
  std::vector<ArgumentUses> uses;
  std::vector<Extents> shapes;
  /// What the user and the payload have fixed of `shapes`.
  Sizes sizes;
};

} // namespace rota

#endif // ROTA_CHECK_INPUTS_H
