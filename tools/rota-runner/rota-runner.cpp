//===- rota-runner.cpp - Runs compiled kernels without LLVM ---------------===//

#include "Commands.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <iostream>
#include <unistd.h>

using namespace rota;
using namespace rota::runner;

static constexpr int kExitUsage = 2;

static std::string_view explainCrash(int signal) {
  switch (signal) {
  case SIGILL:
    return "an illegal instruction; is the kernel compiled for another CPU?\n";
  case SIGFPE:
    return "integer division by zero, or its overflow\n";
  case SIGABRT:
    return "aborted\n";
  default:
    return "an access outside the kernel's buffers, or a write to a tensor "
           "argument\n";
  }
}

/// Turns a kernel's crash into an error, and a failed write into a status.
static void handleSignals() {
  // The handler needs a stack of its own, as the fault may be an overflow.
  static std::array<char, 1 << 16> handlerStack;
  stack_t stack = {};
  stack.ss_sp = handlerStack.data();
  stack.ss_size = handlerStack.size();
  sigaltstack(&stack, nullptr);

  struct sigaction action = {};
  action.sa_flags = SA_ONSTACK;
  action.sa_handler = [](int signal) {
    constexpr std::string_view kPrefix = "rota-runner: error: crashed: ";
    for (std::string_view text : {kPrefix, explainCrash(signal)})
      std::ignore = write(STDERR_FILENO, text.data(), text.size());
    _exit(EXIT_FAILURE);
  };
  for (int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT})
    sigaction(signal, &action, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

static void printError(std::string_view message) {
  std::cerr << "rota-runner: error: " << message << '\n';
}

static int dispatch(std::span<char *> words) {
  if (words.empty()) {
    std::cerr << getHelp();
    return kExitUsage;
  }
  if (std::ranges::any_of(words, [](std::string_view word) {
        return word == "-h" || word == "--help";
      })) {
    std::cout << getHelp();
    return EXIT_SUCCESS;
  }
  if (words.front() == std::string_view("--version")) {
    std::cout << "rota-runner " ROTA_VERSION "\n";
    return EXIT_SUCCESS;
  }

  Result<Options> options = parseOptions(words);
  if (!options) {
    printError(options.getProblem().message + "\nTry 'rota-runner --help'.");
    return kExitUsage;
  }
  Status status = runCommand(*options);
  if (!status)
    printError(status.getProblem().message);
  return status ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
  handleSignals();
  int status = dispatch({argv + 1, argv + argc});
  if (std::cout.flush())
    return status;
  printError("cannot write to standard output");
  return EXIT_FAILURE;
}
