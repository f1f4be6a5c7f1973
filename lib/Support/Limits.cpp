//===- Limits.cpp - How much a command may take ---------------------------===//
//
// No one number both stops a small runaway within seconds and lets a model of
// a thousand kernels through. So the defaults that bound a schedule's work grow
// with the payload.
//
//===----------------------------------------------------------------------===//

#include "rota/Support/Limits.h"

#include "SupervisedChild.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/ScopedPrinter.h"

#include <cmath>
#include <unistd.h>

using namespace rota;

static constexpr uint64_t kSecond = 1000;
static constexpr uint64_t kMegabyte = 1 << 20;

namespace {
enum class Unit : uint8_t { Count, Time, Memory };

struct LimitSpec {
  StringRef flag;
  Unit unit;
  /// The default is the larger of `least` and `perOp` for each payload op.
  uint64_t least, perOp = 0;
};
} // namespace

static uint64_t getMachineMemory() {
  return static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

static LimitSpec getSpec(Limit limit) {
  switch (limit) {
  case Limit::Nesting:
    return {"--max-nesting", Unit::Count, 512};
  case Limit::Steps:
    return {"--max-steps", Unit::Count, 250'000, 2000};
  case Limit::HandleSize:
    return {"--max-handle-size", Unit::Count, 100'000, 100};
  case Limit::Ops:
    return {"--max-ops", Unit::Count, 250'000, 10'000};
  case Limit::VectorSize:
    return {"--max-vector-size", Unit::Count, 1 << 20};
  case Limit::ScheduleTime:
    return {"--max-schedule-time", Unit::Time, 3 * kSecond, 20};
  case Limit::ScheduleMemory:
    return {"--max-schedule-memory", Unit::Memory, 768 * kMegabyte,
            4 * kMegabyte};
  case Limit::Time:
    return {"--max-time", Unit::Time, 3600 * kSecond};
  case Limit::Memory:
    return {"--max-memory", Unit::Memory, getMachineMemory() / 10 * 9};
  }
  llvm_unreachable("unknown limit");
}

static ChosenLimits &getChosenLimits() {
  static ChosenLimits chosen;
  return chosen;
}

/// MLIR recurses once for each level of nesting.
static void makeRoomForNesting() {
  if (getLimit(Limit::Nesting) > getSpec(Limit::Nesting).least)
    enlargeStack();
}

void rota::setLimits(const ChosenLimits &limits) {
  getChosenLimits() = limits;
  makeRoomForNesting();
  if (CommandRecord *command = CommandRecord::current) {
    command->maxTime = getLimit(Limit::Time);
    command->maxMemory = getLimit(Limit::Memory);
  }
}

uint64_t rota::getLimit(Limit limit, uint64_t payloadOps) {
  const ChosenLimits &chosen = getChosenLimits();
  if (auto found = chosen.find(limit); found != chosen.end())
    return found->second;
  LimitSpec spec = getSpec(limit);
  return std::max(spec.least, llvm::SaturatingMultiply(spec.perOp, payloadOps));
}

/// Takes `K`, `MB`, `GiB` or the like from the end of `text`.
static std::optional<uint64_t> consumeSizeSuffix(StringRef &text) {
  if (!text.consume_back_insensitive("ib"))
    text.consume_back_insensitive("b");
  for (auto [power, letter] : llvm::enumerate(StringRef("kmgt")))
    if (text.consume_back_insensitive(StringRef(&letter, 1)))
      return uint64_t{1} << (10 * (power + 1));
  return std::nullopt;
}

std::optional<uint64_t> rota::parseLimit(Limit limit, StringRef text) {
  Unit unit = getSpec(limit).unit;
  std::optional<uint64_t> scale = unit == Unit::Time ? kSecond : 1;
  if (unit == Unit::Memory)
    scale = consumeSizeSuffix(text);
  double number = 0;
  if (!scale || text.getAsDouble(number) || !(number > 0) ||
      (unit == Unit::Count && number != std::floor(number)))
    return std::nullopt;
  // Beyond anything that can be reached, with room left to add to it.
  constexpr double kEndless = 0x1p60;
  return std::min(std::ceil(number * static_cast<double>(*scale)), kEndless);
}

StringRef rota::describeLimitSyntax(Limit limit) {
  switch (getSpec(limit).unit) {
  case Unit::Count:
    return "a positive whole number";
  case Unit::Time:
    return "a positive number of seconds";
  case Unit::Memory:
    return "a size such as 512M or 4G";
  }
  llvm_unreachable("unknown unit");
}

static std::string formatValue(Unit unit, uint64_t value) {
  auto formatIn = [&](uint64_t scale, const char *name) {
    double number = static_cast<double>(value) / static_cast<double>(scale);
    return llvm::to_string(llvm::format("%g %s", number, name));
  };
  if (unit == Unit::Count)
    return std::to_string(value);
  return unit == Unit::Time ? formatIn(kSecond, "s")
                            : formatIn(kMegabyte, "MB");
}

std::string rota::describeLimit(Limit limit, uint64_t value) {
  LimitSpec spec = getSpec(limit);
  return ("the limit of " + formatValue(spec.unit, value) + "; raise it with " +
          spec.flag)
      .str();
}
