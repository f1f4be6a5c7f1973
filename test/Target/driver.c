// What a GPU kernel's host code asks of the driver, and how it takes a failure.
//
// REQUIRES: cuda
// RUN: rm -rf %t && mkdir %t
// RUN: rota compile %S/Inputs/launches.mlir -t sm_80,sm_90a -s none \
// RUN:   --emit=obj -o %t/launches.o
// RUN: clang -x c++ -Wall -Wextra -Werror -fsyntax-only %t/launches.h
// RUN: %{cc} %s %t/launches.o -rdynamic -Wl,--wrap=dlopen -o %t/test
// RUN: %t/test

#include "Inputs/fake-driver.h"
#include "launches.h"

#include <pthread.h>

static struct Context context;
static struct CUstream_st stream = {&context};

/// Destroys the context, and makes another at the same address.
static void useNewDevice(int capability) {
  ++context.id;
  fake.capability = capability;
  fake.cubinLoads = fake.ptxLoads = fake.launches = 0;
  fake.uploads = fake.waits = 0;
}

static int launch(int64_t blocks) {
  return rota_launch(getDeviceAddress(), 1, 32, blocks, &stream);
}

static void testRefusedCalls(void) {
  EXPECT(launch(1) == ROTA_NO_DRIVER);
  fake.isInstalled = true;
  useNewDevice(80);
  float *buffer = getDeviceAddress();
  EXPECT(rota_launch(buffer + 1, 1, 32, 1, &stream) == ROTA_MISALIGNED);
  EXPECT(launch(-1) == ROTA_BAD_SIZES);
  EXPECT(rota_launch(buffer, 1, 32, 1, NULL) == ROTA_DRIVER_ERROR);
  EXPECT(rota_launch_driver_error() == InvalidContext);
  // Cut to 32 bits, this would be a grid of one block.
  EXPECT(launch((1LL << 32) + 1) == ROTA_DRIVER_ERROR);
  EXPECT(fake.launches == 0);
}

static void testLaunch(void) {
  useNewDevice(80);
  EXPECT(launch(0) == ROTA_SUCCESS && fake.launches == 0);
  EXPECT(launch(7) == ROTA_SUCCESS && launch(5) == ROTA_SUCCESS);
  EXPECT(fake.launches == 2 && fake.cubinLoads == 1 && fake.waits == 0);
  EXPECT(lastLaunch.stream == &stream && lastLaunch.numAttributes == 0);
  EXPECT(lastLaunch.grid[0] == 5 && lastLaunch.block[0] == 32);
  EXPECT(lastLaunch.sharedBytes == 65536);
  EXPECT(fake.dynamicSharedLimit == SharedLimit - StaticShared);
  EXPECT(current == NULL);
}

static void testChoiceOfImage(void) {
  useNewDevice(86);
  EXPECT(launch(1) == ROTA_SUCCESS);
  EXPECT(fake.cubinLoads == 1 && fake.ptxLoads == 0);
  // The PTX for sm_90a is for that chip alone.
  useNewDevice(120);
  EXPECT(launch(1) == ROTA_SUCCESS);
  EXPECT(fake.cubinLoads == 0 && fake.ptxCapability == 80);
  useNewDevice(75);
  EXPECT(launch(1) == ROTA_DRIVER_ERROR);
  EXPECT(rota_launch_driver_error() == NoBinaryForGpu);

  useNewDevice(90);
  fake.rejectsCubins = true;
  EXPECT(launch(1) == ROTA_SUCCESS);
  EXPECT(fake.cubinLoads == 1 && fake.ptxCapability == 90);
  fake.rejectsCubins = false;
}

static void *launchOnce(void *unused) {
  EXPECT(launch(1) == ROTA_SUCCESS);
  return unused;
}

static void testThreads(void) {
  useNewDevice(80);
  pthread_t threads[8];
  for (int i = 0; i < 8; ++i)
    EXPECT(pthread_create(&threads[i], NULL, launchOnce, NULL) == 0);
  for (int i = 0; i < 8; ++i)
    EXPECT(pthread_join(threads[i], NULL) == 0);
  EXPECT(fake.launches == 8 && fake.cubinLoads == 1);
}

static void testTemporariesAndConstants(void) {
  useNewDevice(80);
  float *buffer = getDeviceAddress();
  EXPECT(rota_temporaries(buffer, true, &stream) == ROTA_SUCCESS);
  EXPECT(rota_temporaries(buffer, false, &stream) == ROTA_ASSERTION_FAILED);
  EXPECT(fake.temporaries == 0 && fake.launches == 3);
  EXPECT(fake.uploads == 1 && fake.waits == 1);
}

/// Fails each call of the driver in turn.
static void testEveryResultIsChecked(void) {
  float *buffer = getDeviceAddress();
  for (int call = 1;; ++call) {
    useNewDevice(80);
    fake.callsUntilFailure = call;
    int status = rota_temporaries(buffer, true, &stream);
    if (fake.callsUntilFailure > 0) {
      EXPECT(status == ROTA_SUCCESS && call > 20);
      return;
    }
    EXPECT(status == ROTA_DRIVER_ERROR);
    EXPECT(rota_temporaries_driver_error() == Injected);
    EXPECT(fake.temporaries == 0 && current == NULL);
    EXPECT(rota_temporaries(buffer, true, &stream) == ROTA_SUCCESS);
  }
}

int main(void) {
  testRefusedCalls();
  testLaunch();
  testChoiceOfImage();
  testThreads();
  testTemporariesAndConstants();
  testEveryResultIsChecked();
}
