//===- Limits.h - How much a command may take -------------------*- C++ -*-===//

#ifndef ROTA_SUPPORT_LIMITS_H
#define ROTA_SUPPORT_LIMITS_H

#include "rota/Support/LLVM.h"

#include <map>
#include <optional>
#include <string>

namespace rota {

/// Times are in milliseconds, and memory is in bytes.
enum class Limit : uint8_t {
  Nesting,
  Steps,
  HandleSize,
  Ops,
  VectorSize,
  ScheduleTime,
  ScheduleMemory,
  Time,
  Memory,
};

/// The limits that the user has chosen, in place of their defaults.
using ChosenLimits = std::map<Limit, uint64_t>;

/// Like those of the system, limits belong to the process and to its forks.
void setLimits(const ChosenLimits &limits);

/// The chosen limit, or else the default for a payload of `payloadOps` ops.
uint64_t getLimit(Limit limit, uint64_t payloadOps = 0);

/// Reads a positive count, a number of seconds, or a size such as `1.5G`.
std::optional<uint64_t> parseLimit(Limit limit, StringRef text);

/// What `parseLimit` accepts, for people.
StringRef describeLimitSyntax(Limit limit);

/// As "the limit of 3 s; raise it with --max-time".
std::string describeLimit(Limit limit, uint64_t value);

} // namespace rota

#endif // ROTA_SUPPORT_LIMITS_H
