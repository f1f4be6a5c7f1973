//===- SpecialRegisters.h - Registers such as %tid --------------*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_PROGRAM_SPECIALREGISTERS_H
#define ROTA_LIB_SIMULATOR_PROGRAM_SPECIALREGISTERS_H

#include "Program/Kernel.h"

namespace rota::sim {

/// How to compute the register `name`, which is constant in each thread. Its
/// `reg` is left for the caller to choose.
std::optional<SpecialRegister> findSpecialRegister(std::string_view name);

/// Whether `name` is a clock, which only `mov` can read.
bool isClockRegister(std::string_view name);

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_PROGRAM_SPECIALREGISTERS_H
