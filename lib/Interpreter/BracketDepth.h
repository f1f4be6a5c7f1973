//===- BracketDepth.h - How deeply a text nests -----------------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_BRACKETDEPTH_H
#define ROTA_LIB_INTERPRETER_BRACKETDEPTH_H

#include "rota/Support/LLVM.h"

#include "llvm/Support/SMLoc.h"

namespace rota {

/// The first bracket of MLIR text that lies inside `maxDepth` others, if there
/// is one. The parser recurses for each, and has no limit of its own.
std::optional<SMLoc> findTooDeepBracket(StringRef text, uint64_t maxDepth);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_BRACKETDEPTH_H
