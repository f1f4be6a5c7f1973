//===- VectorPieces.h - A vector as registers -------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_CPU_VECTORPIECES_H
#define ROTA_LIB_TRANSFORMS_CPU_VECTORPIECES_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/BuiltinTypes.h"

namespace rota {

/// Cuts a vector, in row-major order, into 1-D pieces of at most `lanes`
/// elements. Pieces run along the last dimension that is not 1, and so unit
/// dimensions make no difference:
///
///   vector<2x12x1>, 8 lanes:   row 0: <8> <4>   row 1: <8> <4>
class VectorPieces {
public:
  VectorPieces(VectorType type, int64_t lanes) : type(type), lanes(lanes) {
    laneDim = type.getRank() - 1;
    while (laneDim > 0 && type.getDimSize(laneDim) == 1)
      --laneDim;
  }

  int64_t getLaneDim() const { return laneDim; }
  int64_t getRowLength() const { return type.getDimSize(laneDim); }
  int64_t getNumRows() const { return type.getNumElements() / getRowLength(); }

  /// The position in the vector of a row's first element.
  SmallVector<int64_t> getRowPosition(int64_t row) const {
    return delinearize(row * getRowLength(), computeStrides(type.getShape()));
  }

  struct Piece {
    int64_t start;
    VectorType type;
  };

  /// The pieces of any one row.
  SmallVector<Piece> getRow() const {
    SmallVector<Piece> row;
    for (int64_t start = 0; start < getRowLength(); start += lanes)
      row.push_back(
          {start, VectorType::get(std::min(lanes, getRowLength() - start),
                                  type.getElementType())});
    return row;
  }

  SmallVector<Type> getTypes() const {
    SmallVector<Type> types;
    for (int64_t row = 0; row < getNumRows(); ++row)
      for (Piece piece : getRow())
        types.push_back(piece.type);
    return types;
  }

private:
  VectorType type;
  int64_t lanes, laneDim;
};

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_CPU_VECTORPIECES_H
