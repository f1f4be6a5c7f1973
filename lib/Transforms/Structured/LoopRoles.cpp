//===- LoopRoles.cpp - Loops by layout ------------------------------------===//

#include "rota/Transforms/Structured/LoopRoles.h"

#include "rota/Transforms/Structured/Product.h"

using namespace rota;

LoopRoles rota::findLoopRoles(Operation *op) {
  SmallVector<AffineMap> inputs;
  for (OpOperand *input :
       cast<DestinationStyleOpInterface>(op).getDpsInputOperands())
    inputs.push_back(getIndexingMap(*input));
  AffineMap result = getIndexingMap(op->getResult(0)), largest = result;

  LoopRoles roles;
  roles.depth = findLongestReduction(op);
  roles.slides = roles.depth >= 0 && llvm::any_of(inputs, slides);
  if (roles.depth >= 0 && !roles.slides && !inputs.empty())
    largest = *llvm::max_element(inputs, [](AffineMap a, AffineMap b) {
      return a.getNumResults() < b.getNumResults();
    });
  roles.fastest = findInnermostLoop(op, largest);
  roles.reducesRows = roles.fastest >= 0 && isReduction(op, roles.fastest);
  roles.next = findInnermostLoop(op, result, [&](unsigned loop) {
    return loop != roles.fastest && !isReduction(op, loop);
  });
  for (AffineMap input : inputs)
    if (int64_t loop = findInnermostLoop(op, input);
        roles.depth < 0 && roles.fastest >= 0 && loop != roles.fastest &&
        input.isFunctionOfDim(roles.fastest))
      roles.crossing = loop;
  return roles;
}
