//===- Clock.h - What is known to have happened -----------------*- C++ -*-===//
//
// Races are found by happens-before, so they do not depend on the order in
// which warps happen to run. Each cluster counts time, which moves on at every
// release, and each access is stamped with it. A warp's clock has an entry for
// each agent of the cluster: what that agent did before this time is ordered
// before what the warp does next. Barriers and mbarriers pass clocks along.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_LIB_SIMULATOR_MACHINE_CLOCK_H
#define ROTA_LIB_SIMULATOR_MACHINE_CLOCK_H

#include <algorithm>
#include <cstdint>
#include <vector>

namespace rota::sim {

class Clock {
public:
  Clock() = default;
  Clock(unsigned agents, bool tracksProxy)
      : times(tracksProxy ? 2 * agents : agents), agents(agents) {}

  bool covers(unsigned agent, uint32_t time) const {
    return time < times[agent];
  }
  void advance(unsigned agent, uint32_t time) { times[agent] = time; }

  /// Whether a proxy fence, too, lies between that access and now.
  bool coversForAsyncProxy(unsigned agent, uint32_t time) const {
    return time < times[agents + agent];
  }
  /// Shows the async proxy all that is covered, and `agent` up to `time`.
  void fenceProxy() {
    if (times.size() > agents)
      merge(&times[agents], times.data(), agents);
  }
  void fenceProxy(unsigned agent, uint32_t time) {
    if (times.size() > agents)
      times[agents + agent] = time;
  }

  /// An empty clock knows nothing, and takes its size from the first join.
  void join(const Clock &other) {
    if (times.empty())
      *this = other;
    else
      merge(times.data(), other.times.data(), other.times.size());
  }
  bool isEmpty() const { return times.empty(); }
  void clear() { times.clear(); }

private:
  static void merge(uint32_t *into, const uint32_t *from, size_t count) {
    for (size_t i = 0; i < count; ++i)
      into[i] = std::max(into[i], from[i]);
  }

  /// The second half, if there is one, is for the async proxy.
  std::vector<uint32_t> times;
  unsigned agents = 0;
};

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_MACHINE_CLOCK_H
