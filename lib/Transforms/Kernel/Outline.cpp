//===- Outline.cpp - A kernel's ops, shapes and types ---------------------===//

#include "rota/Transforms/Kernel/Outline.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/StringExtras.h"

using namespace rota;

static bool doesWork(Operation &op) {
  return !op.hasTrait<OpTrait::ConstantLike>() &&
         !op.hasTrait<OpTrait::IsTerminator>() &&
         !isa<tensor::EmptyOp, tensor::DimOp>(op);
}

static void printTypes(raw_ostream &os, TypeRange types) {
  llvm::interleaveComma(types, os, [&](Type type) {
    std::string text = llvm::formatv("{0}", type);
    StringRef spelling = text;
    if (spelling.consume_front("tensor<"))
      spelling.consume_back(">");
    os << spelling;
  });
}

/// The attributes that say which elements an op reads, such as a permutation.
static void printAccessPattern(raw_ostream &os, Operation &op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (structured && (isa<linalg::GenericOp, linalg::ContractOp>(op) ||
                     structured.hasUserDefinedMaps())) {
    os << ' ';
    for (AffineMap map : structured.getIndexingMapsArray()) {
      os << '[';
      llvm::interleaveComma(map.getResults(), os);
      os << ']';
    }
  }
  for (NamedAttribute attribute : op.getAttrs()) {
    SmallVector<int64_t> numbers;
    if (auto array = dyn_cast<DenseI64ArrayAttr>(attribute.getValue()))
      numbers.assign(array.asArrayRef());
    if (auto steps = dyn_cast<DenseIntElementsAttr>(attribute.getValue());
        steps && steps.getElementType().isInteger(64))
      llvm::append_range(numbers, steps.getValues<int64_t>());
    if (numbers.empty())
      continue;
    os << ' ' << attribute.getName().strref() << '=';
    llvm::interleave(
        numbers, os,
        [&](int64_t number) {
          ShapedType::isDynamic(number) ? os << '?' : os << number;
        },
        ",");
  }
}

static std::string describe(Operation &op) {
  std::string text = op.getName().getStringRef().str();
  llvm::raw_string_ostream os(text);
  if (llvm::any_of(op.getOperandTypes(), llvm::IsaPred<ShapedType>) ||
      llvm::any_of(op.getResultTypes(), llvm::IsaPred<ShapedType>)) {
    os << '(';
    printTypes(os, op.getOperandTypes());
    os << ')';
    if (!isa<DestinationStyleOpInterface>(op) && op.getNumResults() != 0)
      printTypes(os << " -> ", op.getResultTypes());
    printAccessPattern(os, op);
  }

  // The name of any other linalg op implies its body.
  bool hasOwnBody = !isa<linalg::LinalgOp>(op) ||
                    isa<linalg::GenericOp, linalg::MapOp, linalg::ReduceOp,
                        linalg::ElementwiseOp>(op);
  if (hasOwnBody)
    if (std::vector<std::string> body = getOutline(&op); !body.empty())
      os << " {" << llvm::join(body, "; ") << '}';
  return text;
}

std::vector<std::string> rota::getOutline(Operation *kernel) {
  std::vector<std::string> lines;
  for (Region &region : kernel->getRegions())
    for (Operation &op : region.getOps())
      if (doesWork(op))
        lines.push_back(describe(op));
  return lines;
}
