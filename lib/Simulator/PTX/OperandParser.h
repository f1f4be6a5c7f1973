//===- OperandParser.h - Parses operands and constants ----------*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_PTX_OPERANDPARSER_H
#define ROTA_LIB_SIMULATOR_PTX_OPERANDPARSER_H

#include "PTX/Lexer.h"

namespace rota::sim {

/// Brackets and scopes nest no deeper, so that bad input cannot use up the
/// stack.
constexpr unsigned kMaxNesting = 200;

Operand parseOperand(Lexer &lexer, unsigned depth = 0);

/// A literal, a constant expression, or a name with an offset.
Operand parseScalar(Lexer &lexer);

/// One integer literal, from `least` to `most`.
uint64_t parseCount(Lexer &lexer, uint64_t least = 0,
                    uint64_t most = UINT32_MAX);

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_PTX_OPERANDPARSER_H
