//===- Tensor.h - A dense, row-major array ----------------------*- C++ -*-===//

#ifndef ROTA_RUNTIME_TENSOR_H
#define ROTA_RUNTIME_TENSOR_H

#include "rota/Runtime/Buffer.h"
#include "rota/Runtime/ElementType.h"

#include <vector>

namespace rota {

/// Empty for a scalar.
using Extents = std::vector<int64_t>;

/// As MLIR writes it: `4x?`. A negative extent is dynamic.
std::string formatExtents(const Extents &shape);

/// Whether `shape` has the rank of `pattern`, and its extents that are static.
bool fits(const Extents &shape, const Extents &pattern);

/// The row-major position `index`, as `[2, 3]`.
std::string formatIndex(size_t index, const Extents &shape);

/// The bytes that an array takes, unless they are too many to count.
std::optional<size_t> getByteSize(ElementType type, const Extents &shape);

/// The bits of `value`, rounded to a float type or wrapped to an integer type.
uint64_t encodeElement(ElementType type, double value);

class Tensor {
public:
  /// Allocates a tensor of zeros.
  static Result<Tensor> allocate(ElementType type, Extents shape,
                                 Placement placement = Placement::AtLowerFence);
  Result<Tensor> clone(Placement placement = Placement::AtLowerFence) const;

  ElementType getType() const { return type; }
  const Extents &getShape() const { return shape; }
  /// The number of elements.
  size_t size() const { return buffer.getBytes().size() / elementSize; }

  const Buffer &getBuffer() const { return buffer; }
  char *data() { return buffer.getBytes().data(); }
  std::string_view getBytes() const {
    return {buffer.getBytes().data(), buffer.getBytes().size()};
  }

  /// An element's value. A 64-bit integer may be rounded.
  double get(size_t index) const;
  /// Rounds `value` to a float type, or wraps it to an integer type.
  void set(size_t index, double value);

  uint64_t getBits(size_t index) const;
  void setBits(size_t index, uint64_t bits);

  /// An element, with enough digits to tell it from its neighbours.
  std::string format(size_t index) const;

  /// As `2x3xf32 = [1, 2, 3, 4, 5, 6]`, without the middle of a long array.
  std::string formatBriefly() const;

private:
  Tensor(ElementType type, Extents shape, Buffer buffer);

  ElementType type;
  size_t elementSize;
  Extents shape;
  Buffer buffer;
};

} // namespace rota

#endif // ROTA_RUNTIME_TENSOR_H
