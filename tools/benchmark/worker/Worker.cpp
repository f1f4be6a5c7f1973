//===- Worker.cpp - Times one contender for tools/bench -------------------===//
//
//   rota-bench-worker fma-peak
//   rota-bench-worker matmul LIBRARY INTERFACE M N K A_FD B_FD C_FD
//   rota-bench-worker relayout INPUT_FD RESULT_FD LIBRARY KERNEL [SIZE]...
//   rota-bench-worker kernel LIBRARY KERNEL FD...
//   rota-bench-worker copy INPUT_FD RESULT_FD BYTES
//
// The operands are files of shared memory, inherited as descriptors. The worker
// makes one call and prints the contender's description. Then, for each number
// on standard input, it makes that many calls and prints the seconds per call.
//
//===----------------------------------------------------------------------===//

#include "Contender.h"

#include <chrono>
#include <csignal>
#include <iostream>
#include <sched.h>
#include <stdexcept>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>
#include <vector>

using namespace rota::bench;

static float *mapOperand(const std::string &descriptor) {
  int file = std::stoi(descriptor);
  void *data = mmap(nullptr, lseek(file, 0, SEEK_END), PROT_READ | PROT_WRITE,
                    MAP_SHARED | MAP_POPULATE, file, 0);
  if (data == MAP_FAILED)
    throw std::runtime_error("cannot map descriptor " + descriptor);
  return static_cast<float *>(data);
}

static int countCpus() {
  cpu_set_t cpus;
  if (sched_getaffinity(0, sizeof(cpus), &cpus) != 0)
    throw std::runtime_error("cannot count this process's CPUs");
  return CPU_COUNT(&cpus);
}

static Contender prepare(const std::vector<std::string> &words) {
  if (words.size() == 1 && words[0] == "fma-peak")
    return prepareFmaPeak();
  if (words.size() == 9 && words[0] == "matmul") {
    int64_t m = std::stoll(words[3]);
    int64_t n = std::stoll(words[4]);
    int64_t k = std::stoll(words[5]);
    return prepareMatmul(words[1], words[2],
                         {m, n, k, mapOperand(words[6]), mapOperand(words[7]),
                          mapOperand(words[8])});
  }
  if (words.size() >= 5 && words[0] == "relayout") {
    std::vector<int64_t> sizes;
    for (size_t i = 5; i < words.size(); ++i)
      sizes.push_back(std::stoll(words[i]));
    return prepareKernel(words[3], words[4],
                         {mapOperand(words[1]), mapOperand(words[2])},
                         std::move(sizes));
  }
  if (words.size() >= 4 && words[0] == "kernel") {
    std::vector<void *> buffers;
    for (size_t i = 3; i < words.size(); ++i)
      buffers.push_back(mapOperand(words[i]));
    return prepareKernel(words[1], words[2], std::move(buffers), {});
  }
  if (words.size() == 4 && words[0] == "copy")
    return prepareCopy(mapOperand(words[1]), mapOperand(words[2]),
                       std::stoll(words[3]), countCpus());
  throw std::runtime_error("this program is run by tools/bench");
}

static double timeCalls(const Contender &contender, int64_t calls) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point start = Clock::now();
  for (int64_t i = 0; i < calls; ++i)
    contender.call();
  return std::chrono::duration<double>(Clock::now() - start).count() / calls;
}

int main(int argc, char **argv) {
  // A worker that is stopped would never notice that its input has closed.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  try {
    Contender contender = prepare({argv + 1, argv + argc});
    contender.call();
    std::cout << std::unitbuf << contender.description << '\n';
    for (int64_t calls = 0; std::cin >> calls;)
      std::cout << timeCalls(contender, calls) << '\n';
    return 0;
  } catch (const std::exception &error) {
    std::cerr << "rota-bench-worker: " << error.what() << '\n';
    return 1;
  }
}
