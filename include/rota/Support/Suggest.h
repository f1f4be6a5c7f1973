//===- Suggest.h - The nearest name, for error messages ---------*- C++ -*-===//

#ifndef ROTA_SUPPORT_SUGGEST_H
#define ROTA_SUPPORT_SUGGEST_H

#include "rota/Support/LLVM.h"

#include <string>

namespace rota {

/// Returns "; did you mean 'NAME'?" for the candidate nearest to `typed`, or
/// nothing if none is near. A qualified candidate (`cpu/matmul.mc`) is as near
/// as its nearest suffix (`matmul.mc`, `mc`).
std::string suggestNearest(StringRef typed, ArrayRef<std::string> candidates);

} // namespace rota

#endif // ROTA_SUPPORT_SUGGEST_H
