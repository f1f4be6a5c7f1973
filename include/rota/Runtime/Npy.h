//===- Npy.h - NumPy's file format ------------------------------*- C++ -*-===//

#ifndef ROTA_RUNTIME_NPY_H
#define ROTA_RUNTIME_NPY_H

#include "rota/Runtime/Signature.h"
#include "rota/Runtime/Tensor.h"

#include <istream>

namespace rota {

/// Reads the one array in `stream`, which must have the type and shape of
/// `parameter`. The tensor is row-major and in this machine's byte order,
/// whatever the file's were.
Result<Tensor> readNpy(std::istream &stream, const Parameter &parameter);

/// Likewise from a file, which a problem then names. `-` is standard input.
Result<Tensor> readNpyFile(const std::string &path, const Parameter &parameter);

/// What precedes the tensor's bytes in its file.
std::string getNpyPreamble(const Tensor &tensor);

} // namespace rota

#endif // ROTA_RUNTIME_NPY_H
