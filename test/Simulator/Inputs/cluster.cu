// The source of cluster.ptx: a warp-specialized bf16 product on CUTLASS 4.2's
// pipeline. To regenerate it:
//
//   nvcc -std=c++17 -arch=sm_90a -ptx -I CUTLASS/include -DNDEBUG \
//     --expt-relaxed-constexpr cluster.cu
//
// Two blocks of a cluster compute 64 rows each of A * B^T, which is 128 x 64.
// Each loads half of B's tile for both, and so frees the other's buffers too.

#include <cute/tensor.hpp>
#include <cutlass/arch/reg_reconfig.h>
#include <cutlass/pipeline/sm90_pipeline.hpp>

using namespace cute;

constexpr int kStages = 2, kTile = 64 * 64;
using Pipeline = cutlass::PipelineTmaAsync<kStages>;

extern "C" __global__ void __launch_bounds__(384, 1) __cluster_dims__(2)
    cluster(const __grid_constant__ CUtensorMap a,
            const __grid_constant__ CUtensorMap b, float *out, int steps) {
  __shared__ __align__(1024) bfloat16_t tiles[kStages][2][kTile];
  __shared__ uint64_t words[2 * kStages];
  auto &barriers = *reinterpret_cast<Pipeline::SharedStorage *>(words);
  int role = cutlass::canonical_warp_group_idx(), rank = block_rank_in_cluster();

  Pipeline::Params params;
  params.transaction_bytes = sizeof tiles[0];
  params.role = role == 2 ? Pipeline::ThreadCategory::Producer
                          : Pipeline::ThreadCategory::Consumer;
  params.is_leader = threadIdx.x == 256;
  params.num_consumers = 256;
  Pipeline pipeline(barriers, params, Shape<_2, _1, _1>{});
  cluster_sync();

  if (role == 2) {
    cutlass::arch::warpgroup_reg_dealloc<40>();
    auto state = cutlass::make_producer_start_state<Pipeline>();
    for (int step = 0; params.is_leader && step < steps; ++step, ++state) {
      pipeline.producer_acquire(state);
      uint64_t *full = pipeline.producer_get_barrier(state);
      auto hint = uint64_t(TMA::CacheHintSm90::EVICT_NORMAL);
      auto &stage = tiles[state.index()];
      SM90_TMA_LOAD_2D::copy(&a, full, hint, stage[0], 64 * step, 64 * rank);
      SM90_TMA_LOAD_MULTICAST_2D::copy(&b, full, 0b11, hint,
                                       stage[1] + rank * kTile / 2, 64 * step,
                                       32 * rank);
    }
  } else {
    cutlass::arch::warpgroup_reg_alloc<232>();
    constexpr auto kK = GMMA::Major::K;
    auto mma = make_tiled_mma(SM90_64x32x16_F32BF16BF16_SS<kK, kK>{},
                              Layout<Shape<_1, _2>>{});
    auto thread = mma.get_slice(threadIdx.x);
    auto c = thread.partition_C(
        make_tensor(out + rank * kTile, Shape<_64, _64>{}, LayoutRight{}));
    auto sums = thread.make_fragment_C(c);
    clear(sums);
    auto layout = tile_to_shape(GMMA::Layout_K_SW128_Atom<bfloat16_t>{},
                                Shape<_64, _64>{});
    Pipeline::PipelineState state;
    for (int step = 0; step < steps; ++step, ++state) {
      pipeline.consumer_wait(state);
      auto left = make_tensor(make_smem_ptr(tiles[state.index()][0]), layout);
      auto right = make_tensor(make_smem_ptr(tiles[state.index()][1]), layout);
      warpgroup_fence_operand(sums);
      warpgroup_arrive();
      gemm(mma, thread.partition_fragment_A(left),
           thread.partition_fragment_B(right), sums);
      warpgroup_commit_batch();
      warpgroup_wait<0>();
      warpgroup_fence_operand(sums);
      pipeline.consumer_release(state);
    }
    copy(sums, c);
  }
  cluster_sync();
}
