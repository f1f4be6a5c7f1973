//===- FitInputs.cpp - Loops sized by the destination ---------------------===//

#include "rota/Transforms/CPU/FitInputs.h"

#include "rota/Transforms/Indices/IndexAlgebra.h"

using namespace rota;

static void fitInput(RewriterBase &rewriter, OpOperand &input,
                     OpOperand &dest) {
  auto op = cast<linalg::LinalgOp>(input.getOwner());
  IndexAlgebra algebra(op.getContext());
  SmallVector<IndexExpr> own = algebra.readSizes(input.get()), fitted = own;
  for (auto [size, index] :
       llvm::zip_equal(fitted, op.getMatchingIndexingMap(&input).getResults()))
    if (std::optional<unsigned> dim =
            op.getMatchingIndexingMap(&dest).getResultPosition(index);
        dim && isa<AffineDimExpr>(index))
      size = algebra.readSize(dest.get(), *dim);
  if (fitted == own)
    return;

  SmallVector<OpFoldResult> zeros(own.size(), rewriter.getIndexAttr(0));
  SmallVector<OpFoldResult> ones(own.size(), rewriter.getIndexAttr(1));
  Value slice = tensor::ExtractSliceOp::create(
      rewriter, op.getLoc(), input.get(), zeros,
      algebra.build(rewriter, op.getLoc(), fitted), ones);
  rewriter.modifyOpInPlace(op, [&] { input.set(slice); });
}

void rota::fitInputs(RewriterBase &rewriter, linalg::LinalgOp op) {
  if (op.getNumDpsInits() == 0 || !op.hasPureTensorSemantics())
    return;
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  for (OpOperand *input : op.getDpsInputOperands())
    if (isa<RankedTensorType>(input->get().getType()))
      fitInput(rewriter, *input, *op.getDpsInitOperand(0));
}
