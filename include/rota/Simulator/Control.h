//===- Control.h - What the simulator adds to the driver API ------*- C -*-===//
//
// The simulator is a `libcuda.so.1`. Beside the driver API it exports these
// functions, which a real driver lacks: find them with `dlsym`. They may be
// called before `cuInit`, and from any thread.
//
// A launch runs to its end inside `cuLaunchKernel`, which returns success even
// if the kernel faults. As on a GPU, the error comes from each later call in
// that context, until the context is destroyed or reset.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_SIMULATOR_CONTROL_H
#define ROTA_SIMULATOR_CONTROL_H

// NOLINTBEGIN(modernize-*): this is C.
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct RotaSimOptions {
  /// The device, as `sm_80` or `sm_90a`. Null means `ROTA_SIM_CHIP`, else
  /// `sm_90`. A loaded module keeps the chip that it was loaded for.
  const char *chip;
  /// Nonzero makes a missing proxy fence or mbarrier-init fence a fault.
  int strict;
  /// If the first block shows that a launch would take more steps than this,
  /// run only as many blocks as fit, and always the grid's corners. A step is a
  /// warp instruction, or 32 multiply-adds of a matrix instruction; a core
  /// takes 2 to 30 million a second. Zero runs every block.
  uint64_t sampleAboveSteps;
  /// Nonzero shows a long launch's progress on standard error.
  int showsProgress;
  /// Nonzero prints each report on standard error as it is made.
  int printsReports;
  /// Host threads. Zero means `OMP_NUM_THREADS`, else every available core.
  int threads;
} RotaSimOptions;

/// Replaces the options, which start as: `ROTA_SIM_CHIP`, `ROTA_SIM_STRICT`,
/// no sampling, progress shown, reports printed. Returns 0, or leaves a report
/// and returns nonzero if the chip is unknown.
int rota_sim_set_options(const RotaSimOptions *options);

/// A fault or warning in a kernel, or why a driver call was refused.
typedef struct RotaSimReport {
  /// Zero for a warning.
  int isError;
  /// A fixed name such as `shared_race`; docs/simulator.md lists them.
  const char *kind;
  /// One or more lines, each ending in a newline, in a compiler's format:
  /// `PLACE: error: ...`, then notes. A place is the `.loc` position if the PTX
  /// has one, and the PTX line is then a note.
  const char *text;
  /// Where it happened. Zero, or an empty string, if that is not known.
  unsigned ptxLine;
  const char *sourceFile;
  unsigned sourceLine, sourceColumn;
} RotaSimReport;

/// The reports since `rota_sim_reset`, oldest first; null past the last. They
/// stay valid until the next reset.
const RotaSimReport *rota_sim_get_report(size_t index);

/// Totals since `rota_sim_reset`, over the blocks that ran. None is a time.
typedef struct RotaSimCounters {
  uint64_t launches;
  /// These differ if a launch was sampled.
  uint64_t blocksLaunched, blocksSimulated;
  /// One for each instruction of a warp, and one for each of its active lanes.
  uint64_t warpInstructions, threadInstructions;
  /// Warp-level `mma` and `wgmma` instructions.
  uint64_t matrixInstructions;
  /// A request is one warp's access; a sector is 32 aligned bytes that it
  /// touches. Atomics count as stores.
  uint64_t globalLoadRequests, globalLoadSectors;
  uint64_t globalStoreRequests, globalStoreSectors;
  /// The fewest sectors that could hold the bytes of those requests.
  uint64_t idealGlobalSectors;
  /// A conflict is a pass over the banks that a better layout would save.
  uint64_t sharedRequests, bankConflicts;
  /// Bytes that bulk copies (TMA) moved. They make no requests.
  uint64_t bulkCopyBytes;
} RotaSimCounters;

void rota_sim_get_counters(RotaSimCounters *counters);

/// Sets `written[i]` to 1 if the latest launch wrote the byte at the device
/// address `address + i`, else to 0. Returns 0, or nonzero if those `size`
/// bytes are not inside one allocation.
int rota_sim_get_written(uint64_t address, size_t size, uint8_t *written);

/// From now on, fresh global and shared memory holds the byte `filler`, and a
/// read of it before a write leaves an `unwritten_read` warning. So does a read
/// of the filler where the host has copied it. A negative `filler` ends this.
/// With `isRepeatable`, blocks run one at a time, so that atomics come in one
/// order, and two runs differ only by their fillers.
void rota_sim_watch_unwritten(int filler, int isRepeatable);

/// Forgets the reports and zeroes the counters.
void rota_sim_reset(void);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*)

#endif // ROTA_SIMULATOR_CONTROL_H
