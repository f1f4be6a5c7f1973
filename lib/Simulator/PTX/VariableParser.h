//===- VariableParser.h - Parses declarations of variables ------*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_PTX_VARIABLEPARSER_H
#define ROTA_LIB_SIMULATOR_PTX_VARIABLEPARSER_H

#include "PTX/Lexer.h"

namespace rota::sim {

/// The state space that a directive such as `.shared` declares.
std::optional<Space> getDeclaredSpace(std::string_view directive);

/// Parses what the names of a declaration share: `.shared .align 8 .b8`.
Variable parseVariableType(Lexer &lexer);

/// Parses one name, with its dimensions and its initializer.
Variable parseDeclarator(Lexer &lexer, Variable variable);

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_PTX_VARIABLEPARSER_H
