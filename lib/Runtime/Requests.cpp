//===- Requests.cpp - What a user may ask of a run ------------------------===//

#include "rota/Runtime/Requests.h"

#include "rota/Runtime/Text.h"

#include <algorithm>
#include <cstdlib>
#include <sched.h>
#include <thread>

using namespace rota;

static std::optional<ShapeRequest> parseShapeRequest(std::string_view text) {
  ShapeRequest request;
  if (size_t equals = text.find('='); equals != std::string_view::npos) {
    request.argument = trim(text.substr(0, equals));
    request.argument.erase(0, request.argument.find_first_not_of('%'));
    if (request.argument.empty())
      return std::nullopt;
    text.remove_prefix(equals + 1);
  }
  std::string sizes(text);
  std::ranges::replace(sizes, 'X', 'x');
  for (std::string_view size : split(sizes, 'x')) {
    std::optional<int64_t> extent = parseNumber<int64_t>(size);
    if (!extent || *extent < 0)
      return std::nullopt;
    request.shape.push_back(*extent);
  }
  return request;
}

std::optional<std::vector<ShapeRequest>>
rota::parseShapeRequests(std::string_view text) {
  std::vector<ShapeRequest> requests;
  for (std::string_view part : split(text, ',')) {
    std::optional<ShapeRequest> request = parseShapeRequest(part);
    if (!request)
      return std::nullopt;
    requests.push_back(std::move(*request));
  }
  return requests;
}

std::optional<int64_t> rota::parseThreadCount(std::string_view text) {
  std::optional<int64_t> count = parseNumber<int64_t>(text);
  return count >= 1 && count <= 4096 ? count : std::nullopt;
}

std::optional<int64_t>
rota::getRequestedThreads(std::optional<int64_t> option) {
  const char *counts = std::getenv("OMP_NUM_THREADS");
  if (option || !counts)
    return option;
  // A list gives a count for each level of nesting.
  return parseThreadCount(split(counts, ',').front());
}

static int64_t countAvailableCores() {
  if (cpu_set_t cores; sched_getaffinity(0, sizeof(cores), &cores) == 0)
    return CPU_COUNT(&cores);
  return std::max(std::thread::hardware_concurrency(), 1U);
}

int64_t rota::useThreads(std::optional<int64_t> option) {
  int64_t count = getRequestedThreads(option).value_or(countAvailableCores());
  // OpenMP reads this once, when a kernel first loads it.
  setenv("OMP_NUM_THREADS", std::to_string(count).c_str(), /*overwrite=*/1);
  return count;
}
