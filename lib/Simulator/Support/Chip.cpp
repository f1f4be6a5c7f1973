//===- Chip.cpp - The limits of each simulated GPU ------------------------===//

#include "Support/Chip.h"

using namespace rota;
using namespace rota::sim;

static constexpr Chip kChips[] = {
    {80, 108, 163 << 10, 2048, 32}, {86, 84, 99 << 10, 1536, 16},
    {87, 16, 163 << 10, 1536, 16},  {89, 128, 99 << 10, 1536, 24},
    {90, 132, 227 << 10, 2048, 32}, {100, 148, 227 << 10, 2048, 32},
    {120, 170, 99 << 10, 1536, 24},
};

Result<Chip> sim::findChip(std::string_view name) {
  std::string known;
  for (const Chip &chip : kChips) {
    std::string plain = "sm_" + std::to_string(chip.version);
    if (name == plain || (chip.version >= 90 && name == plain + "a") ||
        (chip.version >= 100 && name == plain + "f"))
      return chip;
    known += (known.empty() ? "" : ", ") + plain;
  }
  return makeProblem("unknown chip '", name, "'; the simulator has ", known);
}
