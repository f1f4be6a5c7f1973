//===- TensorMap.c - Describes a buffer to TMA ----------------------------===//

#include "Driver.h"

enum { MaxRank = 5, PromoteTo128Bytes = 2 };

/// The dimensions start with the innermost. Strides count elements.
struct TensorDescription {
  void *base;
  int64_t offset, elementBytes, rank;
  struct {
    int64_t size, stride, box;
  } dims[];
};

void rotaEncodeTensorMap(void *map, const struct TensorDescription *tensor) {
  if (!rotaDriver.tensorMapEncodeTiled)
    rotaFail(NoDriver);
  uint64_t sizes[MaxRank], strides[MaxRank];
  uint32_t box[MaxRank], steps[MaxRank];
  for (int dim = 0; dim < tensor->rank; ++dim) {
    // The driver rejects an empty tensor, from which no kernel fetches.
    if (tensor->dims[dim].size == 0)
      return;
    // TMA's coordinates have 32 bits, and a sign.
    rotaCheck(tensor->dims[dim].size < INT32_MAX ? CudaSuccess
                                                 : CudaInvalidValue);
    sizes[dim] = tensor->dims[dim].size;
    strides[dim] = tensor->dims[dim].stride * tensor->elementBytes;
    box[dim] = tensor->dims[dim].box;
    steps[dim] = 1;
  }
  // The driver numbers the unsigned types from 1 byte on, and the swizzles
  // from 16 bytes on.
  int type = __builtin_ctzll(tensor->elementBytes);
  int swizzle = __builtin_ctzll(box[0] * tensor->elementBytes / 16);
  rotaCheck(rotaDriver.tensorMapEncodeTiled(
      map, type, tensor->rank,
      (char *)tensor->base + (tensor->offset * tensor->elementBytes), sizes,
      strides + 1, box, steps, /*interleave=*/0, swizzle, PromoteTo128Bytes,
      /*fill=*/0));
}
