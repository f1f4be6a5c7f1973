//===- Support.h - The code that every kernel carries -----------*- C++ -*-===//
//
// Freestanding C, so that one clang builds it for every architecture with no
// system headers at hand. A kernel gets private copies of the parts it calls.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_TARGET_SUPPORT_SUPPORT_H
#define ROTA_TARGET_SUPPORT_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// The values of `KernelStatus`.
enum Status {
  Success,
  BadSizes,
  AssertionFailed,
  OutOfMemory,
  Misaligned,
  NoDriver,
  DriverError
};

struct Block;
struct DeviceBlock;

/// What a call on a GPU has besides. Only the calling thread touches it.
struct DeviceCall {
  void *stream;
  unsigned long long contextId;
  void *callersContext;
  bool hasSwitchedContext;
  /// The temporaries that are allocated and not yet freed.
  struct DeviceBlock *blocks;
};

/// One call of an entry point, shared by the threads that work on it.
struct Call {
  /// The blocks that are allocated and not yet freed, and their lock.
  struct Block *blocks;
  bool isLocked;
  /// What a failed assertion means at this stage of the call.
  enum Status assertionStatus;
  int status;
  struct DeviceCall device;
  /// If set, runs when the call ends, whether or not it has failed.
  void (*cleanUp)(struct Call *);
};

/// One thread's part in a call.
struct Frame {
  struct Call *call;
  bool isInParallelLoop;
  /// A `jmp_buf`, which is at most 312 bytes in glibc and musl.
  int64_t escape[64];
};

extern _Thread_local struct Frame *rotaFrame;

/// Runs `work` on this thread as a part of `call`. If it fails, returns early
/// and sets the call's status.
void rotaRunPart(struct Call *call, bool isInParallelLoop, void (*work)(void *),
                 void *argument);

/// Abandons this thread's part in the call.
_Noreturn void rotaFail(enum Status status);

/// Returns the value of the f16 that has `bits`.
float rotaWidenHalf(uint32_t bits);

#endif // ROTA_TARGET_SUPPORT_SUPPORT_H
