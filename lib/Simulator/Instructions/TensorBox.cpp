//===- TensorBox.cpp - The pieces of a tensor that TMA moves --------------===//

#include "Instructions/TensorBox.h"

#include <algorithm>

using namespace rota;
using namespace rota::sim;

static uint64_t countSteps(const TensorMap &map, unsigned dimension) {
  return (map.box[dimension] + map.steps[dimension] - 1) / map.steps[dimension];
}

uint64_t sim::getBoxBytes(const TensorMap &map) {
  uint64_t bytes = map.box[0] * map.getElementType()->getBytes();
  for (unsigned dimension = 1; dimension < map.rank; ++dimension)
    bytes *= countSteps(map, dimension);
  return bytes;
}

std::vector<Segment> sim::cutBox(const TensorMap &map,
                                 std::span<const int32_t> origin,
                                 uint64_t shared) {
  int64_t elementBytes = map.getElementType()->getBytes();
  int64_t rowBytes = map.box[0] * elementBytes,
          rowEnd = map.sizes[0] * elementBytes;
  constexpr int64_t kPieceBytes = 16;

  std::vector<Segment> segments;
  for (uint64_t row = 0, rows = getBoxBytes(map) / rowBytes; row < rows;
       ++row) {
    uint64_t rowAddress = map.address, rest = row;
    bool isInside = true;
    for (unsigned dimension = 1; dimension < map.rank; ++dimension) {
      uint64_t steps = countSteps(map, dimension);
      uint64_t index = origin[dimension] + rest % steps * map.steps[dimension];
      rest /= steps;
      isInside &= index < map.sizes[dimension];
      rowAddress += index * map.strides[dimension - 1];
    }
    // A piece starts at a multiple of 16, so only its end can cross an edge.
    for (int64_t offset = 0; offset < rowBytes; offset += kPieceBytes) {
      int64_t column = origin[0] * elementBytes + offset;
      uint32_t inside =
          isInside && column >= 0
              ? std::clamp<int64_t>(rowEnd - column, 0, kPieceBytes)
              : 0;
      uint64_t place =
          applySwizzle(shared + row * rowBytes + offset, map.getSwizzleBytes());
      if (inside > 0)
        segments.push_back({place, rowAddress + column, inside});
      if (inside < kPieceBytes)
        segments.push_back(
            {place + inside, 0, static_cast<uint32_t>(kPieceBytes - inside)});
    }
  }
  return segments;
}
