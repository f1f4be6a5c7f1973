//===- UnwrittenBytes.h - The bytes that nothing has written ----*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_MEMORY_UNWRITTENBYTES_H
#define ROTA_LIB_SIMULATOR_MEMORY_UNWRITTENBYTES_H

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace rota::sim {

/// See `rota_sim_watch_unwritten`.
using Filler = std::optional<char>;

/// Unlike a `Shadow`, this lasts as long as its memory.
class UnwrittenBytes {
public:
  /// Fills fresh memory, and watches it. With no filler, only poisons it.
  void start(std::span<char> memory, Filler filler);

  bool isWatching() const { return !isUnwritten.empty(); }
  bool hasAny(uint64_t offset, uint64_t size) const;
  void noteWrite(uint64_t offset, uint64_t size);
  /// The host has put `bytes` at `offset`. Whole words of the filler count as
  /// a copy of unwritten memory.
  void noteCopy(uint64_t offset, std::span<const char> bytes);

private:
  /// Not bits: host threads write to neighbouring bytes at once.
  std::vector<char> isUnwritten;
  char fillerByte = 0;
};

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_MEMORY_UNWRITTENBYTES_H
