//===- Forecast.h - What a step is about to make ----------------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_FORECAST_H
#define ROTA_LIB_INTERPRETER_FORECAST_H

#include "rota/Interpreter/StepHook.h"

namespace rota {

/// The ops that the step will add by copying a loop's body; 0 for other steps.
uint64_t forecastNewOps(const Step &step);

/// The entries of the largest handle that the step takes or is known to make.
uint64_t forecastHandleSize(const Step &step);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_FORECAST_H
