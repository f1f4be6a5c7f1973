//===- Survey.h - Where a schedule's knobs take effect ----------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_KERNELS_SURVEY_H
#define ROTA_LIB_TUNE_KERNELS_SURVEY_H

#include "rota/Tune/Subject.h"

namespace rota::tuning {

/// Applies `schedule` with its defaults to a copy of `payload`, which has one
/// public function, and returns the subjects that reach a knob. One that can
/// stand alone has its `payload`; the rest of it is the caller's to fill in.
/// Diagnoses a schedule that fails before any knob.
FailureOr<std::vector<Subject>> survey(Schedule &schedule, ModuleOp payload);

/// Adds a knob's value to those that a run has reached.
void recordKnob(std::vector<KnobSetting> &knobs, const Knob &knob,
                Attribute value, bool isChosen);

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_KERNELS_SURVEY_H
