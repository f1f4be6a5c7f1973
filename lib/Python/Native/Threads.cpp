//===- Threads.cpp - OpenMP's threads in a Python process -----------------===//

#include "Threads.h"

#include <dlfcn.h>
#include <initializer_list>

using namespace rota::python;

template <typename Function>
static Function *findSymbol(void *library, const char *name) {
  return reinterpret_cast<Function *>(dlsym(library, name));
}

/// Takes the runtime that a kernel would: see Target/Support/Threads.c.
static void *findOpenMP() {
  if (dlsym(RTLD_DEFAULT, "GOMP_parallel"))
    return RTLD_DEFAULT;
  for (int flags : {RTLD_LAZY | RTLD_NOLOAD, RTLD_LAZY})
    for (const char *name :
         {"libgomp.so.1", "libomp.so.5", "libomp.so", "libiomp5.so"})
      if (void *library = dlopen(name, flags))
        return library;
  return RTLD_DEFAULT;
}

/// Returns the count that was in force, or zero if there is no OpenMP.
static int exchangeThreadCount(int count) {
  static void *library = findOpenMP();
  static auto *get = findSymbol<int()>(library, "omp_get_max_threads");
  static auto *set = findSymbol<void(int)>(library, "omp_set_num_threads");
  if (!get || !set)
    return 0;
  int previous = get();
  set(count);
  return previous;
}

ThreadCount::ThreadCount(int count)
    : previous(count > 0 ? exchangeThreadCount(count) : 0) {}

ThreadCount::~ThreadCount() {
  if (previous > 0)
    exchangeThreadCount(previous);
}

void rota::python::dismissThreads() {
  constexpr int kSoftPause = 1;
  void *library = dlopen("libgomp.so.1", RTLD_LAZY | RTLD_NOLOAD);
  if (!library)
    return;
  if (auto *pause = findSymbol<int(int)>(library, "omp_pause_resource_all"))
    pause(kSoftPause);
  dlclose(library);
}
