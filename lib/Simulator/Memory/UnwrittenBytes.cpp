//===- UnwrittenBytes.cpp - The bytes that nothing has written ------------===//

#include "Memory/UnwrittenBytes.h"

#include "Memory/AddressMap.h"

#include <algorithm>
#include <cstring>

using namespace rota;
using namespace rota::sim;

void UnwrittenBytes::start(std::span<char> memory, Filler filler) {
  if (!filler)
    return poison(memory.data(), memory.size());
  fillerByte = *filler;
  std::ranges::fill(memory, fillerByte);
  isUnwritten.assign(memory.size(), true);
}

bool UnwrittenBytes::hasAny(uint64_t offset, uint64_t size) const {
  return std::memchr(&isUnwritten[offset], true, size) != nullptr;
}

void UnwrittenBytes::noteWrite(uint64_t offset, uint64_t size) {
  std::fill_n(&isUnwritten[offset], size, false);
}

void UnwrittenBytes::noteCopy(uint64_t offset, std::span<const char> bytes) {
  constexpr size_t kWordBytes = 4;
  for (size_t i = 0; isWatching() && i < bytes.size(); i += kWordBytes) {
    std::span word = bytes.subspan(i, std::min(kWordBytes, bytes.size() - i));
    std::fill_n(&isUnwritten[offset + i], word.size(),
                std::ranges::all_of(
                    word, [&](char byte) { return byte == fillerByte; }));
  }
}
