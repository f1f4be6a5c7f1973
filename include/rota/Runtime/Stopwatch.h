//===- Stopwatch.h - The time since a moment --------------------*- C++ -*-===//

#ifndef ROTA_RUNTIME_STOPWATCH_H
#define ROTA_RUNTIME_STOPWATCH_H

#include <chrono>

namespace rota {

class Stopwatch {
public:
  double getSeconds() const {
    return std::chrono::duration<double>(Clock::now() - start).count();
  }

private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start = Clock::now();
};

} // namespace rota

#endif // ROTA_RUNTIME_STOPWATCH_H
