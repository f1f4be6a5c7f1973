//===- Report.h - Faults, warnings and refusals -----------------*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_SUPPORT_REPORT_H
#define ROTA_LIB_SIMULATOR_SUPPORT_REPORT_H

#include <cstdint>
#include <string>

namespace rota::sim {

/// What a kernel can do wrong.
enum class Fault : uint8_t {
  SharedRace,
  GlobalRace,
  GlobalOutOfBounds,
  SharedOutOfBounds,
  LocalOutOfBounds,
  MisalignedAddress,
  UnwrittenRead,
  ExitedBlock,
  AsyncReadBeforeWait,
  AsyncWriteBeforeWait,
  BarrierDivergence,
  Deadlock,
  MissingProxyFence,
  MissingInitFence,
  MissingWgmmaFence,
  InvalidMBarrier,
  InvalidOperand,
  StackOverflow,
  Assertion,
  Trap,
};

/// The name that users and tests see: `shared_race`.
const char *getName(Fault fault);

struct Report {
  bool isError = true;
  const char *kind = "";
  std::string text;
  unsigned ptxLine = 0;
  std::string sourceFile = {};
  unsigned sourceLine = 0, sourceColumn = 0;
};

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_SUPPORT_REPORT_H
