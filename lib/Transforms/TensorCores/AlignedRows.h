//===- AlignedRows.h - Rows at multiples of 16 bytes ------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_TENSORCORES_ALIGNEDROWS_H
#define ROTA_LIB_TRANSFORMS_TENSORCORES_ALIGNEDROWS_H

#include "ThreadCode.h"

namespace rota {

/// Whether each row of `tensor` is known to be a multiple of 16 bytes long.
bool hasAlignedRows(Value tensor);

/// Returns a view of `sizes` with the elements of the dense `buffer`, in which
/// each row starts at such a multiple. Copies the buffer unless it is so.
Value alignRows(ThreadCode &code, Value buffer, ArrayRef<OpFoldResult> sizes);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_TENSORCORES_ALIGNEDROWS_H
