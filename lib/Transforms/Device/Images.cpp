//===- Images.cpp - A binary's code, as the support code reads it ---------===//

#include "Images.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "llvm/Support/EndianStream.h"

using namespace rota;

namespace {
struct Image {
  StringRef bytes;
  bool isPtx = false;
  /// The range of compute capabilities that it runs on.
  uint32_t oldest = 0, newest = UINT32_MAX;
};
} // namespace

static std::optional<Image> describeImage(gpu::ObjectAttr object) {
  auto target = dyn_cast<NVVM::NVVMTargetAttr>(object.getTarget());
  gpu::CompilationTarget format = object.getFormat();
  if (!target || format == gpu::CompilationTarget::Offload)
    return std::nullopt;
  Image image = {object.getObject(),
                 format == gpu::CompilationTarget::Assembly};
  if (object.getObject().empty())
    return std::nullopt;
  StringRef chip = target.getChip();
  if (!chip.consume_front("sm_") || chip.consumeInteger(10, image.oldest))
    return std::nullopt;
  // A chip with a suffix has features that its successors lack. A cubin is for
  // one major version, and PTX is for all later ones too.
  if (chip == "a")
    image.newest = image.oldest;
  else if (format == gpu::CompilationTarget::Binary)
    image.newest = (image.oldest / 10 * 10) + 9;
  return image;
}

static SmallVector<Image> getImages(gpu::BinaryOp binary) {
  SmallVector<Image> images;
  for (auto object : binary.getObjects().getAsRange<gpu::ObjectAttr>())
    if (std::optional<Image> image = describeImage(object))
      images.push_back(*image);
  return images;
}

bool rota::hasImages(gpu::BinaryOp binary) {
  return !getImages(binary).empty();
}

std::string rota::packImages(gpu::BinaryOp binary) {
  SmallVector<Image> images = getImages(binary);
  // Cubins go first, and of each kind the most specific.
  llvm::sort(images, [](const Image &left, const Image &right) {
    return std::tie(left.isPtx, right.oldest, left.newest) <
           std::tie(right.isPtx, left.oldest, right.newest);
  });

  std::string packed;
  llvm::raw_string_ostream os(packed);
  llvm::support::endian::Writer writer(os, llvm::endianness::little);
  for (const Image &image : images) {
    // The padding also ends a PTX text.
    uint64_t size = llvm::alignTo(image.bytes.size() + 1, kImageAlignment);
    writer.write<uint32_t>({image.oldest, image.newest});
    writer.write(size);
    os << image.bytes;
    os.write_zeros(size - image.bytes.size());
  }
  os.write_zeros(kImageAlignment);
  return packed;
}
