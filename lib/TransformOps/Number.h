//===- Number.h - A number or a param ---------------------------*- C++ -*-===//
//
// 4   or   %size
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_LIB_TRANSFORMOPS_NUMBER_H
#define ROTA_LIB_TRANSFORMOPS_NUMBER_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/OpImplementation.h"

namespace rota {

/// A param leaves `ShapedType::kDynamic` in `literal`, as in a list of sizes.
inline ParseResult
parseNumber(OpAsmParser &parser,
            std::optional<OpAsmParser::UnresolvedOperand> &param,
            IntegerAttr &literal) {
  int64_t value = ShapedType::kDynamic;
  OpAsmParser::UnresolvedOperand operand;
  if (OptionalParseResult result = parser.parseOptionalOperand(operand);
      result.has_value()) {
    if (failed(*result))
      return failure();
    param = operand;
  } else if (parser.parseInteger(value)) {
    return failure();
  }
  literal = parser.getBuilder().getI64IntegerAttr(value);
  return success();
}

inline void printNumber(OpAsmPrinter &printer, Operation *, Value param,
                        IntegerAttr literal) {
  if (param)
    printer << param;
  else
    printer << literal.getInt();
}

} // namespace rota

#endif // ROTA_LIB_TRANSFORMOPS_NUMBER_H
