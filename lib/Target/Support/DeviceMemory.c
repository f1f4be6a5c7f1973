//===- DeviceMemory.c - Temporaries, globals and copies on a GPU ----------===//

#include "Driver.h"

void *malloc(size_t);
void free(void *);

/// The driver aligns every allocation to this.
enum { PoolAlignment = 256 };

struct DeviceBlock {
  struct DeviceBlock *next;
  void *start, *aligned;
};

static void *getStream(void) { return rotaFrame->call->device.stream; }

void *rotaDeviceAlignedAlloc(size_t alignment, size_t size) {
  struct Call *call = rotaFrame->call;
  struct DeviceBlock *block = size < PTRDIFF_MAX ? malloc(sizeof *block) : NULL;
  if (!block)
    rotaFail(OutOfMemory);
  size_t padding = alignment > PoolAlignment ? alignment : 0;
  // An empty buffer needs an address of its own too, to be freed by.
  int result = rotaDriver.memAllocAsync(
      &block->start, (size ? size : 1) + padding, call->device.stream);
  if (result != CudaSuccess) {
    free(block);
    rotaCheck(result);
    return NULL;
  }
  block->aligned = __builtin_align_up(block->start, alignment);
  block->next = call->device.blocks;
  call->device.blocks = block;
  return block->aligned;
}

void *rotaDeviceMalloc(size_t size) {
  return rotaDeviceAlignedAlloc(PoolAlignment, size);
}

static int release(struct DeviceBlock **link, void *stream) {
  struct DeviceBlock block = **link;
  free(*link);
  *link = block.next;
  return rotaDriver.memFreeAsync(block.start, stream);
}

void rotaDeviceFree(void *memory) {
  struct DeviceBlock **link = &rotaFrame->call->device.blocks;
  while (*link && (*link)->aligned != memory)
    link = &(*link)->next;
  if (*link)
    rotaCheck(release(link, getStream()));
}

int rotaFreeDeviceBlocks(struct Call *call) {
  int first = CudaSuccess;
  while (call->device.blocks) {
    int result = release(&call->device.blocks, call->device.stream);
    first = first == CudaSuccess ? result : first;
  }
  return first;
}

void rotaDeviceCopy(void *to, const void *from, size_t bytes) {
  if (bytes != 0 && to != from)
    rotaCheck(rotaDriver.memcpyDtoDAsync(to, from, bytes, getStream()));
}

void rotaDeviceRead(void *to, const void *from, size_t bytes) {
  if (bytes == 0)
    return;
  rotaCheck(rotaDriver.memcpyDtoHAsync(to, from, bytes, getStream()));
  rotaCheck(rotaDriver.streamSynchronize(getStream()));
}

/// Writes a few bytes. A fill carries its value with it, where a copy would
/// have to end before `from` leaves the stack.
void rotaDeviceWrite(char *to, const char *from, size_t bytes) {
  size_t done = 0;
  for (unsigned word = 0; (uintptr_t)to % 4 == 0 && done + 4 <= bytes;
       done += 4) {
    __builtin_memcpy(&word, from + done, 4);
    rotaCheck(rotaDriver.memsetD32Async(to + done, word, 1, getStream()));
  }
  for (; done < bytes; ++done)
    rotaCheck(rotaDriver.memsetD8Async(to + done, from[done], 1, getStream()));
}

struct Contents {
  const void *data;
  size_t bytes;
};

/// Waits for the copy, since calls on other streams will use it too.
static int upload(void **address, const void *recipe) {
  const struct Contents *contents = recipe;
  int result = rotaDriver.memAlloc(address, contents->bytes);
  if (result != CudaSuccess)
    return result;
  result = rotaDriver.memcpyHtoDAsync(*address, contents->data, contents->bytes,
                                      getStream());
  if (result == CudaSuccess)
    result = rotaDriver.streamSynchronize(getStream());
  if (result != CudaSuccess)
    (void)rotaDriver.memFree(*address); // The first error is the one to report.
  return result;
}

/// Returns the context's copy of a global, which lasts as long as the context.
void *rotaDeviceGlobal(struct Instance **copies, const void *data,
                       size_t bytes) {
  struct Contents contents = {data, bytes};
  return bytes == 0 ? NULL : rotaGetInstance(copies, upload, &contents);
}
