//===- Suggest.cpp - The nearest name, for error messages -----------------===//

#include "rota/Support/Suggest.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

using namespace rota;

static unsigned getDistance(StringRef typed, StringRef candidate) {
  unsigned distance = typed.edit_distance_insensitive(candidate);
  size_t separator = candidate.find_first_of("/.");
  if (separator == StringRef::npos)
    return distance;
  return std::min(distance,
                  getDistance(typed, candidate.substr(separator + 1)));
}

std::string rota::suggestNearest(StringRef typed,
                                 ArrayRef<std::string> candidates) {
  const std::string *nearest = nullptr;
  unsigned limit = std::max<unsigned>(2, typed.size() / 2) + 1;
  for (const std::string &candidate : candidates) {
    unsigned distance = getDistance(typed, candidate);
    if (distance < limit) {
      nearest = &candidate;
      limit = distance;
    }
  }
  return nearest ? "; did you mean '" + *nearest + "'?" : "";
}
