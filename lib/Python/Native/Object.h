//===- Object.h - An owned Python reference ---------------------*- C++ -*-===//

#ifndef ROTA_LIB_PYTHON_NATIVE_OBJECT_H
#define ROTA_LIB_PYTHON_NATIVE_OBJECT_H

#include <Python.h>

#include <memory>

namespace rota::python {

struct DropReference {
  void operator()(PyObject *object) const { Py_DecRef(object); }
};

/// Null where the call that made it has raised an exception.
using Object = std::unique_ptr<PyObject, DropReference>;

} // namespace rota::python

#endif // ROTA_LIB_PYTHON_NATIVE_OBJECT_H
