// The source of cute.ptx: one product for each kind of mma and wgmma, with the
// fragments and descriptors that CuTe (CUTLASS 4.2) derives. To regenerate it:
//
//   nvcc -std=c++17 -arch=sm_90a -ptx -I CUTLASS/include -DNDEBUG \
//     --expt-relaxed-constexpr cute.cu
//
// A kernel takes floats, A (M x K) and then B (N x K), and writes A * B^T.

#include <cute/tensor.hpp>

using namespace cute;

template <typename Atom, int M, int N, int K, typename Body>
__device__ void multiply(const float *in, float *out, Body body) {
  auto mma = make_tiled_mma(Atom{});
  auto thread = mma.get_slice(threadIdx.x);
  auto a = make_tensor(in, Shape<Int<M>, Int<K>>{}, LayoutRight{});
  auto b = make_tensor(in + M * K, Shape<Int<N>, Int<K>>{}, LayoutRight{});
  auto c = thread.partition_C(make_tensor(out, Shape<Int<M>, Int<N>>{}, LayoutRight{}));
  auto sums = thread.make_fragment_C(c);
  clear(sums);
  body(mma, thread, a, b, sums);
  for (int i = 0; i < size(c); ++i)
    c(i) = float(sums(i));
}

template <typename From, typename To>
__device__ void convert(const From &from, To &to, int first = 0, int step = 1) {
  for (int i = first; i < size(from); i += step)
    to(i) = typename To::value_type(from(i));
}

#define MMA(NAME, ATOM, M, K)                                                  \
  extern "C" __global__ void mma_##NAME##_##M##x8x##K(const float *in, float *out) { \
    multiply<ATOM, M, 8, K>(in, out, [](auto mma, auto thread, auto a, auto b, auto &sums) { \
      auto left = thread.partition_fragment_A(a);                              \
      auto right = thread.partition_fragment_B(b);                             \
      convert(thread.partition_A(a), left);                                    \
      convert(thread.partition_B(b), right);                                   \
      gemm(mma, left, right, sums);                                            \
    });                                                                        \
  }

MMA(f16, SM80_16x8x8_F16F16F16F16_TN, 16, 8)
MMA(tf32, SM80_16x8x4_F32TF32TF32F32_TN, 16, 4)
MMA(f64, SM80_8x8x4_F64F64F64F64_TN, 8, 4)
MMA(f64, SM90_16x8x16_F64F64F64F64_TN, 16, 16)
MMA(s8, SM80_8x8x16_S32S8S8S32_TN, 8, 16)
MMA(s8, SM80_16x8x16_S32S8S8S32_TN, 16, 16)
MMA(e4m3, SM89_16x8x32_F32E4M3E5M2F32_TN, 16, 32)

template <typename Atom, typename Tile, int K, bool IsAInRegisters>
__device__ void multiplyInWarpgroup(const float *in, float *out) {
  using Element = typename MMA_Traits<Atom>::ValTypeB;
  __shared__ __align__(1024) Element storage[2][64 * K];
  multiply<Atom, 64, 64, K>(in, out, [](auto mma, auto thread, auto a, auto b, auto &sums) {
    auto layout = tile_to_shape(Tile{}, Shape<_64, Int<K>>{});
    auto sharedA = make_tensor(make_smem_ptr(storage[0]), layout);
    auto sharedB = make_tensor(make_smem_ptr(storage[1]), layout);
    convert(a, sharedA, threadIdx.x, blockDim.x);
    convert(b, sharedB, threadIdx.x, blockDim.x);
    asm volatile("fence.proxy.async;" ::: "memory");
    __syncthreads();
    auto left = thread.partition_fragment_A(sharedA);
    if constexpr (IsAInRegisters)
      convert(thread.partition_A(a), left);
    warpgroup_fence_operand(sums);
    warpgroup_arrive();
    gemm(mma, left, thread.partition_fragment_B(sharedB), sums);
    warpgroup_commit_batch();
    warpgroup_wait<0>();
    warpgroup_fence_operand(sums);
  });
}

#define WGMMA(NAME, K, IN_REGISTERS, TILE, ...)                                \
  extern "C" __global__ void wgmma_##NAME##_64x64x##K(const float *in, float *out) { \
    multiplyInWarpgroup<__VA_ARGS__, GMMA::TILE, K, IN_REGISTERS>(in, out);    \
  }

constexpr auto kK = GMMA::Major::K, kMN = GMMA::Major::MN;
WGMMA(f16_k_plain, 32, false, Layout_K_INTER_Atom<half_t>, SM90_64x64x16_F16F16F16_SS<kK, kK>)
WGMMA(bf16_mn_plain, 32, false, Layout_MN_INTER_Atom<bfloat16_t>, SM90_64x64x16_F32BF16BF16_SS<kMN, kMN>)
WGMMA(f16_mn_32, 32, false, Layout_MN_SW32_Atom<half_t>, SM90_64x64x16_F16F16F16_SS<kMN, kMN>)
WGMMA(f16_mn_128, 32, false, Layout_MN_SW128_Atom<half_t>, SM90_64x64x16_F16F16F16_SS<kMN, kMN>)
WGMMA(tf32_k_64, 16, true, Layout_K_SW64_Atom<tfloat32_t>, SM90_64x64x8_F32TF32TF32_RS_TN<>)
WGMMA(s8_k_64, 64, true, Layout_K_SW64_Atom<int8_t>, SM90_64x64x32_S32S8S8_RS_TN)
WGMMA(e4m3_k_32, 32, false, Layout_K_SW32_Atom<float_e4m3_t>, SM90_64x64x32_F32E4M3E4M3_SS_TN<>)
