// Ordinary CUDA, for nvcc.py. Each kernel has an input and an output.

#include <cassert>
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

namespace cg = cooperative_groups;
#define KERNEL extern "C" __global__ void

template <typename T>
__device__ void applyLibrary(const T *in, T *out) {
  T x = in[threadIdx.x];
  T results[] = {exp(x),  log(x),  sin(x * 131072), tan(x),       pow(x, T(2.5)),
                 erf(x),  tanh(x), cbrt(x),         atan2(x, T(3)), fmod(x, T(0.375)),
                 lgamma(x + 3), 1 / sqrt(x)};
  for (int i = 0; i < 12; ++i)
    out[i * blockDim.x + threadIdx.x] = results[i];
}
KERNEL mathF32(const float *in, float *out) { applyLibrary(in, out); }
KERNEL mathF64(const double *in, double *out) { applyLibrary(in, out); }

KERNEL halves(const __half2 *in, float2 *out) {
  __half2 x = in[threadIdx.x];
  float2 y = __half22float2(__hmax2(__hfma2(x, x, __hneg2(x)), __habs2(x)));
  out[threadIdx.x] = __bfloat1622float2(__hadd2(__float22bfloat162_rn(y), __float2bfloat162_rn(1)));
}

struct Pair {
  int first;
  long long second;
};
__constant__ int weights[4] = {2, 3, 5, 7};
__device__ __noinline__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ __noinline__ int square(int n) { return n * n; }
__device__ int (*functions[2])(int) = {fibonacci, square};
__device__ __noinline__ Pair shuffle(Pair pair, int *anywhere) {
  *anywhere += pair.first;
  return {int(pair.second), pair.first};
}
KERNEL calls(const int *in, int *out) {
  __shared__ int shared[64];
  int n = in[threadIdx.x], local[8];
  for (int i = 0; i < 8; ++i)
    local[i] = shared[threadIdx.x] = i;
  Pair pair = shuffle({n, weights[n % 4]}, n % 2 ? &local[n % 8] : &shared[threadIdx.x]);
  out[threadIdx.x] = functions[n % 2](n) + pair.first + local[n % 8] + shared[threadIdx.x];
}

// The last block to finish adds up the others' sums; a spin lock guards a count.
__device__ int partial[8], finished, lock, visitors;
KERNEL lastBlock(const int *in, int *out) {
  while (atomicCAS(&lock, 0, 1) != 0) {
  }
  __threadfence();
  ++visitors;
  __threadfence();
  atomicExch(&lock, 0);

  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  int sum = cg::reduce(tile, in[blockIdx.x * 32 + threadIdx.x], cg::plus<int>());
  bool isLast = false;
  if (threadIdx.x == 0) {
    partial[blockIdx.x] = sum;
    __threadfence();
    isLast = atomicAdd(&finished, 1) == gridDim.x - 1;
  }
  if (__syncthreads_or(isLast) && threadIdx.x < gridDim.x)
    atomicAdd(out, partial[threadIdx.x] + visitors);
}

KERNEL tensorCores(const __half *in, float *out) {
  using namespace nvcuda::wmma;
  fragment<matrix_a, 16, 16, 16, __half, row_major> a;
  fragment<matrix_b, 16, 16, 16, __half, col_major> b;
  fragment<accumulator, 16, 16, 16, float> c;
  fill_fragment(c, 1);
  load_matrix_sync(a, in, 16);
  load_matrix_sync(b, in + 256, 16);
  mma_sync(c, a, b, c);
  store_matrix_sync(out, c, 16, mem_row_major);
}

KERNEL talks(const int *in, int *out) {
  printf("%d %5.2f %s %llx%%\n", -in[0], in[0] / 2.0, "text", 1ULL << 40);
  assert(in[0] != 3);
}

KERNEL matmul(const float *in, float *out) {
  int row = blockIdx.x, column = threadIdx.x;
  float sum = 0;
  for (int k = 0; k < 256; ++k)
    sum += in[row * 256 + k] * in[(256 + k) * 256 + column];
  out[row * 256 + column] = sum;
}
