//===- Subject.h - One thing that a sweep tunes -----------------*- C++ -*-===//

#ifndef ROTA_TUNE_SUBJECT_H
#define ROTA_TUNE_SUBJECT_H

#include "rota/Interpreter/Engine.h"
#include "rota/Interpreter/FunctionInterface.h"
#include "rota/Tune/SweepFile.h"
#include "rota/Tune/Trial.h"

namespace rota::tuning {

/// A kernel, or a whole function if the schedule has knobs outside its rules.
struct Subject {
  bool isFunction() const { return rule.empty(); }

  /// For people: its main op or its function, with its sizes.
  std::string name;
  /// What a tuned schedule knows it by.
  std::vector<std::string> outline;
  /// The rule whose knobs are tuned, as a script refers to it.
  std::string rule;
  /// The knobs that it reaches by default.
  std::vector<KnobSetting> knobs;
  /// Where it occurs, as `FILE:LINE`.
  std::vector<std::string> places = {};

  /// What is timed. Its one public function is the kernel alone where that
  /// can stand alone, and otherwise the function around it.
  OwningOpRef<ModuleOp> payload = {};
  FunctionInterface interface = {};
  /// One empty set for a static function.
  std::vector<ShapeSet> shapes = {};
};

/// The distinct subjects in the sweep's payloads that reach a knob of
/// `schedule`. Every failure has been diagnosed.
FailureOr<std::vector<Subject>> findSubjects(Engine &engine, Schedule &schedule,
                                             const SweepFile &sweep,
                                             int64_t threads);

/// A hash of `op` that ignores its locations and the contents of large
/// constants.
uint64_t getDigest(Operation *op);

} // namespace rota::tuning

#endif // ROTA_TUNE_SUBJECT_H
