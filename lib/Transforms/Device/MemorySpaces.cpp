//===- MemorySpaces.cpp - NVIDIA's numbers for memory spaces --------------===//

#include "MemorySpaces.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace rota;
using namespace llvm::NVPTXAS;

gpu::AddressSpace rota::getAddressSpace(BaseMemRefType type) {
  Attribute space = type.getMemorySpace();
  if (auto named = dyn_cast_if_present<gpu::AddressSpaceAttr>(space))
    return named.getValue();
  auto number = dyn_cast_if_present<IntegerAttr>(space);
  if (number && number.getValue() == ADDRESS_SPACE_SHARED)
    return gpu::AddressSpace::Workgroup;
  if (number && number.getValue() == ADDRESS_SPACE_LOCAL)
    return gpu::AddressSpace::Private;
  return gpu::AddressSpace::Global;
}

void rota::numberAddressSpaces(Operation *root) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](gpu::AddressSpaceAttr space) {
    bool isShared = space.getValue() == gpu::AddressSpace::Workgroup;
    return Builder(root).getI64IntegerAttr(isShared ? ADDRESS_SPACE_SHARED
                                                    : ADDRESS_SPACE_GENERIC);
  });
  // An op's own attribute, such as a barrier's, keeps the name.
  AttrTypeReplacer inTypes;
  inTypes.addReplacement([&](Type type) {
    return std::pair(replacer.replace(type), WalkResult::skip());
  });
  inTypes.recursivelyReplaceElementsIn(root, /*replaceAttrs=*/true,
                                       /*replaceLocs=*/false,
                                       /*replaceTypes=*/true);
}
