//===- Replay.cpp - Runs a fuzzer on files, without libFuzzer -------------===//

#include "Fuzzer.h"

#include <fstream>
#include <iterator>
#include <vector>

int main(int argc, char **argv) {
  for (int i = 1; i < argc; ++i) {
    std::printf("Running: %s\n", argv[i]);
    std::fflush(stdout);
    std::ifstream file(argv[i], std::ios::binary);
    require(file.is_open(), "the file can be read");
    std::vector<char> input(std::istreambuf_iterator<char>(file), {});
    LLVMFuzzerTestOneInput(input.data(), input.size());
  }
}
