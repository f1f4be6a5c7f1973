//===- Probe.h - Runs a kernel, and watches its accesses --------*- C++ -*-===//

#ifndef ROTA_LIB_CHECK_TRACKING_PROBE_H
#define ROTA_LIB_CHECK_TRACKING_PROBE_H

#include "rota/Interpreter/Engine.h"
#include "rota/Interpreter/FunctionInterface.h"
#include "rota/Runtime/Execution.h"

#include <map>

namespace rota::tracking {

/// Names the buffers that come from one place. The first origins are the
/// function's results, in order.
using Origin = unsigned;

/// What memory holds until it is written.
struct Filling {
  /// No index, and no zero.
  static constexpr uint8_t kUsualByte = 0xa5;

  /// The buffers of `origins` hold `byte`, and all others the usual one.
  uint8_t byte = kUsualByte;
  ArrayRef<Origin> origins = {};

  uint8_t getByte(Origin origin) const {
    return llvm::is_contained(origins, origin) ? byte : kUsualByte;
  }
  bool isUsual() const { return origins.empty(); }
};

struct Observation {
  /// The race or the stray access that ended the run.
  std::optional<Diagnostic> fault;
  bool isRace = false;
  /// Why else the run failed, if it did.
  std::string failure;
  /// The first read of unwritten memory from each origin. It may be harmless.
  std::map<Origin, Diagnostic> unwrittenReads;
  /// The results, then the memref arguments. Empty unless the run ended well.
  std::vector<Output> outputs;

  void setEnd(Result<std::vector<Output>> end) {
    if (end)
      outputs = std::move(*end);
    else
      failure = end.getProblem().message;
  }
  bool hasEndedWell() const { return !fault && failure.empty(); }
};

class Probe {
public:
  virtual ~Probe() = default;

  /// Runs the kernel. The same call always gives the same outputs. Races and
  /// unwritten reads need be sought only with the usual filling.
  virtual Observation observe(ArrayRef<Tensor> arguments,
                              const Filling &filling) = 0;
};

/// These compile a function of `module`, which they use up. They return null
/// after an error.
std::unique_ptr<Probe> createHostProbe(Engine &engine, ModuleOp module,
                                       const FunctionInterface &interface);
std::unique_ptr<Probe> createSimulatorProbe(Engine &engine, ModuleOp module,
                                            const FunctionInterface &interface);

} // namespace rota::tracking

#endif // ROTA_LIB_CHECK_TRACKING_PROBE_H
