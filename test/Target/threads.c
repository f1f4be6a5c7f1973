// A kernel uses the OpenMP runtime that the process has, loads one if there is
// none, and takes calls from several threads at once.
//
// RUN: rm -rf %t && mkdir %t
// RUN: rota compile %S/Inputs/threads.mlir -s none -o %t/threads.so
// RUN: %{cc} -pthread %s %t/threads.so -o %t/test
// DEFINE: %{test} = env OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive %t/test
// RUN: %{test} | FileCheck %s -DNAME=libgomp
// RUN: %{test} libgomp.so.1 | FileCheck %s -DNAME=libgomp
// RUN: %{test} libomp.so.5 | FileCheck %s -DNAME=libomp
//
// A program that is itself built with OpenMP calls from its parallel region.
// RUN: g++ -x c -fopenmp -I %t %s -x none %t/threads.so -o %t/test
// RUN: %{test} | FileCheck %s -DNAME=libgomp
// RUN: %{cc} -fopenmp=libomp %s %t/threads.so -o %t/test
// RUN: %{test} | FileCheck %s -DNAME=libomp

#define _GNU_SOURCE

#include "threads.h"
#include "Inputs/expect.h"

#include <dirent.h>
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <string.h>

enum { Rows = 7, Columns = 50, Callers = 4, Threads = 3 };

/// Makes calls that succeed, and calls that fail in each of the rows.
static void *callRepeatedly(void *seedAddress) {
  int32_t seed = *(int32_t *)seedAddress, a[Rows][Columns], sums[Rows];
  for (int call = 0; call < 10 * Rows; ++call) {
    for (int i = 0; i < Rows; ++i)
      for (int j = 0; j < Columns; ++j)
        a[i][j] = seed + call + i;
    EXPECT(rota_row_sums(*a, sums, Rows, Columns) == ROTA_SUCCESS);
    for (int i = 0; i < Rows; ++i)
      EXPECT(sums[i] == Columns * (seed + call + i));

    a[call % Rows][0] = INT32_MIN;
    EXPECT(rota_row_sums(*a, sums, Rows, Columns) == ROTA_ASSERTION_FAILED);
  }
  return NULL;
}

static int countThreads(void) {
  DIR *tasks = opendir("/proc/self/task");
  EXPECT(tasks != NULL);
  int count = 0;
  for (struct dirent *entry; (entry = readdir(tasks));)
    count += entry->d_name[0] != '.';
  closedir(tasks);
  return count;
}

static void testLoopRunsOnThreads(void) {
  int64_t count = 0;
  EXPECT(rota_thread_count(&count) == ROTA_SUCCESS && count == Threads);
  EXPECT(countThreads() == 1);
  callRepeatedly(&(int32_t){0});
  EXPECT(countThreads() == Threads);
}

static void testConcurrentCalls(void) {
  int32_t seeds[Callers] = {100, 2000, 30000, 400000};
#ifdef _OPENMP
#pragma omp parallel for
  for (int i = 0; i < Callers; ++i)
    callRepeatedly(&seeds[i]);
#endif
  pthread_t callers[Callers];
  for (int i = 0; i < Callers; ++i)
    EXPECT(pthread_create(&callers[i], NULL, callRepeatedly, &seeds[i]) == 0);
  for (int i = 0; i < Callers; ++i)
    EXPECT(pthread_join(callers[i], NULL) == 0);
}

// CHECK: runtime: [[NAME]].so
// CHECK-NOT: runtime:
static int printRuntime(struct dl_phdr_info *library, size_t size, void *data) {
  (void)size, (void)data;
  const char *name = basename(library->dlpi_name);
  if (strstr(name, "omp"))
    printf("runtime: %s\n", name);
  return 0;
}

/// An argument names a runtime to load privately, as a Python module would.
int main(int argc, char **argv) {
  if (argc > 1)
    EXPECT(dlopen(argv[1], RTLD_NOW | RTLD_LOCAL) != NULL);
  testLoopRunsOnThreads();
  testConcurrentCalls();
  dl_iterate_phdr(printRuntime, NULL);
}
