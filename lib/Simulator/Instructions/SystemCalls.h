//===- SystemCalls.h - The functions that the driver provides ---*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_INSTRUCTIONS_SYSTEMCALLS_H
#define ROTA_LIB_SIMULATOR_INSTRUCTIONS_SYSTEMCALLS_H

#include "Machine/Warp.h"

namespace rota::sim {

struct SystemCall {
  std::string_view name;
  unsigned argumentCount;
  uint64_t (*call)(Warp &warp, unsigned lane,
                   std::span<const uint64_t> arguments);
};

/// `vprintf` or `__assertfail`; otherwise null.
const SystemCall *findSystemCall(std::string_view name);

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_INSTRUCTIONS_SYSTEMCALLS_H
