#include "rota/Support/ChildProcess.h"

#include "rota/Support/Activity.h"
#include "rota/Support/IsolatedTask.h"
#include "rota/Support/Limits.h"
#include "rota/Support/Watchdog.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FileSystem.h"
#include "gtest/gtest.h"

#include <csignal>
#include <unistd.h>

using namespace rota;
using testing::ExitedWithCode;

/// Supervising changes a process's signals, so each test does it in a fork.
[[noreturn]] static void supervise(function_ref<int()> work) {
  _exit(runInChildProcess(work));
}

/// Runs `step` as if it were line 3 of a schedule.
[[noreturn]] static void superviseStep(function_ref<void()> step) {
  supervise([&] {
    ScopedActivity activity("s.mlir", 3, 5, "tiling");
    step();
    return 0;
  });
}

static void crashAtDepth(unsigned depth, unsigned line = 1) {
  ScopedActivity activity("s.mlir", line, 1, "nesting");
  if (line < depth)
    return crashAtDepth(depth, line + 1);
  std::abort();
}

TEST(ChildProcessDeathTest, PassesOnTheStatus) {
  EXPECT_EXIT(supervise([] { return 2; }), ExitedWithCode(2), "^$");
}

TEST(ChildProcessDeathTest, ReportsASignalAtTheActivity) {
  EXPECT_EXIT(superviseStep([] { raise(SIGSEGV); }), ExitedWithCode(1),
              "^s.mlir:3:5: error: crashed while tiling: segmentation fault");
  EXPECT_EXIT(superviseStep([] { raise(SIGKILL); }), ExitedWithCode(1),
              "crashed while tiling: killed");
}

TEST(ChildProcessDeathTest, ReportsAnExitInTheMiddleOfTheWork) {
  EXPECT_EXIT(superviseStep([] { _exit(0); }), ExitedWithCode(1),
              "crashed while tiling: unexpected exit with status 0");
  EXPECT_EXIT(superviseStep([] { llvm::report_fatal_error("no such chip"); }),
              ExitedWithCode(1), "crashed while tiling: no such chip");
}

TEST(ChildProcessDeathTest, StopsTheChildWhenAskedToStop) {
  auto hangAfterRequest = [] {
    kill(getppid(), SIGTERM);
    pause();
  };
  EXPECT_EXIT(superviseStep(hangAfterRequest), ExitedWithCode(1),
              "s.mlir:3:5: error: stopped while tiling: terminated");
}

TEST(ChildProcessDeathTest, ForgetsActivitiesThatHaveEnded) {
  auto crashAfterInnerActivity = [] {
    {
      ScopedActivity inner("other.mlir", 9, 9, "parsing");
    }
    std::abort();
  };
  EXPECT_EXIT(superviseStep(crashAfterInnerActivity), ExitedWithCode(1),
              "^s.mlir:3:5: error: crashed while tiling: aborted\n$");
}

TEST(ChildProcessDeathTest, NamesTheInnermostOfManyActivities) {
  EXPECT_EXIT(superviseStep([] { crashAtDepth(100); }), ExitedWithCode(1),
              "^s.mlir:100:1: error: .*s.mlir:99:1: note: .*95 levels deep");
}

TEST(ChildProcessDeathTest, RemovesWhatACrashLeaves) {
  SmallString<128> path;
  ASSERT_FALSE(llvm::sys::fs::createTemporaryFile("rota-test", "", path));
  auto crashWhileWriting = [&] {
    removeWhenChildEnds(path);
    std::abort();
  };
  EXPECT_EXIT(superviseStep(crashWhileWriting), ExitedWithCode(1), "aborted");
  EXPECT_FALSE(llvm::sys::fs::exists(path));
}

TEST(ChildProcessDeathTest, FinishesAnUninterruptedSection) {
  auto stopInSection = [] {
    {
      UninterruptedSection section;
      kill(getppid(), SIGTERM);
      usleep(100'000);
      llvm::errs() << "finished\n";
    }
    pause();
  };
  EXPECT_EXIT(superviseStep(stopInSection), ExitedWithCode(1),
              "^finished\n.*stopped while tiling: terminated");
}

static IsolatedTask::Outcome hangInTask(const IsolatedTask::Options &options) {
  auto hang = [](raw_ostream &) {
    ScopedActivity activity("p.mlir", 7, 1, "hanging");
    setLimits({{Limit::Time, 1}});
    pause();
    return success();
  };
  return llvm::cantFail(IsolatedTask::start(hang, options)).wait();
}

TEST(ChildProcessDeathTest, BlamesATaskForTheTime) {
  EXPECT_EXIT(superviseStep([] { hangInTask({}); }), ExitedWithCode(1),
              "^p.mlir:7:1: error: stopped while hanging: .* --max-time");
}

TEST(ChildProcessDeathTest, LetsTheOwnerOfATaskReportALimit) {
  auto outliveTask = [] {
    IsolatedTask::Outcome outcome = hangInTask({.endsAloneAtLimits = true});
    llvm::errs() << outcome.obituary;
    return outcome.ending == IsolatedTask::Ending::OutOfTime ? 3 : 0;
  };
  EXPECT_EXIT(supervise(outliveTask), ExitedWithCode(3), "hanging.*--max-time");
}

TEST(ChildProcessDeathTest, StopsAStepThatSpins) {
  auto spin = [] {
    Watchdog watchdog;
    watchdog.setMaxTime(50);
    watchdog.setClockRunning(true);
    for (volatile bool isEndless = true; isEndless;)
      ;
  };
  EXPECT_EXIT(superviseStep(spin), ExitedWithCode(1),
              "stopped while tiling: .*0.05 s; .* --max-schedule-time");
}
