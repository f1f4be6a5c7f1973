//===- TensorMap.cpp - What a CUtensorMap holds ---------------------------===//

#include "Memory/TensorMap.h"

#include "Support/Text.h"

using namespace rota;
using namespace rota::sim;

const Type *TensorMap::getElementType() const {
  static const std::array kTypes = {
      findType("u8"),  findType("u16"),  findType("u32"), findType("s32"),
      findType("u64"), findType("s64"),  findType("f16"), findType("f32"),
      findType("f64"), findType("bf16"), findType("f32"), findType("tf32"),
      findType("tf32")};
  return dataType < kTypes.size() ? kTypes[dataType] : nullptr;
}

std::string TensorMap::findViolation() const {
  constexpr unsigned kMaxBox = 256, kMaxStep = 8, kInterleave32 = 2;
  const Type *type = getElementType();
  if (!type || interleave > kInterleave32 || swizzle > 3 || fillsWithNaN > 1)
    return "its data type, interleave, swizzle or fill is not one that sm_90 "
           "has";
  unsigned leastRank = interleave ? 3 : 1;
  if (rank < leastRank || rank > kMaxRank)
    return join({"its rank must be from ", leastRank, " to ", kMaxRank});
  unsigned alignment = interleave == kInterleave32 ? 32 : 16;
  if (address % alignment)
    return join(
        {"its address ", Hex{address}, " is not a multiple of ", alignment});

  for (unsigned i = 0; i < rank; ++i) {
    if (sizes[i] == 0 || sizes[i] > uint64_t{1} << 32)
      return join({"dimension ", i, " has size ", sizes[i],
                   "; it must be from 1 to 2^32"});
    if (i > 0 && (strides[i - 1] % alignment || strides[i - 1] >> 40))
      return join({"dimension ", i, " has a stride of ", strides[i - 1],
                   " bytes; it must be a multiple of ", alignment,
                   " below 2^40"});
    if (box[i] == 0 || box[i] > kMaxBox)
      return join({"dimension ", i, " has a box of ", box[i],
                   "; it must be from 1 to ", kMaxBox});
    if (steps[i] == 0 || steps[i] > kMaxStep)
      return join({"the element stride of dimension ", i, " must be from 1 to ",
                   kMaxStep});
  }

  unsigned rowBytes = box[0] * type->getBytes();
  if (!interleave && rowBytes % 16)
    return join({"a row of its box has ", rowBytes,
                 " bytes, which is not a multiple of 16"});
  if (!interleave && swizzle && rowBytes > getSwizzleBytes())
    return join({"a row of its box has ", rowBytes,
                 " bytes; the limit of its swizzle is ", getSwizzleBytes()});
  if (interleave == kInterleave32 && getSwizzleBytes() != 32)
    return "an interleave of 32 bytes needs a swizzle of 32 bytes";
  if (fillsWithNaN && !type->isFloat())
    return "only a floating-point tensor can be filled with NaN";
  return {};
}
