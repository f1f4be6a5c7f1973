// A C program that is built against the real cuda.h, and misuses the driver.
//
// REQUIRES: cuda, nvcc
// RUN: clang %s -I %{root}/include -isystem %{cuda-include} \
// RUN:   -L %{simulator} -lcuda -o %t
// RUN: env %{use-simulator} ROTA_SIM_CHIP=sm_90a %t 2>&1 | FileCheck %s

#include "cuda.h"
#include "rota/Simulator/Control.h"

#include <assert.h>

#include <string.h>

#define OK(call) assert((call) == CUDA_SUCCESS)
#define FAILS(error, call) assert((call) == CUDA_ERROR_##error)

static const char *const ptx =
    ".version 8.0 .target sm_90 .address_size 64\n"
    ".global .u32 base = 100;\n"
    ".entry mark(.param .u64 out) { .reg .b32 r, s; .reg .b64 d;\n"
    "  ld.param.u64 d, [out]; mov.u32 r, %ctaid.x; mad.wide.u32 d, r, 4, d;\n"
    "  ld.global.u32 s, [base]; add.u32 s, s, %cluster_ctarank;\n"
    "  st.global.u32 [d], s; }\n";

enum { Blocks = 64 };

static void checkSampling(CUfunction mark, CUdeviceptr buffer) {
  RotaSimOptions options = {.sampleAboveSteps = 40, .printsReports = 1};
  assert(rota_sim_set_options(&options) == 0);
  rota_sim_reset();
  OK(cuLaunchKernel(mark, Blocks, 1, 1, 1, 1, 1, 0, 0, (void *[]){&buffer}, 0));
  RotaSimCounters counters;
  rota_sim_get_counters(&counters);
  assert(counters.blocksLaunched == Blocks && counters.blocksSimulated == 5);
  uint8_t written[Blocks][4];
  assert(rota_sim_get_written(buffer, sizeof written, *written) == 0);
  int count = 0;
  for (int block = 0; block < Blocks; ++block)
    count += written[block][0];
  assert(count == 5 && written[0][0] && written[Blocks - 1][3]);
}

int main(void) {
  CUcontext primary, other, current;
  CUdeviceptr buffer, base;
  FAILS(NOT_INITIALIZED, cuDevicePrimaryCtxRetain(&primary, 0));
  OK(cuInit(0));
  FAILS(INVALID_DEVICE, cuDevicePrimaryCtxRetain(&primary, 1));
  OK(cuDevicePrimaryCtxRetain(&primary, 0));
  FAILS(INVALID_CONTEXT, cuMemAlloc(&buffer, 4));
  OK(cuCtxSetCurrent(primary));
  int value;
  OK(cuDeviceGetAttribute(
      &value, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 0));
  assert(value == 227 * 1024);

  CUmodule module;
  CUfunction mark;
  CUstream stream;
  FAILS(NO_BINARY_FOR_GPU, cuModuleLoadData(&module, "\177ELF"));
  OK(cuModuleLoadData(&module, ptx));
  FAILS(NOT_FOUND, cuModuleGetFunction(&mark, module, "other"));
  OK(cuModuleGetFunction(&mark, module, "mark"));
  OK(cuModuleGetGlobal(&base, 0, module, "base"));
  OK(cuMemsetD32(base, 200, 1));
  OK(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
  FAILS(INVALID_VALUE, cuMemAlloc(&buffer, 0));
  OK(cuMemAllocAsync(&buffer, Blocks * 4, stream));

  void *arguments[] = {&buffer};
  CUlaunchAttribute cluster = {.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION,
                               .value.clusterDim = {4, 1, 1}};
  CUlaunchConfig config = {Blocks, 1, 1, 1, 1, 1, 50000, stream, &cluster, 1};
  // CHECK: asks for 50000 bytes of dynamic shared memory; its limit is 49152
  FAILS(INVALID_VALUE, cuLaunchKernelEx(&config, mark, arguments, 0));
  OK(cuFuncSetAttribute(mark, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                        50000));
  OK(cuLaunchKernelEx(&config, mark, arguments, 0));
  int marks[Blocks + 1];
  // CHECK: not inside one device allocation
  FAILS(INVALID_VALUE, cuMemcpyDtoH(marks, buffer, sizeof marks));
  OK(cuMemcpyDtoH(marks, buffer, Blocks * 4));
  assert(marks[0] == 200 && marks[Blocks - 1] == 203);

  // Functions and streams belong to their context.
  OK(cuCtxCreate(&other, 0, 0, 0));
  FAILS(INVALID_HANDLE,
        cuLaunchKernel(mark, 1, 1, 1, 1, 1, 1, 0, 0, arguments, 0));
  OK(cuStreamGetCtx(stream, &current));
  assert(current == primary);
  OK(cuCtxDestroy(other));
  checkSampling(mark, buffer);

  // A fault shows in later calls, until the context is made anew.
  unsigned long long id, laterId;
  OK(cuCtxGetId(primary, &id));
  OK(cuMemFree(buffer));
  // CHECK: <ptx>:6: error: {{.*}} outside every allocation
  OK(cuLaunchKernel(mark, 1, 1, 1, 1, 1, 1, 0, 0, arguments, 0));
  FAILS(ILLEGAL_ADDRESS, cuStreamSynchronize(stream));
  FAILS(ILLEGAL_ADDRESS, cuMemAlloc(&buffer, 4));
  assert(strcmp(rota_sim_get_report(0)->kind, "global_out_of_bounds") == 0);
  OK(cuDevicePrimaryCtxRelease(0));
  OK(cuDevicePrimaryCtxRetain(&primary, 0));
  OK(cuCtxGetId(primary, &laterId));
  assert(laterId != id);
  FAILS(INVALID_HANDLE, cuModuleUnload(module));
  return 0;
}
