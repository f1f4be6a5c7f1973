//===- Reduction.cpp - The operators of atomics and reductions ------------===//

#include "Instructions/Reduction.h"

#include "Instructions/Lanewise.h"

#include <cmath>

using namespace rota;
using namespace rota::sim;

Reduction::Operator sim::takeReductionOperator(Decoder &decoder) {
  Decoder::Names names = {"add", "min", "max", "and", "or",
                          "xor", "inc", "dec", "exch"};
  return static_cast<Reduction::Operator>(
      std::ranges::find(names, decoder.takeOne(names)) - names.begin());
}

static uint64_t reduceElement(Reduction::Operator op, const Type &type,
                              uint64_t a, uint64_t b) {
  if (type.isFloat() && op <= Reduction::Max) {
    double x = decodeFloat(*type.format, a), y = decodeFloat(*type.format, b);
    return encodeFloat(*type.format, op == Reduction::Add   ? x + y
                                     : op == Reduction::Min ? std::fmin(x, y)
                                                            : std::fmax(x, y));
  }
  switch (op) {
  case Reduction::Add:
    return a + b;
  case Reduction::Min:
    return type.isLess(a, b) ? a : b;
  case Reduction::Max:
    return type.isLess(a, b) ? b : a;
  case Reduction::And:
    return a & b;
  case Reduction::Or:
    return a | b;
  case Reduction::Xor:
    return a ^ b;
  case Reduction::Increment:
    return a >= b ? 0 : a + 1;
  case Reduction::Decrement:
    return a == 0 || a > b ? b : a - 1;
  case Reduction::Exchange:
    break;
  }
  return b;
}

uint64_t Reduction::operator()(uint64_t old, uint64_t value) const {
  return forEachElement(*type, [&](uint64_t a, uint64_t b) {
    return reduceElement(op, *type, a, b);
  })(old, value);
}
