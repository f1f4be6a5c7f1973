//===- Type.cpp - The types of PTX ----------------------------------------===//

#include "PTX/Type.h"

using namespace rota;
using namespace rota::sim;

static constexpr Type kTypes[] = {
    kPred,
    {"b1", Type::Bits, 1},
    {"b8", Type::Bits, 8},
    kB16,
    kB32,
    kB64,
    {"b128", Type::Bits, 128},
    {"u4", Type::Unsigned, 4},
    {"u8", Type::Unsigned, 8},
    {"u16", Type::Unsigned, 16},
    {"u32", Type::Unsigned, 32},
    {"u64", Type::Unsigned, 64},
    {"u16x2", Type::Unsigned, 16, nullptr, 2},
    {"s4", Type::Signed, 4},
    {"s8", Type::Signed, 8},
    {"s16", Type::Signed, 16},
    {"s32", Type::Signed, 32},
    {"s64", Type::Signed, 64},
    {"s16x2", Type::Signed, 16, nullptr, 2},
    {"f16", Type::Float, 16, &kF16},
    {"f16x2", Type::Float, 16, &kF16, 2},
    {"bf16", Type::Float, 16, &kBF16},
    {"bf16x2", Type::Float, 16, &kBF16, 2},
    {"tf32", Type::Float, 32, &kTF32},
    {"f32", Type::Float, 32, &kF32},
    {"f32x2", Type::Float, 32, &kF32, 2},
    {"f64", Type::Float, 64, &kF64},
    {"e4m3", Type::Float, 8, &kE4M3},
    {"e4m3x2", Type::Float, 8, &kE4M3, 2},
    {"e5m2", Type::Float, 8, &kE5M2},
    {"e5m2x2", Type::Float, 8, &kE5M2, 2},
    {"e3m2x2", Type::Float, 8, &kE3M2, 2},
    {"e2m3x2", Type::Float, 8, &kE2M3, 2},
    {"e2m1x2", Type::Float, 4, &kE2M1, 2},
};

const Type *sim::findType(std::string_view name) {
  for (const Type &type : kTypes)
    if (type.name == name)
      return &type;
  return nullptr;
}
