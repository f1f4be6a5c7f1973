//===- MachineTurn.h - Keeps sweeps from timing each other ------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_STORE_MACHINETURN_H
#define ROTA_LIB_TUNE_STORE_MACHINETURN_H

#include "../Output/Progress.h"

namespace rota::tuning {

/// While this exists, no other sweep whose database lies in the same folder
/// builds or measures. The system ends the turn of a sweep that is killed.
class MachineTurn {
public:
  MachineTurn(StringRef database, Progress &progress);
  ~MachineTurn();

  MachineTurn(const MachineTurn &) = delete;
  MachineTurn &operator=(const MachineTurn &) = delete;

private:
  int folder;
};

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_STORE_MACHINETURN_H
