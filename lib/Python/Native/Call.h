//===- Call.h - One call of a kernel from Python ----------------*- C++ -*-===//

#ifndef ROTA_LIB_PYTHON_NATIVE_CALL_H
#define ROTA_LIB_PYTHON_NATIVE_CALL_H

#include "Array.h"
#include "rota/Runtime/CompiledKernel.h"

namespace rota::python {

/// Checks Python objects against a kernel's signature, and runs it on them.
/// Where a method fails with an exception pending, that takes the problem's
/// place.
class Call {
public:
  /// `owner` is the `rota.Kernel`, whose methods make the results, and run a
  /// GPU's kernel on host arrays.
  Call(PyObject *owner, const CompiledKernel &kernel, StreamChoice stream);

  /// `out` is None, an array, or a sequence with an array for each result.
  Status bind(PyObject *arguments, PyObject *out);

  /// Other Python threads run meanwhile.
  Status run(int threads);

  /// None, the only result, or a tuple.
  Object getResults();

private:
  /// An argument or a result.
  struct Operand {
    const Parameter *parameter = nullptr;
    bool isResult = false;
    Object object;
    Array array;
    /// The bits of a scalar argument, in little-endian order.
    uint64_t scalar = 0;

    bool isByValue() const {
      return !isResult && parameter->kind == Parameter::Kind::Scalar;
    }
    bool isWritten() const {
      return isResult || parameter->kind == Parameter::Kind::MemRef;
    }
  };

  std::string describe(const Operand &operand) const;
  Status bindArgument(Operand &operand);
  Status bindArray(Operand &operand, const Extents &shape);
  Status takeResults(PyObject *out);
  Result<std::vector<Extents>> computeResultShapes();
  Status allocate(Operand &result, const Extents &shape);
  Status checkPlacement();
  void appendDynamicSizes(std::vector<void *> &parameters);
  Status runInPlace(int threads);
  Status runOnCopies();

  PyObject *owner;
  const CompiledKernel &kernel;
  const Signature &signature;
  StreamChoice stream;
  std::vector<Operand> operands;
  std::span<Operand> arguments, results;
  /// The first array, whose device and library the others follow.
  const Operand *leader = nullptr;
};

} // namespace rota::python

#endif // ROTA_LIB_PYTHON_NATIVE_CALL_H
