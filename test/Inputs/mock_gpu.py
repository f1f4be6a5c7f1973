"""Usage: mock_gpu.py SIMULATOR_FOLDER OUTPUT_FOLDER

Builds a libcuda.so.1 that Rota takes for NVIDIA's. It passes calls on to the
simulator, but hides the simulator's controls, and has a clock on which each
launch takes 250 us. With MOCK_NO_DEVICE set, it is a driver without a GPU.
"""

import subprocess
import sys
from pathlib import Path

SOURCE = r"""
#include <dlfcn.h>
#include <stdlib.h>

/// Every parameter of the driver is an integer or a pointer.
#define PARAMETERS long a, long b, long c, long d, long e, long f, \
                   long g, long h, long i, long j, long k, long l
#define FORWARD(name) \
  ((int (*)(PARAMETERS))find(#name))(a, b, c, d, e, f, g, h, i, j, k, l)

enum { InvalidHandle = 400, NoDevice = 100, NotReady = 600 };

static void *find(const char *name) {
  return dlsym(dlopen(SIMULATOR, RTLD_NOW), name);
}

static float now = 1;
struct Event { float time; int isComplete; };

int cuInit(PARAMETERS) {
  return getenv("MOCK_NO_DEVICE") ? NoDevice : FORWARD(cuInit);
}
int cuDeviceGetName(char *name, int size, int device) {
  __builtin_strncpy(name, "Mock GPU", size);
  return 0;
}
int cuLaunchKernelEx(PARAMETERS) {
  now += 0.25f;
  return FORWARD(cuLaunchKernelEx);
}
int cuDeviceGetMemPool(void **pool, int device) { *pool = &now; return 0; }
int cuMemPoolSetAttribute(void *pool, int attribute, void *value) {
  return pool == &now ? 0 : InvalidHandle;
}
int cuEventCreate(struct Event **event, unsigned flags) {
  *event = calloc(1, sizeof **event);
  return 0;
}
int cuEventDestroy_v2(struct Event *event) { free(event); return 0; }
int cuEventRecord(struct Event *event, void *stream) {
  *event = (struct Event){now, 0};
  return 0;
}
int cuEventSynchronize(struct Event *event) { event->isComplete = 1; return 0; }
int cuEventElapsedTime(float *time, struct Event *begin, struct Event *end) {
  *time = end->time - begin->time;
  return !begin->time ? InvalidHandle : end->isComplete ? 0 : NotReady;
}
"""

simulator, output = (Path(folder, "libcuda.so.1") for folder in sys.argv[1:])
symbols = subprocess.check_output(["llvm-nm", "-DUj", simulator], text=True).split()
source = SOURCE + "".join(
    f"int {name}(PARAMETERS) {{ return FORWARD({name}); }}\n"
    for name in symbols
    if name.startswith("cu") and f"int {name}(" not in SOURCE
)
output.parent.mkdir(parents=True, exist_ok=True)
flags = ["-shared", "-fPIC", "-Wl,-soname,libcuda.so.1", f'-DSIMULATOR="{simulator}"']
subprocess.run(
    ["clang", *flags, "-xc", "-", "-o", output], input=source, text=True, check=True
)
