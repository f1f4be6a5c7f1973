//===- Plan.h - A sweep whose inputs are all in order -----------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_PLAN_H
#define ROTA_LIB_TUNE_PLAN_H

#include "rota/Tune/Database.h"
#include "rota/Tune/Space.h"
#include "rota/Tune/Subject.h"
#include "rota/Tune/Sweep.h"

namespace rota::tuning {

struct Machine;

/// All that is known before the first trial, and before any file is written.
struct Plan {
  struct Item {
    Subject subject;
    Space space;
    StudyKey key;
  };

  Plan(Schedule schedule, DeviceChoice device)
      : schedule(std::move(schedule)), device(device) {}

  /// `remote` is the machine that will measure, or null for this one. Every
  /// failure has been diagnosed.
  static FailureOr<Plan> make(Engine &engine, const SweepFile &sweep,
                              const SweepOptions &options,
                              const Machine *remote);

  Schedule schedule;
  DeviceChoice device;
  int64_t threads = 1;
  /// There is at least one.
  std::vector<Item> items;
};

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_PLAN_H
