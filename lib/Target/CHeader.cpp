//===- CHeader.cpp - The header of a compiled kernel ----------------------===//

#include "rota/Target/CHeader.h"

#include "rota/Target/CNames.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace rota;
using Kind = Parameter::Kind;

static constexpr llvm::StringLiteral kCpuBuffers =
    R"( * Buffers are dense and row-major, and need only their element's alignment.
)";

static constexpr const char *kGpuBuffers =
    R"( * The kernels are for {0}. A call queues its work on `stream`, a CUstream or
 * a cudaStream_t, and returns. Every pointer of that call is a device pointer.
 * Buffers are dense and row-major, and must be aligned to {1} bytes.
)";

/// It needs no include guard: declarations may repeat, and the statuses are
/// shared with other kernels' headers.
static constexpr llvm::StringLiteral kPrologue =
    R"( * A result or a memref argument must not overlap a tensor argument, and a
 * result must not overlap any other buffer. An f16 or a bf16 passes as its bits.
 * Calls from several threads at once are safe.
 */

#include <stdbool.h>
#include <stdint.h>

#ifndef ROTA_STATUS_DEFINED
#define ROTA_STATUS_DEFINED
/* What each function returns. */
enum {
  ROTA_SUCCESS = 0,
  ROTA_BAD_SIZES = 1,        /* No buffer has been touched. */
  ROTA_ASSERTION_FAILED = 2, /* Outputs may be partly written. */
  ROTA_OUT_OF_MEMORY = 3,    /* Outputs may be partly written. */
  /* Only a kernel for a GPU returns these. */
  ROTA_MISALIGNED = 4,       /* No buffer has been touched. */
  ROTA_NO_DRIVER = 5,        /* There is no libcuda.so.1 of CUDA 12 or later. */
  ROTA_DRIVER_ERROR = 6      /* Outputs may be partly written. */
};
#endif

#ifdef __cplusplus
extern "C" {
#endif
)";

static constexpr llvm::StringLiteral kEpilogue = R"(
#ifdef __cplusplus
}
#endif
)";

static std::string getCType(ElementType type) {
  if (type == ElementType::I1)
    return "bool";
  if (type == ElementType::F32)
    return "float";
  if (type == ElementType::F64)
    return "double";
  bool isSigned = getName(type).starts_with('i');
  return llvm::formatv("{0}int{1}_t", isSigned ? "" : "u",
                       8 * getByteSize(type));
}

static void printShape(raw_ostream &os, const Parameter &parameter,
                       bool isResult) {
  os << " *   " << parameter.name << ": " << getName(parameter.elementType);
  for (auto [dim, size] : llvm::enumerate(parameter.shape)) {
    if (size != Parameter::kDynamic)
      os << '[' << size << ']';
    else if (isResult)
      os << '[' << getShapeName(parameter) << '[' << dim << "]]";
    else
      os << '[' << getDimensionName(parameter, dim) << ']';
  }
  if (isResult)
    os << ", written";
  else if (parameter.kind == Kind::MemRef)
    os << ", read and written";
  os << '\n';
}

static void printDeclaration(raw_ostream &os, const std::string &symbol,
                             ArrayRef<std::string> parameters) {
  os << "int " << symbol << '(';
  std::string line = llvm::join(parameters, ", ");
  if (symbol.size() + line.size() > 72)
    line = "\n    " + llvm::join(parameters, ",\n    ");
  os << (parameters.empty() ? "void" : line) << ");\n";
}

static void printFunctions(raw_ostream &os, const Signature &signature) {
  std::vector<std::string> parameters, shapeParameters, dimensions;
  os << "\n/* Runs the kernel.\n";
  for (const Parameter &argument : signature.arguments) {
    printShape(os, argument, /*isResult=*/false);
    bool isScalar = argument.kind == Kind::Scalar;
    parameters.push_back((argument.kind == Kind::Tensor ? "const " : "") +
                         getCType(argument.elementType) +
                         (isScalar ? " " : " *") + argument.name);
    if (isScalar)
      shapeParameters.push_back(parameters.back());
    for (auto [dim, size] : llvm::enumerate(argument.shape))
      if (size == Parameter::kDynamic)
        dimensions.push_back("int64_t " + getDimensionName(argument, dim));
  }
  for (const Parameter &result : signature.results) {
    printShape(os, result, /*isResult=*/true);
    parameters.push_back(getCType(result.elementType) + " *" + result.name);
    if (result.kind != Kind::Scalar)
      shapeParameters.push_back("int64_t *" + getShapeName(result));
  }
  os << " */\n";
  llvm::append_range(parameters, dimensions);
  if (signature.gpu)
    parameters.emplace_back("struct CUstream_st *stream");
  printDeclaration(os, signature.symbol, parameters);
  if (signature.gpu) {
    os << "\n/* The CUresult behind this thread's last ROTA_DRIVER_ERROR. */\n";
    printDeclaration(os, signature.symbol + "_driver_error", {});
  }

  os << "\n/* Checks the sizes, and gives every dimension of each result. */\n";
  llvm::append_range(shapeParameters, dimensions);
  printDeclaration(os, signature.symbol + "_shapes", shapeParameters);
}

std::string rota::getCHeader(ArrayRef<Signature> signatures) {
  std::string text;
  llvm::raw_string_ostream os(text);
  const Signature &first = signatures.front();
  os << "/* Generated by Rota.\n *\n";
  if (first.gpu)
    os << llvm::formatv(kGpuBuffers, llvm::join(first.chips, ", "),
                        first.alignment)
       << kPrologue << "\nstruct CUstream_st;\n";
  else
    os << kCpuBuffers << kPrologue;
  for (const Signature &signature : signatures)
    printFunctions(os, signature);
  os << kEpilogue;
  return text;
}
