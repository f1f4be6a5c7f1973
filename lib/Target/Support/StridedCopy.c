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

void rotaDeviceCopy(void *to, const void *from, size_t bytes);

/// Copies one contiguous run.
typedef void Move(void *to, const void *from, size_t bytes);

static void copy(Move *move, char *to, const char *from, int64_t bytes,
                 int64_t rank, const int64_t *sizes, const int64_t *toStrides,
                 const int64_t *fromStrides) {
  if (rank == 0 || (rank == 1 && *toStrides == 1 && *fromStrides == 1)) {
    move(to, from, rank == 0 ? bytes : bytes * *sizes);
    return;
  }
  for (int64_t i = 0; i < *sizes; ++i)
    copy(move, to + (i * *toStrides * bytes), from + (i * *fromStrides * bytes),
         bytes, rank - 1, sizes + 1, toStrides + 1, fromStrides + 1);
}

static void copyBuffer(Move *move, int64_t elementBytes,
                       const struct UnrankedMemRef *source,
                       const struct UnrankedMemRef *target) {
  const struct Descriptor *from = source->descriptor, *to = target->descriptor;
  int64_t rank = target->rank;
  copy(move, to->aligned + (to->offset * elementBytes),
       from->aligned + (from->offset * elementBytes), elementBytes, rank,
       to->sizesThenStrides, to->sizesThenStrides + rank,
       from->sizesThenStrides + rank);
}

static void moveOnHost(void *to, const void *from, size_t bytes) {
  __builtin_memmove(to, from, bytes);
}

void memrefCopy(int64_t elementBytes, const struct UnrankedMemRef *source,
                const struct UnrankedMemRef *target) {
  copyBuffer(moveOnHost, elementBytes, source, target);
}

void rotaDeviceStridedCopy(int64_t elementBytes,
                           const struct UnrankedMemRef *source,
                           const struct UnrankedMemRef *target) {
  copyBuffer(rotaDeviceCopy, elementBytes, source, target);
}
