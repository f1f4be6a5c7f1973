//===- Scalar.cpp - A Python number as a C argument -----------------------===//

#include "Scalar.h"

#include "Array.h"

#include <bit>

using namespace rota;
using namespace rota::python;

static Result<uint64_t> encodeFloat(PyObject *number, ElementType type) {
  double value = PyFloat_AsDouble(number);
  if (PyErr_Occurred())
    return makeProblem("is no real number: ", takeErrorMessage());
  return encodeElement(type, value);
}

static Result<uint64_t> encodeInteger(PyObject *number, ElementType type) {
  Object integer(PyNumber_Index(number));
  if (!integer && type == ElementType::I1) {
    // NumPy's bool is no integer, but it is an array of rank 0.
    PyErr_Clear();
    Array truth;
    if (truth.borrow(number, nullptr) && !truth.gpu && truth.type == type &&
        truth.shape.empty())
      return *truth.data != 0;
    return makeProblem("is no bool");
  }
  if (!integer)
    return makeProblem("is no integer: ", takeErrorMessage());

  size_t bits = type == ElementType::I1 ? 1 : 8 * getByteSize(type);
  uint64_t value = PyLong_AsUnsignedLongLong(integer.get());
  bool fits = !PyErr_Occurred() && std::bit_width(value) <= bits;
  // MLIR's plain integers have no sign, and so take either range.
  if (PyErr_Occurred() && getName(type).starts_with('i') && bits > 1) {
    PyErr_Clear();
    value = PyLong_AsLongLong(integer.get());
    fits = !PyErr_Occurred() && std::bit_width(~value) < bits;
  }
  PyErr_Clear();
  if (!fits)
    return makeProblem("is out of the range of ", getName(type));
  return value;
}

Result<uint64_t> python::encodeScalar(PyObject *number, ElementType type) {
  return isFloat(type) ? encodeFloat(number, type)
                       : encodeInteger(number, type);
}
