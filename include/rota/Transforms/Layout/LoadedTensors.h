//===- LoadedTensors.h - Tensors that show a buffer -------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_LAYOUT_LOADEDTENSORS_H
#define ROTA_TRANSFORMS_LAYOUT_LOADEDTENSORS_H

#include "rota/Support/LLVM.h"

namespace rota {

/// Whether `until` would find in `tensors` what they first held. One that comes
/// from `bufferization.to_tensor` changes with its buffer.
bool stayUnchanged(ValueRange tensors, Operation *until);

} // namespace rota

#endif // ROTA_TRANSFORMS_LAYOUT_LOADEDTENSORS_H
