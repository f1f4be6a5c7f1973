//===- DLPack.h - The binary layout of DLPack 1 -----------------*- C++ -*-===//
//
// Distributions package only DLPack 0.6, which lacks read-only tensors and the
// exchange table. The layout is fixed within a major version.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_LIB_PYTHON_NATIVE_DLPACK_H
#define ROTA_LIB_PYTHON_NATIVE_DLPACK_H

#include <cstdint>

namespace rota::dlpack {

constexpr uint32_t kMajorVersion = 1;

struct Version {
  uint32_t major, minor;
};

enum class DeviceKind : int32_t {
  Cpu = 1,
  Cuda = 2,
  CudaPinned = 3,
  CudaManaged = 13
};

enum class Number : uint8_t {
  Signed = 0,
  Unsigned = 1,
  Float = 2,
  BrainFloat = 4,
  Complex = 5,
  Bool = 6
};

struct Tensor {
  char *base;
  DeviceKind deviceKind;
  int32_t deviceIndex;
  int32_t rank;
  Number number;
  uint8_t bits;
  uint16_t lanes;
  /// Strides count elements, and may be null for a dense tensor.
  const int64_t *shape, *strides;
  uint64_t byteOffset;
};

/// What a capsule called `dltensor_versioned` holds. One called `dltensor`
/// starts with a bare `Tensor`.
struct VersionedTensor {
  static constexpr uint64_t kIsReadOnly = 1, kIsCopy = 2;

  Version version;
  void *owner;
  void (*release)(VersionedTensor *);
  uint64_t flags;
  Tensor tensor;
};

/// What a type's `__dlpack_c_exchange_api__` holds. Each function returns 0 on
/// success, and sets a Python exception otherwise.
struct ExchangeTable {
  Version version;
  const ExchangeTable *older;
  void *allocate;
  int (*exportTensor)(void *object, VersionedTensor **tensor);
  void *importTensor, *viewTensor;
  int (*getCurrentStream)(DeviceKind kind, int32_t index, void **stream);
};

} // namespace rota::dlpack

#endif // ROTA_LIB_PYTHON_NATIVE_DLPACK_H
