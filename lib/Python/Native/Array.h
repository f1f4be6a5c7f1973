//===- Array.h - A view of a Python object's elements -----------*- C++ -*-===//

#ifndef ROTA_LIB_PYTHON_NATIVE_ARRAY_H
#define ROTA_LIB_PYTHON_NATIVE_ARRAY_H

#include "DLPack.h"
#include "Object.h"
#include "rota/Runtime/Tensor.h"

namespace rota::python {

/// The CUDA stream of a call. Unless the caller names one, the first array on a
/// GPU decides.
using StreamChoice = std::optional<void *>;

/// Keeps the elements where they are for as long as it lives.
class Array {
public:
  Array() = default;
  Array(const Array &) = delete;
  Array &operator=(const Array &) = delete;
  ~Array();

  /// Takes the buffer protocol or DLPack. `stream` is null for a CPU's kernel.
  /// A problem continues a sentence that starts with the array's name.
  Status borrow(PyObject *object, StreamChoice *stream);

  bool overlaps(const Array &other) const {
    return size > 0 && other.size > 0 && data < other.data + other.size &&
           other.data < data + size;
  }

  char *data = nullptr;
  /// In bytes.
  size_t size = 0;
  ElementType type = ElementType::F32;
  std::span<const int64_t> shape;
  bool isWritable = false;
  /// The ordinal of the GPU that holds it.
  std::optional<int> gpu;

private:
  Status borrowBuffer(PyObject *object);
  Status borrowThroughTable(PyObject *object,
                            const dlpack::ExchangeTable &table,
                            StreamChoice *stream);
  Status borrowCapsule(PyObject *object, StreamChoice *stream);
  Status view(const dlpack::VersionedTensor &tensor);
  Status view(const dlpack::Tensor &tensor);
  /// What PyTorch knows of a tensor, and DLPack cannot say.
  Status checkTorchFlags(PyObject *object);
  /// `unit` is the stride from one element to the next.
  Status requireDense(const int64_t *strides, int64_t unit);

  Py_buffer buffer = {};
  Object capsule;
  dlpack::VersionedTensor *exported = nullptr;
};

/// Clears the pending exception, and returns its message.
std::string takeErrorMessage();

} // namespace rota::python

#endif // ROTA_LIB_PYTHON_NATIVE_ARRAY_H
