//===- UnwrittenReads.cpp - Does a read of garbage matter? ----------------===//

#include "UnwrittenReads.h"

using namespace rota;
using namespace rota::tracking;

/// Repeated, these are zero, a NaN, a huge float and a hugely negative one. A
/// product with zero keeps the NaN, and a maximum or a minimum keeps one of the
/// last two.
static constexpr std::array<uint8_t, 4> kBytes = {0x00, 0xff, 0x7b, 0xeb};

static bool isFilledWith(StringRef bytes, uint8_t byte) {
  return llvm::all_of(bytes, [&](uint8_t held) { return held == byte; });
}

/// The first element that differs. If `after` was filled with `ownByte`, that
/// is apart from the elements which neither run wrote.
static std::optional<size_t> findChange(const Tensor &before,
                                        const Tensor &after,
                                        std::optional<uint8_t> ownByte) {
  if (before.getBytes() == after.getBytes())
    return std::nullopt;
  size_t size = getByteSize(before.getType());
  for (size_t index = 0; index < before.size(); ++index) {
    StringRef was = before.getBytes().substr(index * size, size);
    StringRef is = after.getBytes().substr(index * size, size);
    if (was != is && !(ownByte && isFilledWith(was, Filling::kUsualByte) &&
                       isFilledWith(is, *ownByte)))
      return index;
  }
  return std::nullopt;
}

/// Says what `filling` changes, or nothing.
static std::string describeChange(const UnwrittenReads &reads,
                                  const Filling &filling,
                                  const llvm::BitVector &excused) {
  Observation other = reads.probe.observe(reads.arguments, filling);
  if (other.hasEndedWell() != reads.usual.hasEndedWell())
    return "whether the kernel fails";
  std::vector<Parameter> parameters = getOutputs(reads.signature);
  for (auto [index, before, after] :
       llvm::enumerate(reads.usual.outputs, other.outputs)) {
    if (excused.test(index))
      continue;
    std::optional<uint8_t> ownByte;
    if (index < reads.signature.results.size())
      ownByte = filling.getByte(index);
    std::optional<size_t> element =
        findChange(before.values, after.values, ownByte);
    if (!element)
      continue;
    const Extents &shape = before.values.getShape();
    return (shape.empty()
                ? ""
                : "element " + formatIndex(*element, shape) + " of ") +
           "'" + parameters[index].name + "'";
  }
  return "";
}

llvm::BitVector UnwrittenReads::findUndefinedOutputs() const {
  llvm::BitVector undefined(getOutputs(signature).size());
  auto results = llvm::to_vector(llvm::seq<Origin>(signature.results.size()));
  if (results.empty() || !usual.hasEndedWell())
    return undefined;
  for (uint8_t byte : kBytes) {
    Observation other = probe.observe(arguments, {byte, results});
    for (auto [index, after] : llvm::enumerate(other.outputs))
      if (after.values.getBytes() != usual.outputs[index].values.getBytes())
        undefined.set(index);
  }
  return undefined;
}

bool UnwrittenReads::isAnyHarmful() const {
  auto suspects = llvm::to_vector(llvm::make_first_range(usual.unwrittenReads));
  llvm::BitVector none(getOutputs(signature).size());
  return llvm::any_of(kBytes, [&](uint8_t byte) {
    return !describeChange(*this, {byte, suspects}, none).empty();
  });
}

std::optional<Diagnostic>
UnwrittenReads::takeHarmful(const llvm::BitVector &excused) const {
  auto suspects = llvm::to_vector(llvm::make_first_range(usual.unwrittenReads));
  for (uint8_t byte : kBytes) {
    std::string change = describeChange(*this, {byte, suspects}, excused);
    if (change.empty())
      continue;
    // The origin that completes the shortest prefix with an effect is guilty.
    const Origin *guilty = std::partition_point(
        suspects.begin(), suspects.end() - 1, [&](const Origin &last) {
          Filling prefix = {byte, ArrayRef<Origin>(suspects.data(), &last + 1)};
          std::string found = describeChange(*this, prefix, excused);
          if (!found.empty())
            change = found;
          return found.empty();
        });
    Diagnostic error = std::move(usual.unwrittenReads.at(*guilty));
    error.attachNote() << change << " depends on what that memory holds";
    return error;
  }
  return std::nullopt;
}
