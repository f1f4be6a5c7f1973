//===- EmitKind.h - The files that a kernel can become ----------*- C++ -*-===//

#ifndef ROTA_TARGET_EMITKIND_H
#define ROTA_TARGET_EMITKIND_H

#include <cstdint>

namespace rota {

enum class EmitKind : uint8_t {
  SharedLibrary,
  Object,
  LLVM,
  Assembly,
  Ptx,
  Cubin
};

} // namespace rota

#endif // ROTA_TARGET_EMITKIND_H
