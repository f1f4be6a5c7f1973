//===- Report.h - A sweep as one HTML page ----------------------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_OUTPUT_REPORT_H
#define ROTA_LIB_TUNE_OUTPUT_REPORT_H

#include "rota/Tune/SweepFile.h"

namespace rota::tuning {

/// `json` is the sweep's export, which the page draws itself from.
std::string renderReport(const SweepFile &sweep, StringRef json);

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_OUTPUT_REPORT_H
