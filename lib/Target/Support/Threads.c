//===- Threads.c - Parallel loops on OpenMP's threads ---------------------===//
//
// Two OpenMP runtimes in one process fight for the cores, or abort. So a kernel
// links with none, and uses the one that the process has. All of them implement
// GCC's entry point.
//
//===----------------------------------------------------------------------===//

#include "Support.h"

void *dlopen(const char *, int);
void *dlsym(void *, const char *);

/// The flags of `dlopen`.
enum { Lazy = 1, NoLoad = 4 };

struct OpenMP {
  void (*parallel)(void (*)(void *), void *, unsigned threads, unsigned flags);
  int (*getMaxThreads)(void);
  int (*getNumThreads)(void);
  int (*getThreadNum)(void);
};

/// Looks in `library`, or with null in the process's global scope.
static bool findIn(void *library, struct OpenMP *openMP) {
  openMP->parallel = dlsym(library, "GOMP_parallel");
  openMP->getMaxThreads = dlsym(library, "omp_get_max_threads");
  openMP->getNumThreads = dlsym(library, "omp_get_num_threads");
  openMP->getThreadNum = dlsym(library, "omp_get_thread_num");
  return openMP->parallel && openMP->getMaxThreads && openMP->getNumThreads &&
         openMP->getThreadNum;
}

static bool findInLibraries(int flags, struct OpenMP *openMP) {
  static const char kNames[][16] = {"libgomp.so.1", "libomp.so.5", "libomp.so",
                                    "libiomp5.so"};
#pragma clang loop unroll(disable)
  for (size_t i = 0; i < sizeof kNames / sizeof *kNames; ++i) {
    void *library = dlopen(kNames[i], flags);
    if (library && findIn(library, openMP))
      return true;
  }
  return false;
}

/// Returns null on a machine that has no OpenMP.
__attribute__((noinline)) static const struct OpenMP *getOpenMP(void) {
  enum { NotSought, Seeking, Found, Missing };
  static int state = NotSought;
  static struct OpenMP openMP;

  int seen = __atomic_load_n(&state, __ATOMIC_ACQUIRE);
  if (seen == NotSought &&
      __atomic_compare_exchange_n(&state, &seen, Seeking, false,
                                  __ATOMIC_ACQUIRE, __ATOMIC_ACQUIRE)) {
    bool found = findIn(NULL, &openMP) ||
                 findInLibraries(Lazy | NoLoad, &openMP) ||
                 findInLibraries(Lazy, &openMP);
    seen = found ? Found : Missing;
    __atomic_store_n(&state, seen, __ATOMIC_RELEASE);
  }
  // A call that meets another's search does not wait for it, and runs alone.
  return seen == Found ? &openMP : NULL;
}

int64_t rotaNumThreads(void) {
  const struct OpenMP *openMP =
      rotaFrame->isInParallelLoop ? NULL : getOpenMP();
  return openMP ? openMP->getMaxThreads() : 1;
}

/// What the body captures follows this in memory.
struct Loop {
  void (*body)(int64_t begin, int64_t end, const struct Loop *);
  int64_t begin, end;
  struct Call *call;
};

static void runShare(void *argument) {
  const struct Loop *loop = argument;
  // The team may be smaller than was asked, as in the caller's parallel region.
  const struct OpenMP *openMP = getOpenMP();
  int64_t threads = openMP->getNumThreads(), thread = openMP->getThreadNum();
  int64_t count = loop->end - loop->begin;
  int64_t share = count / threads, extra = count % threads;
  int64_t begin =
      loop->begin + (thread * share) + (thread < extra ? thread : extra);
  loop->body(begin, begin + share + (thread < extra), loop);
}

static void runThread(void *loop) {
  __builtin_prefetch((char *)loop + 64);
  rotaRunPart(((struct Loop *)loop)->call, true, runShare, loop);
}

void rotaParallelFor(struct Loop *loop) {
  int64_t count = loop->end - loop->begin;
  int64_t threads = count > 1 ? rotaNumThreads() : 1;
  if (threads == 1) {
    loop->body(loop->begin, loop->end, loop);
    return;
  }
  loop->call = rotaFrame->call;
  getOpenMP()->parallel(runThread, loop, threads < count ? threads : count, 0);
  if (loop->call->status != Success)
    rotaFail(loop->call->status);
}
