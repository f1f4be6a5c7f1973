//===- SimulatorControls.cpp - Steers the loaded simulator ----------------===//

#include "rota/Runtime/SimulatorControls.h"

#include <cstdlib>

using namespace rota;

/// The loaded simulator's definition of a function of Control.h.
#define ROTA_FIND(name) reinterpret_cast<decltype(&(name))>(driver.find(#name))

std::optional<SimulatorControls>
SimulatorControls::find(const cuda::Driver &driver) {
  if (!ROTA_FIND(rota_sim_set_options))
    return std::nullopt;
  return SimulatorControls(driver);
}

Status SimulatorControls::selectChip(const std::string &chip) {
  const char *requested = std::getenv("ROTA_SIM_CHIP");
  this->chip = requested && *requested ? requested : chip;
  return restart(/*sampleAboveSteps=*/0);
}

Status SimulatorControls::setStrict(bool isStrict) {
  this->isStrict = isStrict;
  return restart(/*sampleAboveSteps=*/0);
}

Status SimulatorControls::restart(uint64_t sampleAboveSteps) {
  RotaSimOptions options = {};
  options.chip = chip.c_str();
  options.strict = isStrict;
  options.sampleAboveSteps = sampleAboveSteps;
  options.showsProgress = 1;
  ROTA_FIND(rota_sim_reset)();
  if (ROTA_FIND(rota_sim_set_options)(&options) != 0)
    return makeProblem("the simulator has no chip '", chip, "'");
  return {};
}

void SimulatorControls::watchUnwritten(std::optional<uint8_t> filler,
                                       bool isRepeatable) {
  ROTA_FIND(rota_sim_watch_unwritten)(filler ? *filler : -1, isRepeatable);
}

RotaSimCounters SimulatorControls::getCounters() const {
  RotaSimCounters counters = {};
  ROTA_FIND(rota_sim_get_counters)(&counters);
  return counters;
}

std::vector<RotaSimReport> SimulatorControls::getReports() const {
  std::vector<RotaSimReport> reports;
  while (const auto *report = ROTA_FIND(rota_sim_get_report)(reports.size()))
    reports.push_back(*report);
  return reports;
}

Result<std::vector<uint8_t>>
SimulatorControls::getWritten(cuda::Address address, size_t size) const {
  std::vector<uint8_t> written(size);
  if (size != 0 &&
      ROTA_FIND(rota_sim_get_written)(address, size, written.data()) != 0)
    return makeProblem("the simulator does not know the buffer");
  return written;
}
