//===- Control.cpp - What the simulator adds to the driver API ------------===//

#include "Driver/Device.h"

using namespace rota;
using namespace rota::sim;

[[gnu::visibility("default")]] int
rota_sim_set_options(const RotaSimOptions *options) {
  Device &device = Device::get();
  auto lock = device.lock();
  device.printsReports = options->printsReports;
  device.options = {options->strict != 0, options->showsProgress != 0,
                    options->sampleAboveSteps,
                    static_cast<unsigned>(std::max(options->threads, 0))};
  return !device.selectChip(options->chip);
}

[[gnu::visibility("default")]] const RotaSimReport *
rota_sim_get_report(size_t index) {
  Device &device = Device::get();
  auto lock = device.lock();
  return index < device.reports.size() ? &device.reports[index].view : nullptr;
}

[[gnu::visibility("default")]] void
rota_sim_get_counters(RotaSimCounters *counters) {
  Device &device = Device::get();
  auto lock = device.lock();
  *counters = device.counters;
}

[[gnu::visibility("default")]] int
rota_sim_get_written(uint64_t address, size_t size, uint8_t *written) {
  Device &device = Device::get();
  auto lock = device.lock();
  Allocation *allocation = device.memory.find(address, size);
  if (!allocation)
    return size != 0;
  Shadow &shadow = allocation->getShadow();
  for (size_t i = 0; i < size; ++i) {
    uint64_t offset = address - allocation->address + i;
    written[i] = shadow.getPage(offset).wasWritten(offset % ShadowPage::kBytes);
  }
  return 0;
}

[[gnu::visibility("default")]] void rota_sim_watch_unwritten(int filler,
                                                             int isRepeatable) {
  Device &device = Device::get();
  auto lock = device.lock();
  device.memory.filler = filler < 0 ? Filler() : static_cast<char>(filler);
  device.isRepeatable = isRepeatable != 0;
}

[[gnu::visibility("default")]] void rota_sim_reset() {
  Device &device = Device::get();
  auto lock = device.lock();
  device.reports.clear();
  device.counters = {};
}
