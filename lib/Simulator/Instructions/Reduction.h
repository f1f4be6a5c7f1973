//===- Reduction.h - The operators of atomics and reductions ----*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_INSTRUCTIONS_REDUCTION_H
#define ROTA_LIB_SIMULATOR_INSTRUCTIONS_REDUCTION_H

#include "Program/Decoder.h"

namespace rota::sim {

struct Reduction {
  enum Operator : uint8_t {
    Add,
    Min,
    Max,
    And,
    Or,
    Xor,
    Increment,
    Decrement,
    Exchange
  };

  Operator op;
  const Type *type;

  /// Combines raw bits, element by element.
  uint64_t operator()(uint64_t old, uint64_t value) const;
};

/// Takes `.add`, `.min` or the like.
Reduction::Operator takeReductionOperator(Decoder &decoder);

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_INSTRUCTIONS_REDUCTION_H
