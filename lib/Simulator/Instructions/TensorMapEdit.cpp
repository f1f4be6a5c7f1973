//===- TensorMapEdit.cpp - Tensor maps that a kernel makes ----------------===//

#include "Instructions/Opcodes.h"
#include "Machine/MemoryAccess.h"
#include "Memory/TensorMap.h"

#include <cstring>

using namespace rota;
using namespace rota::sim;

static void replaceField(TensorMap &map, std::string_view field, unsigned index,
                         uint64_t value) {
  // PTX and the driver number the element types differently.
  static constexpr uint8_t kDataTypes[] = {0, 1,  2, 3, 4,  5, 6,
                                           7, 10, 8, 9, 11, 12};
  uint8_t small = std::min<uint32_t>(value, 254);
  if (field == "global_address")
    map.address = value;
  else if (field == "rank")
    map.rank = small + 1;
  else if (field == "box_dim")
    map.box[index] = value;
  else if (field == "global_dim")
    map.sizes[index] = static_cast<uint32_t>(value);
  else if (field == "global_stride" && index < map.strides.size())
    map.strides[index] = value;
  else if (field == "element_stride")
    map.steps[index] = small;
  else if (field == "elemtype")
    map.dataType = small < std::size(kDataTypes) ? kDataTypes[small] : small;
  else if (field == "interleave_layout")
    map.interleave = small;
  else if (field == "swizzle_mode")
    map.swizzle = small;
  else if (field == "fill_mode")
    map.fillsWithNaN = small;
}

static Action decodeReplace(Decoder &decoder) {
  decoder.requireTarget(90);
  decoder.takeOne({"tile"});
  decoder.takeOne({"b1024"});
  std::string_view field =
      decoder.takeOne({"global_address", "rank", "box_dim", "global_dim",
                       "global_stride", "element_stride", "elemtype",
                       "interleave_layout", "swizzle_mode", "fill_mode"});
  const Type &type = decoder.takeType({"b32", "b64"});
  Address address = decoder.address(decoder.takeSpace());
  uint64_t index = decoder.countOperandsLeft() == 2 ? decoder.immediate() : 0;
  if (index >= TensorMap::kMaxRank)
    return decoder.fail({"a tensor map has no dimension ", index});
  Reg value = decoder.input(type);
  return [=](Warp &warp, LaneMask lanes) {
    MemoryAccess memory(warp, AccessKind::Write, address.space);
    for (unsigned lane : EachLane{lanes}) {
      char *bytes = memory.touch(lane, warp.getGenericAddress(address, lane),
                                 TensorMap::kBytes);
      if (!bytes)
        return;
      TensorMap map;
      std::memcpy(&map, bytes, sizeof map);
      replaceField(map, field, index, warp[value][lane]);
      std::memcpy(bytes, &map, sizeof map);
    }
  };
}

static Action decodePublish(Decoder &decoder) {
  decoder.requireTarget(90);
  for (std::string_view modifier :
       {"global", "shared::cta", "tensormap::generic", "release"})
    decoder.takeOne({modifier});
  decoder.takeScope();
  decoder.takeSyncAligned();
  Address to = decoder.address(Space::Global),
          from = decoder.address(Space::Shared);
  if (decoder.immediate() != TensorMap::kBytes)
    return decoder.fail({"a tensor map has ", TensorMap::kBytes, " bytes"});
  return [=](Warp &warp, LaneMask lanes) {
    const char *source =
        MemoryAccess(warp, AccessKind::Read, from.space)
            .touch(0, warp.getGenericAddress(from, 0), TensorMap::kBytes);
    char *target =
        MemoryAccess(warp, AccessKind::Write, to.space)
            .touch(0, warp.getGenericAddress(to, 0), TensorMap::kBytes);
    if (source && target)
      std::memcpy(target, source, TensorMap::kBytes);
    warp.publish(lanes, true);
  };
}

Family sim::getTensorMapOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"tensormap.replace", decodeReplace},
      {"tensormap.cp_fenceproxy", decodePublish}};
  return kOpcodes;
}
