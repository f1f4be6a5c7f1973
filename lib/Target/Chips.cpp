//===- Chips.cpp - The NVIDIA chips that Rota compiles for ----------------===//

#include "rota/Target/Chips.h"

#include "llvm/ADT/StringExtras.h"

using namespace rota;

static constexpr Chip kChips[] = {
    {"sm_80", 80, 70, 163, 0, 108},     {"sm_86", 86, 71, 99, 0, 82},
    {"sm_89", 89, 78, 99, 0, 128},      {"sm_90", 90, 78, 227, 8, 132},
    {"sm_90a", 90, 80, 227, 8, 132, 1}, {"sm_100a", 100, 86, 227, 8, 148},
    {"sm_120", 120, 87, 99, 8, 170},
};

ArrayRef<Chip> rota::getChips() { return kChips; }

llvm::Expected<SmallVector<Chip>> rota::parseChips(StringRef names) {
  auto known =
      llvm::map_range(kChips, [](const Chip &chip) { return chip.name; });
  auto asked = llvm::map_to_vector(llvm::split(names, ','),
                                   [](StringRef name) { return name.trim(); });
  for (StringRef name : asked)
    if (!llvm::is_contained(known, name))
      return llvm::createStringError("unknown chip '" + name +
                                     "'; the chips are " +
                                     llvm::join(known, ", "));
  return llvm::filter_to_vector(kChips, [&](const Chip &chip) {
    return llvm::is_contained(asked, chip.name);
  });
}
