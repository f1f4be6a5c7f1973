//===- Launch.cpp - One run of a kernel over a grid -----------------------===//

#include "Machine/Launch.h"

using namespace rota;
using namespace rota::sim;

Dim3 LaunchShape::locateBlock(uint64_t clusterIndex, unsigned rank) const {
  Dim3 outer = getClusterGrid().locate(clusterIndex);
  Dim3 inner = cluster.locate(rank);
  return {outer.x * cluster.x + inner.x, outer.y * cluster.y + inner.y,
          outer.z * cluster.z + inner.z};
}

void sim::addCounters(RotaSimCounters &total, const RotaSimCounters &part) {
  using Fields = std::array<uint64_t, sizeof total / sizeof(uint64_t)>;
  auto sums = std::bit_cast<Fields>(total);
  auto terms = std::bit_cast<Fields>(part);
  for (size_t i = 0; i < sums.size(); ++i)
    sums[i] += terms[i];
  total = std::bit_cast<RotaSimCounters>(sums);
}

void Launch::publish(uint32_t cluster, uint32_t time) {
  std::lock_guard guard(mutex);
  publishedTimes[cluster] = time;
}

bool Launch::isPublished(const Access &access) {
  std::lock_guard guard(mutex);
  auto found = publishedTimes.find(access.cluster);
  return found != publishedTimes.end() && access.time < found->second;
}

void Launch::report(bool isError, Fault fault, uint32_t pc,
                    std::string_view message, std::string_view notes) {
  std::lock_guard guard(mutex);
  if (firstFault || (!isError && !warned.emplace(fault, pc).second))
    return;
  reports.push_back(kernel.module->makeReport(*kernel.code[pc].statement,
                                              isError, fault, message));
  reports.back().text += notes;
  if (isError) {
    firstFault = fault;
    isFailed = true;
  }
}

std::string Launch::makeNote(uint32_t pc, std::string_view message) const {
  if (pc == Access::kUnknownPc)
    return join({kernel.module->getName(), ": note: ", message, "\n"});
  return kernel.module->describe(*kernel.code[pc].statement, "note", message);
}
