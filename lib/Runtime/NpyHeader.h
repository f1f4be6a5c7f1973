//===- NpyHeader.h - The Python literal that opens a .npy file --*- C++ -*-===//

#ifndef ROTA_LIB_RUNTIME_NPYHEADER_H
#define ROTA_LIB_RUNTIME_NPYHEADER_H

#include "rota/Runtime/Tensor.h"

namespace rota {

struct NpyHeader {
  /// The array-protocol type string, such as `<f4`.
  std::string descr;
  bool isFortranOrder = false;
  Extents shape;
};

/// Parses `{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }`.
Result<NpyHeader> parseNpyHeader(std::string_view text);

} // namespace rota

#endif // ROTA_LIB_RUNTIME_NPYHEADER_H
