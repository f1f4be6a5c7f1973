//===- StepHookTest.cpp - Tests of the step hook --------------------------===//

#include "rota/Interpreter/StepHook.h"

#include "rota/Interpreter/Registration.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Parser/Parser.h"

#include <gmock/gmock.h>

using namespace rota;
using testing::ElementsAre;

static constexpr llvm::StringLiteral kScript = R"mlir(
  !op = !transform.any_op
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @mark(%op: !op {transform.readonly}) {
      transform.annotate %op "test.first" : !op
      transform.yield
    }
    transform.named_sequence @main(%op: !op {transform.readonly}) {
      transform.sequence %op : !op failures(suppress) {
      ^bb0(%same: !op):
        transform.include @mark failures(propagate) (%same) : (!op) -> ()
        transform.annotate %same "test.second" : !op
      }
      transform.yield
    }
  })mlir";

namespace {
/// Logs the start and the end of each step, and refuses one annotation.
struct Recorder : StepInterceptor {
  DiagnosedSilenceableFailure intercept(Step step, Proceed proceed) override {
    if (auto annotate = dyn_cast<transform::AnnotateOp>(step.op))
      if (annotate.getName() == refused)
        return emitSilenceableFailure(step.op, "refused");
    log.push_back(step.op->getName().stripDialect().str());
    DiagnosedSilenceableFailure outcome = proceed();
    log.emplace_back("end");
    return outcome;
  }

  StringRef refused;
  std::vector<std::string> log;
};

class StepHook : public testing::Test {
protected:
  StepHook() {
    DialectRegistry registry;
    registerEverything(registry);
    context.appendDialectRegistry(registry);
    script = parseSourceString<ModuleOp>(kScript, &context);
    payload = ModuleOp::create(UnknownLoc::get(&context));
  }

  bool run(ArrayRef<StepInterceptor *> interceptors) {
    return succeeded(applyWithInterceptors(
        script->lookupSymbol<transform::TransformOpInterface>("main"), *payload,
        interceptors));
  }

  bool isMarked(StringRef name) { return payload.get()->hasAttr(name); }

private:
  MLIRContext context{MLIRContext::Threading::DISABLED};
  OwningOpRef<ModuleOp> script, payload;
};
} // namespace

TEST_F(StepHook, SurroundsNestedAndIncludedSteps) {
  Recorder recorder;
  ASSERT_TRUE(run(&recorder));
  EXPECT_THAT(recorder.log,
              ElementsAre("named_sequence", "sequence", "include", "annotate",
                          "end", "end", "annotate", "end", "end", "end"));
  EXPECT_TRUE(isMarked("test.first"));
}

TEST_F(StepHook, ARefusedStepDoesNotRunThoughItsFailureIsSuppressed) {
  Recorder recorder;
  recorder.refused = "test.first";
  ASSERT_TRUE(run(&recorder));
  EXPECT_FALSE(isMarked("test.first"));
  EXPECT_TRUE(isMarked("test.second"));
}

TEST_F(StepHook, TheFirstInterceptorIsOutermost) {
  Recorder outer, inner;
  outer.refused = "test.second";
  ASSERT_TRUE(run({&outer, &inner}));
  EXPECT_EQ(llvm::count(inner.log, "annotate"), 1);
}

TEST_F(StepHook, EndsWithItsRun) {
  Recorder recorder;
  recorder.refused = "test.first";
  ASSERT_TRUE(run(&recorder));
  ASSERT_TRUE(run({}));
  EXPECT_TRUE(isMarked("test.first"));
}
