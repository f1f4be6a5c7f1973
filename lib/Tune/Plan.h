//===- Plan.h - A sweep whose inputs are all in order -----------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_PLAN_H
#define ROTA_LIB_TUNE_PLAN_H

#include "rota/Tune/Database.h"
#include "rota/Tune/Space.h"
#include "rota/Tune/Subject.h"
#include "rota/Tune/Sweep.h"

namespace rota::tuning {

/// All that is known before the first trial, and before any file is written.
struct Plan {
  struct Item {
    Subject subject;
    Space space;
    StudyKey key;
  };

  Plan(Schedule schedule, DeviceChoice device)
      : schedule(std::move(schedule)), device(device) {}

  /// Every failure has been diagnosed.
  static FailureOr<Plan> make(Engine &engine, const SweepFile &sweep,
                              const SweepOptions &options);

  Schedule schedule;
  DeviceChoice device;
  /// There is at least one.
  std::vector<Item> items;
};

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_PLAN_H
