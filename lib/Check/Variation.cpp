//===- Variation.cpp - Further inputs that a check tries ------------------===//

#include "rota/Check/Variation.h"

using namespace rota;
using Kind = Variation::Kind;

std::string Variation::getOptions() const {
  if (kind == Kind::Sizes)
    return "--shape " + inputs.formatDynamicShapes();
  if (kind == Kind::Seed)
    return "--seed " + std::to_string(inputs.getSeed());
  return "";
}

std::vector<Variation> rota::getVariations(const Inputs &requested) {
  std::vector<Variation> variations = {{Kind::Requested, requested}};
  if (requested.areAllGiven())
    return variations;

  for (Inputs &resized : requested.withEdgeSizes())
    variations.push_back({Kind::Sizes, std::move(resized)});
  if (requested.canTakeFullRange()) {
    variations.push_back(
        {Kind::FullRange, requested, {.integers = Integers::FullRange}});
    for (Integers bits : {Integers::FewBitsSet, Integers::MostBitsSet})
      variations.push_back({Kind::Bits, requested, {.integers = bits}});
  }
  size_t arguments = requested.getShapes().size();
  for (unsigned signs :
       llvm::seq(1U << std::min<size_t>(arguments, InputStyle::kSignBits)))
    variations.push_back({Kind::Signs, requested, {.signs = signs}});
  for (uint64_t offset : {1, 2})
    variations.push_back(
        {Kind::Seed, requested.withSeed(requested.getSeed() + offset)});
  return variations;
}
