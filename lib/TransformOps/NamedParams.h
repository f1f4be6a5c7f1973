//===- NamedParams.h - Params with names ------------------------*- C++ -*-===//
//
// with (rows = %m : !transform.param<i64>, columns = %n : ...)
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_LIB_TRANSFORMOPS_NAMEDPARAMS_H
#define ROTA_LIB_TRANSFORMOPS_NAMEDPARAMS_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/OpImplementation.h"

namespace rota {

inline ParseResult
parseNamedParams(OpAsmParser &parser, ArrayAttr &names,
                 SmallVectorImpl<OpAsmParser::UnresolvedOperand> &params,
                 SmallVectorImpl<Type> &types) {
  SmallVector<Attribute> parsed;
  auto parseEntry = [&]() -> ParseResult {
    std::string name;
    if (parser.parseKeywordOrString(&name) || parser.parseEqual() ||
        parser.parseOperand(params.emplace_back()) ||
        parser.parseColonType(types.emplace_back()))
      return failure();
    parsed.push_back(parser.getBuilder().getStringAttr(name));
    return success();
  };
  if (succeeded(parser.parseOptionalKeyword("with")) &&
      parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, parseEntry))
    return failure();
  names = parser.getBuilder().getArrayAttr(parsed);
  return success();
}

inline void printNamedParams(OpAsmPrinter &printer, Operation *,
                             ArrayAttr names, OperandRange params, TypeRange) {
  if (params.empty())
    return;
  printer << " with (";
  llvm::interleaveComma(llvm::zip(names.getAsValueRange<StringAttr>(), params),
                        printer, [&](auto entry) {
                          auto [name, param] = entry;
                          printer.printKeywordOrString(name);
                          printer << " = " << param << " : " << param.getType();
                        });
  printer << ")";
}

template <typename Op>
LogicalResult verifyNamedParams(Op op) {
  if (op.getParamNames().size() != op.getParams().size())
    return op.emitOpError("needs one name for each param");
  return success();
}

} // namespace rota

#endif // ROTA_LIB_TRANSFORMOPS_NAMEDPARAMS_H
