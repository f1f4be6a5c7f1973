//===- Scalar.h - A Python number as a C argument ---------------*- C++ -*-===//

#ifndef ROTA_LIB_PYTHON_NATIVE_SCALAR_H
#define ROTA_LIB_PYTHON_NATIVE_SCALAR_H

#include "Object.h"
#include "rota/Runtime/ElementType.h"
#include "rota/Runtime/Result.h"

namespace rota::python {

/// The bits of `number` as a `type`. A float may be rounded, but an integer
/// must fit. A problem continues a sentence that starts with the argument's
/// name.
Result<uint64_t> encodeScalar(PyObject *number, ElementType type);

} // namespace rota::python

#endif // ROTA_LIB_PYTHON_NATIVE_SCALAR_H
