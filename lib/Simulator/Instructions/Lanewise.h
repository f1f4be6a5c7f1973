//===- Lanewise.h - Instructions whose lanes are independent ----*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_INSTRUCTIONS_LANEWISE_H
#define ROTA_LIB_SIMULATOR_INSTRUCTIONS_LANEWISE_H

#include "Instructions/Opcodes.h"
#include "Machine/Warp.h"

namespace rota::sim {

/// The action `result = compute(inputs...)`, on the registers' raw bits.
template <typename Compute, std::same_as<Reg>... Inputs>
Action mapLanes(Compute compute, Reg result, Inputs... inputs) {
  return [=](Warp &warp, LaneMask lanes) {
    // Local copies cannot alias the registers, so the loop need not reload
    // them.
    auto run = [lanes, compute](uint64_t *out, const auto *...in) {
      if (lanes == kAllLanes) {
        for (unsigned lane = 0; lane < kWarpSize; ++lane)
          out[lane] = compute(in[lane]...);
        return;
      }
      for (unsigned lane : EachLane{lanes})
        out[lane] = compute(in[lane]...);
    };
    run(warp[result].data(), warp[inputs].data()...);
  };
}

/// Decodes a result and one input of each of `types`, and maps `compute`.
template <typename Compute, std::same_as<Type>... Types>
Action decodeLanewise(Decoder &decoder, Compute compute,
                      const Types &...types) {
  Reg result = decoder.result();
  std::array inputs{decoder.input(types)...};
  return [&]<size_t... Is>(std::index_sequence<Is...>) {
    return mapLanes(compute, result, inputs[Is]...);
  }(std::index_sequence_for<Types...>());
}

/// Applies `compute` to each element of packed operands, and packs the results.
template <typename Compute>
auto forEachElement(const Type &type, Compute compute) {
  return [=, bits = type.bits, isPacked = type.count == 2](auto... operands) {
    uint64_t mask = getLowMask(bits), result = 0;
    for (unsigned shift = 0; shift <= (isPacked ? bits : 0); shift += bits)
      result |= (compute((operands >> shift & mask)...) & mask) << shift;
    return result;
  };
}

inline float toFloat(uint64_t bits) {
  return std::bit_cast<float>(static_cast<uint32_t>(bits));
}
inline uint64_t toBits(float value) { return std::bit_cast<uint32_t>(value); }

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_INSTRUCTIONS_LANEWISE_H
