//===- Signature.h - The C interface of a compiled function -----*- C++ -*-===//
//
// For the `symbol` rota_f, a compiled kernel exports:
//
//   int rota_f(ARGUMENTS, RESULTS, DYNAMIC DIMENSIONS);
//   int rota_f_shapes(SCALAR ARGUMENTS, int64_t *SHAPE OF EACH SHAPED RESULT,
//                     DYNAMIC DIMENSIONS);
//
// and, for callers that learn the signature at run time:
//
//   int rota_f_packed(void **parameters);
//   int rota_f_shapes_packed(void **parameters);
//   const char rota_f_signature[];   // toJson(signature)
//
// For a GPU, rota_f takes a CUstream last, and the kernel also exports:
//
//   int rota_f_driver_error(void);   // the CUresult behind DriverError
//
// A packed call has one entry for each parameter of its plain twin: a pointer
// parameter as it is, and the address of a parameter that passes by value.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_RUNTIME_SIGNATURE_H
#define ROTA_RUNTIME_SIGNATURE_H

#include "rota/Runtime/ElementType.h"
#include "rota/Runtime/Result.h"

#include <string>
#include <vector>

namespace rota {

/// What a compiled kernel returns.
enum class KernelStatus : uint8_t {
  Success = 0,
  BadSizes = 1,
  AssertionFailed = 2,
  OutOfMemory = 3,
  /// Only a kernel for a GPU returns these.
  Misaligned = 4,
  NoDriver = 5,
  DriverError = 6
};

/// An argument or a result.
struct Parameter {
  enum class Kind : uint8_t { Scalar, Tensor, MemRef };
  static constexpr int64_t kDynamic = -1;

  /// A valid C name, unique in its signature.
  std::string name;
  Kind kind = Kind::Scalar;
  ElementType elementType = ElementType::F32;
  std::vector<int64_t> shape;
};

struct Signature {
  /// The function's name in the payload.
  std::string name;
  /// The name of its C entry point.
  std::string symbol;
  std::vector<Parameter> arguments;
  std::vector<Parameter> results;

  /// Whether buffers are in device memory, and a stream is the last parameter.
  bool gpu = false;
  /// The chips that a GPU's code is for, oldest first.
  std::vector<std::string> chips = {};
  /// What a buffer's address must be a multiple of, besides its element's size.
  int64_t alignment = 1;
};

/// The signature as JSON, with a format version.
std::string toJson(const Signature &signature);

/// Reads what `toJson` wrote. Refuses a newer version of the format.
Result<Signature> parseSignature(std::string_view json);

} // namespace rota

#endif // ROTA_RUNTIME_SIGNATURE_H
