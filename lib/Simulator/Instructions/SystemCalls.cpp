//===- SystemCalls.cpp - The functions that the driver provides -----------===//

#include "Instructions/SystemCalls.h"

#include "Machine/MemoryAccess.h"

#include <cstdio>
#include <cstring>

using namespace rota;
using namespace rota::sim;

/// Zero after a fault.
static uint64_t readWord(Warp &warp, unsigned lane, uint64_t address,
                         unsigned size) {
  uint64_t word = 0;
  MemoryAccess memory(warp, AccessKind::Read, Space::Generic);
  if (const char *bytes = memory.touch(lane, address, size))
    std::memcpy(&word, bytes, size);
  return word;
}

static std::string readString(Warp &warp, unsigned lane, uint64_t address) {
  if (address == 0)
    return "(null)";
  std::string text;
  // Triton's strings end with their variable, and not always with a zero.
  const Allocation *allocation = warp.launch.memory.find(address, 1);
  for (; !allocation || allocation->contains(address, 1); ++address) {
    char c = readWord(warp, lane, address, 1);
    if (c == 0)
      break;
    text += c;
  }
  return text;
}

template <typename T>
static std::string format(const std::string &specification, T value) {
  std::string text(
      std::max(std::snprintf(nullptr, 0, specification.c_str(), value), 0), 0);
  std::snprintf(text.data(), text.size() + 1, specification.c_str(), value);
  return text;
}

/// The values lie one after the other, each aligned to its size.
static uint64_t callPrintf(Warp &warp, unsigned lane,
                           std::span<const uint64_t> arguments) {
  std::string pattern = readString(warp, lane, arguments[0]), output;
  uint64_t cursor = arguments[1], count = 0;
  auto next = [&](unsigned size) {
    ++count;
    cursor = alignTo(cursor, size) + size;
    return readWord(warp, lane, cursor - size, size);
  };
  for (size_t i = 0; i < pattern.size(); ++i) {
    size_t end = pattern[i] == '%'
                     ? pattern.find_first_not_of("-+ #0123456789.*hlzjt", i + 1)
                     : pattern.npos;
    if (end == pattern.npos) {
      output += pattern[i];
      continue;
    }
    std::string flags;
    unsigned bits = 32;
    for (; i < end; ++i) {
      if (std::strchr("hlzjt", pattern[i]))
        bits = pattern[i] == 'h' ? std::max(bits / 2, 8U) : 64;
      else if (pattern[i] == '*')
        flags += std::to_string(static_cast<int32_t>(next(4)));
      else
        flags += pattern[i];
    }
    char conversion = pattern[end];
    unsigned size = bits == 64 ? 8 : 4;
    if (std::strchr("di", conversion))
      output += format(flags + "lld",
                       static_cast<long long>(signExtend(next(size), bits)));
    else if (std::strchr("ouxX", conversion))
      output += format(
          flags + "ll" + conversion,
          static_cast<unsigned long long>(next(size) & getLowMask(bits)));
    else if (std::strchr("aAeEfFgG", conversion))
      output += format(flags + conversion, std::bit_cast<double>(next(8)));
    else if (conversion == 'c')
      output += format(flags + 'c', static_cast<int>(next(4)));
    else if (conversion == 's')
      output += format(flags + 's', readString(warp, lane, next(8)).c_str());
    else if (conversion == 'p')
      output += join({Hex{next(8)}});
    else
      output += conversion;
  }
  if (!warp.cluster.hasFailed) {
    std::fwrite(output.data(), 1, output.size(), stdout);
    std::fflush(stdout);
  }
  return count;
}

static uint64_t callAssertFail(Warp &warp, unsigned lane,
                               std::span<const uint64_t> arguments) {
  warp.fail(Fault::Assertion, lane,
            {"fails the assertion '", readString(warp, lane, arguments[0]),
             "' at ", readString(warp, lane, arguments[1]), ":",
             static_cast<uint32_t>(arguments[2])});
  return 0;
}

const SystemCall *sim::findSystemCall(std::string_view name) {
  static constexpr SystemCall kCalls[] = {{"vprintf", 2, callPrintf},
                                          {"__assertfail", 5, callAssertFail}};
  for (const SystemCall &call : kCalls)
    if (call.name == name)
      return &call;
  return nullptr;
}
