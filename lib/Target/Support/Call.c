//===- Call.c - Statuses and memory of one call ---------------------------===//
//
// A failure anywhere in a kernel jumps back to its entry point, which frees
// whatever is still allocated. Generated code needs no error paths, so this
// also serves IR that a schedule has lowered with calls to `malloc` and
// `abort`.
//
//===----------------------------------------------------------------------===//

#include "Support.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
__attribute__((returns_twice)) int _setjmp(void *);
_Noreturn void _longjmp(void *, int);
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
void *malloc(size_t);
void free(void *);

/// Sits just before the memory that an allocation returns.
struct Block {
  struct Block *next, **link;
  void *start;
};

enum { MinAlignment = 64 };

_Thread_local struct Frame *rotaFrame;

void rotaRunPart(struct Call *call, bool isInParallelLoop, void (*work)(void *),
                 void *argument) {
  struct Frame frame;
  frame.call = call;
  frame.isInParallelLoop = isInParallelLoop;
  struct Frame *outer = rotaFrame;
  rotaFrame = &frame;
  if (!_setjmp(frame.escape))
    work(argument);
  rotaFrame = outer;
}

_Noreturn void rotaFail(enum Status status) {
  __atomic_store_n(&rotaFrame->call->status, status, __ATOMIC_RELAXED);
  _longjmp(rotaFrame->escape, 1);
}

int rotaRun(void (*body)(void *), void *parameters) {
  struct Call call = {.assertionStatus = BadSizes};
  rotaRunPart(&call, false, body, parameters);
  if (call.cleanUp)
    call.cleanUp(&call);
  while (call.blocks) {
    void *start = call.blocks->start;
    call.blocks = call.blocks->next;
    free(start);
  }
  return call.status;
}

void rotaAcceptSizes(void) {
  rotaFrame->call->assertionStatus = AssertionFailed;
}

_Noreturn void rotaAbort(void) { rotaFail(rotaFrame->call->assertionStatus); }

_Noreturn void rotaOutOfMemory(void) { rotaFail(OutOfMemory); }

static struct Call *lockCall(void) {
  struct Call *call = rotaFrame->call;
  while (__atomic_test_and_set(&call->isLocked, __ATOMIC_ACQUIRE))
    ;
  return call;
}

static void unlockCall(struct Call *call) {
  __atomic_clear(&call->isLocked, __ATOMIC_RELEASE);
}

__attribute__((noinline)) void *rotaAlignedAlloc(size_t alignment,
                                                 size_t size) {
  if (alignment < MinAlignment)
    alignment = MinAlignment;
  char *start = size < PTRDIFF_MAX
                    ? malloc(size + alignment + sizeof(struct Block))
                    : NULL;
  if (!start)
    rotaOutOfMemory();
  struct Block *block =
      (struct Block *)__builtin_align_up(start + sizeof *block, alignment) - 1;

  struct Call *call = lockCall();
  *block = (struct Block){call->blocks, &call->blocks, start};
  if (block->next)
    block->next->link = &block->next;
  call->blocks = block;
  unlockCall(call);
  return block + 1;
}

void *rotaMalloc(size_t size) { return rotaAlignedAlloc(MinAlignment, size); }

void rotaFree(void *memory) {
  if (!memory)
    return;
  struct Block *block = (struct Block *)memory - 1;
  struct Call *call = lockCall();
  *block->link = block->next;
  if (block->next)
    block->next->link = block->link;
  unlockCall(call);
  free(block->start);
}
