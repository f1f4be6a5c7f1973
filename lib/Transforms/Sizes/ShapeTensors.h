//===- ShapeTensors.h - Tensors that hold sizes -----------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_SIZES_SHAPETENSORS_H
#define ROTA_TRANSFORMS_SIZES_SHAPETENSORS_H

#include "SizeBuilder.h"

namespace rota {

/// Returns the element at `position` of a tensor of rank 0 or 1, or null unless
/// the ops that made the tensor show it.
Value getTensorElement(SizeBuilder &builder, Value tensor, int64_t position);

} // namespace rota

#endif // ROTA_TRANSFORMS_SIZES_SHAPETENSORS_H
