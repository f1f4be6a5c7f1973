//===- CNames.h - The names in a kernel's C interface -----------*- C++ -*-===//

#ifndef ROTA_TARGET_CNAMES_H
#define ROTA_TARGET_CNAMES_H

#include "rota/Runtime/Signature.h"
#include "rota/Support/LLVM.h"

namespace rota {

/// The C entry point of the payload function called `name`.
std::string getCSymbol(StringRef name);

/// Every symbol that a kernel exports for the entry point `symbol`.
std::vector<std::string> getExportedSymbols(StringRef symbol);

/// The C parameters that hold a size of an argument, and a result's shape.
std::string getDimensionName(const Parameter &argument, size_t dimension);
std::string getShapeName(const Parameter &result);

/// Turns the parameters' names, which may be empty, into ones that are valid in
/// C and C++ and distinct from each other and from the names derived from them.
void assignCNames(Signature &signature);

} // namespace rota

#endif // ROTA_TARGET_CNAMES_H
