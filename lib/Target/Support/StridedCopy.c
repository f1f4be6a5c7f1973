//===- StridedCopy.c - The copy that stock lowering calls -----------------===//

#include "Support.h"

struct Descriptor {
  char *allocated, *aligned;
  int64_t offset;
  int64_t sizesThenStrides[];
};

struct UnrankedMemRef {
  int64_t rank;
  const struct Descriptor *descriptor;
};

static void copy(char *to, const char *from, int64_t bytes, int64_t rank,
                 const int64_t *sizes, const int64_t *toStrides,
                 const int64_t *fromStrides) {
  if (rank == 0 || (rank == 1 && *toStrides == 1 && *fromStrides == 1)) {
    __builtin_memmove(to, from, rank == 0 ? bytes : bytes * *sizes);
    return;
  }
  for (int64_t i = 0; i < *sizes; ++i)
    copy(to + (i * *toStrides * bytes), from + (i * *fromStrides * bytes),
         bytes, rank - 1, sizes + 1, toStrides + 1, fromStrides + 1);
}

void memrefCopy(int64_t elementBytes, const struct UnrankedMemRef *source,
                const struct UnrankedMemRef *target) {
  const struct Descriptor *from = source->descriptor, *to = target->descriptor;
  int64_t rank = target->rank;
  copy(to->aligned + (to->offset * elementBytes),
       from->aligned + (from->offset * elementBytes), elementBytes, rank,
       to->sizesThenStrides, to->sizesThenStrides + rank,
       from->sizesThenStrides + rank);
}
