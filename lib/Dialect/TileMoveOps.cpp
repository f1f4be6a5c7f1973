//===- TileMoveOps.cpp - Tiles on their way -------------------------------===//

#include "rota/Dialect/TileMoveOps.h"

#include "mlir/IR/TypeUtilities.h"

using namespace rota;

static ParseResult
parseElementTypes(OpAsmParser &,
                  ArrayRef<OpAsmParser::UnresolvedOperand> values, Type buffer,
                  SmallVectorImpl<Type> &types) {
  types.assign(values.size(), getElementTypeOrSelf(buffer));
  return success();
}

static void printElementTypes(OpAsmPrinter &, Operation *, ValueRange, Type,
                              TypeRange) {}

#define GET_OP_CLASSES
#include "rota/Dialect/TileMoveOps.cpp.inc"

/// Returns the bytes of one of the box's lines.
static FailureOr<int64_t> verifyBox(Operation *op, MemRefType type,
                                    ArrayRef<int64_t> box) {
  constexpr int64_t kMaxSide = 1 << 16;
  if (type.getRank() < 2 || !type.isLastDimUnitStride() ||
      !type.getElementType().isIntOrFloat() ||
      !llvm::is_contained({8U, 16U, 32U}, type.getElementTypeBitWidth()))
    return op->emitOpError("needs dense rows of numbers of 1, 2 or 4 bytes");
  if (std::ssize(box) != type.getRank() || *llvm::min_element(box) < 1 ||
      *llvm::max_element(box) > kMaxSide)
    return op->emitOpError("needs a size from 1 to ")
           << kMaxSide << " for each dimension";
  return box.back() * type.getElementTypeBitWidth() / 8;
}

unsigned FetchTileOp::getLineDim() {
  ArrayRef<int64_t> outer = getBox().drop_back();
  return llvm::max_element(outer) - outer.begin();
}

LogicalResult FetchTileOp::verify() {
  ArrayRef<int64_t> box = getBox();
  FailureOr<int64_t> bytes = verifyBox(*this, getSource().getType(), box);
  if (failed(bytes))
    return failure();
  if (getIndices().size() != box.size() || getInBounds().size() != box.size())
    return emitOpError("needs an index and a flag for each dimension");
  if (llvm::count(box, 1) != std::ssize(box) - 2 ||
      box[getLineDim()] % 8 != 0 || bytes.value_or(0) % getSpan() != 0)
    return emitOpError("needs a multiple of 8 lines, made of whole spans");
  return success();
}

LogicalResult StoreFragmentsOp::verify() {
  MemRefType type = getDest().getType();
  auto isDim = [&](int64_t dim) { return dim >= 0 && dim < type.getRank(); };
  if (getDims().size() != 2 || getInBounds().size() != 2 ||
      !llvm::all_of(getDims(), isDim) || llvm::all_equal(getDims()))
    return emitOpError("needs two of the buffer's dimensions, and two flags");
  if (std::ssize(getIndices()) != type.getRank() ||
      !type.getLayout().isIdentity())
    return emitOpError("needs a dense buffer, and an index for each dimension");
  if (getValues().empty() || getColumns() % 16 != 0 ||
      llvm::count(getValues().getTypes(), type.getElementType()) !=
          std::ssize(getValues()))
    return emitOpError("needs 8 of the buffer's elements for every 16 columns");
  return success();
}

Type TensorMapOp::getStorageType(MLIRContext *context) {
  return LLVM::LLVMArrayType::get(IntegerType::get(context, 8), kBytes);
}

LogicalResult TensorMapOp::verify() {
  FailureOr<int64_t> bytes = verifyBox(*this, getSource().getType(), getBox());
  if (failed(bytes))
    return failure();
  if (std::ssize(getBox()) > kMaxRank || *llvm::max_element(getBox()) > kMaxBox)
    return emitOpError("allows ") << kMaxRank << " sizes of up to " << kMaxBox;
  if (!llvm::is_contained({32, 64, 128}, bytes.value_or(0)))
    return emitOpError("needs lines of 32, 64 or 128 bytes");
  return success();
}
