//===- StepLimits.cpp - Holds a schedule to the limits --------------------===//
//
// There are three lines of defence. What a step will make is checked before it
// runs, where that can be told; the payload is measured after it; and while it
// runs, a watchdog looks at the time and the memory.
//
//===----------------------------------------------------------------------===//

#include "StepLimits.h"

#include "Forecast.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

using namespace rota;

StepLimits::StepLimits(const PayloadSize &payload)
    : maxOps(getLimit(Limit::Ops, payload.getWeight())),
      walks(payload, /*pace=*/10) {
  watchdog.setMaxMemory(getLimit(Limit::ScheduleMemory, payload.getWeight()));
  noteSize(payload);
}

void StepLimits::noteSize(const PayloadSize &size) {
  payloadOps = size.ops;
  largestWeight = std::max(largestWeight, size.getWeight());
  watchdog.setMaxTime(getLimit(Limit::ScheduleTime, largestWeight));
}

static InFlightDiagnostic reportExcess(Location place, const Twine &excess,
                                       Limit limit, uint64_t value) {
  return emitError(place) << excess << ", over " << describeLimit(limit, value);
}

LogicalResult rota::checkShapeLimits(const PayloadSize &size,
                                     std::optional<Location> step) {
  auto report = [&](Location culprit, const Twine &what, Limit limit) {
    InFlightDiagnostic error =
        reportExcess(step.value_or(culprit),
                     (step ? "this step leaves " : "here is ") + what, limit,
                     getLimit(limit));
    if (step)
      error.attachNote(culprit) << "in this op";
    return error;
  };
  if (size.tooDeep)
    return report(size.tooDeep->getLoc(), "a region that is nested too deeply",
                  Limit::Nesting);
  if (size.largestVectorSize <= getLimit(Limit::VectorSize))
    return success();
  InFlightDiagnostic error =
      report(size.largestVector.getLoc(),
             "a vector of " + Twine(size.largestVectorSize) + " elements",
             Limit::VectorSize);
  error.attachNote() << "its type is " << size.largestVector.getType()
                     << "; tile an op before vectorizing it";
  return error;
}

LogicalResult StepLimits::checkNesting(const Step &step) const {
  auto pass = dyn_cast<transform::ApplyRegisteredPassOp>(step.op);
  if (pass && pass.getPassName() == "transform-interpreter")
    return step.op->emitError(
        "a schedule cannot run the interpreter, as that recursion would start "
        "the schedule again; use transform.include to run another sequence");

  // Stock keeps one set of handles for each region, so no depth of recursion
  // works. It finds that in includes, but not in matchers and rules.
  ArrayRef<Operation *> outer = step.run.getRunningSteps().drop_back();
  auto isInSameBlock = [&](Operation *running) {
    return running->getBlock() == step.op->getBlock();
  };
  if (!step.op->getPrevNode() && llvm::any_of(outer, isInSameBlock))
    return outer.back()->emitError("this step runs a sequence that is already "
                                   "running, and recursion is not allowed");

  uint64_t maxNesting = getLimit(Limit::Nesting);
  if (outer.size() > maxNesting)
    return reportExcess(step.op->getLoc(),
                        "this step runs inside " + Twine(outer.size()) +
                            " others",
                        Limit::Nesting, maxNesting);
  return success();
}

LogicalResult StepLimits::checkCount(const Step &step, Limit limit,
                                     uint64_t count, const Twine &excess) {
  if (count <= getLimit(limit, largestWeight))
    return success();
  // The payload may have grown since it was last measured.
  step.run.inspectPayload(
      [&](ModuleOp payload) { noteSize(PayloadSize::measure(payload)); });
  uint64_t value = getLimit(limit, largestWeight);
  if (count <= value)
    return success();
  return reportExcess(step.op->getLoc(), excess, limit, value);
}

LogicalResult StepLimits::checkForecast(const Step &step) {
  uint64_t entries = forecastHandleSize(step);
  if (failed(checkCount(step, Limit::HandleSize, entries,
                        "this step needs a handle of " + Twine(entries) +
                            " entries")))
    return failure();
  uint64_t newOps = forecastNewOps(step);
  payloadOps = llvm::SaturatingAdd(payloadOps, newOps);
  if (newOps == 0 || payloadOps <= maxOps)
    return success();
  return reportExcess(step.op->getLoc(),
                      "this step would grow the payload to about " +
                          Twine(payloadOps) + " ops",
                      Limit::Ops, maxOps);
}

LogicalResult StepLimits::checkPayload(const Step &step) {
  LogicalResult result = success();
  step.run.inspectPayload([&](ModuleOp payload) {
    PayloadSize size = PayloadSize::measure(payload);
    walks.spend(size);
    noteSize(size);
    result = checkShapeLimits(size, step.op->getLoc());
  });
  if (failed(result) || payloadOps <= maxOps)
    return result;
  return reportExcess(step.op->getLoc(),
                      "this step leaves a payload of " + Twine(payloadOps) +
                          " ops",
                      Limit::Ops, maxOps);
}

DiagnosedSilenceableFailure StepLimits::intercept(Step step, Proceed proceed) {
  // What other interceptors do between steps is not the schedule's time.
  watchdog.setClockRunning(false);
  uint64_t number = ++numSteps;
  if (failed(checkNesting(step)) ||
      failed(checkCount(step, Limit::Steps, number,
                        "this is step " + Twine(number) + " of the run")) ||
      failed(checkForecast(step)))
    return DiagnosedSilenceableFailure::definiteFailure();

  bool isUsers = !isLibraryStep(step.op);
  watchdog.setClockRunning(isUsers);
  DiagnosedSilenceableFailure outcome = proceed();
  watchdog.setClockRunning(false);

  // The library's own steps are many and small, but its passes lower whatever
  // the user has left.
  walks.earnStep();
  bool isWorthAWalk = isUsers || isa<transform::ApplyRegisteredPassOp>(step.op);
  bool hasRunOthers = numSteps != number;
  if (outcome.succeeded() && isWorthAWalk && !hasRunOthers &&
      walks.allowsWalk() && mayChangePayload(step.op) &&
      failed(checkPayload(step)))
    return DiagnosedSilenceableFailure::definiteFailure();
  return outcome;
}
