//===- Child.cpp - Work that may crash or hang ----------------------------===//

#include "Child.h"

#include <array>
#include <csignal>
#include <cstring>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace rota;

[[noreturn]] static void
beChild(const std::function<Result<std::string>()> &work, unsigned maxSeconds,
        int answer) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGALRM})
    std::signal(signal, SIG_DFL);
  alarm(maxSeconds);
  Result<std::string> result = work();
  dprintf(answer, "%s",
          (result ? *result : result.getProblem().message).c_str());
  _exit(result ? EXIT_SUCCESS : EXIT_FAILURE);
}

Result<runner::ChildOutcome>
runner::runInChild(const std::function<Result<std::string>()> &work,
                   unsigned maxSeconds) {
  std::array<int, 2> ends = {};
  pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
  if (child < 0)
    return makeProblem("cannot start a child process: ", std::strerror(errno));
  auto [reading, writing] = ends;
  if (child == 0)
    beChild(work, maxSeconds, writing);

  close(writing);
  std::string text;
  std::array<char, 4096> block = {};
  for (ssize_t size = 1; size > 0;) {
    size = read(reading, block.data(), block.size());
    text.append(block.data(), std::max<ssize_t>(size, 0));
  }
  close(reading);

  int status = 0;
  waitpid(child, &status, 0);
  if (WIFSIGNALED(status))
    return ChildOutcome{WTERMSIG(status), Problem{strsignal(WTERMSIG(status))}};
  return ChildOutcome{0,
                      status == 0 ? Result<std::string>(text) : Problem{text}};
}
