//===- CHeader.h - The header of a compiled kernel --------------*- C++ -*-===//

#ifndef ROTA_TARGET_CHEADER_H
#define ROTA_TARGET_CHEADER_H

#include "rota/Runtime/Signature.h"
#include "rota/Support/LLVM.h"

namespace rota {

/// The text of a header, valid as C and as C++, that declares `signatures`.
std::string getCHeader(ArrayRef<Signature> signatures);

} // namespace rota

#endif // ROTA_TARGET_CHEADER_H
