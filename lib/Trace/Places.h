//===- Places.h - A schedule's ops and their text ---------------*- C++ -*-===//

#ifndef ROTA_LIB_TRACE_PLACES_H
#define ROTA_LIB_TRACE_PLACES_H

#include "rota/Interpreter/Schedule.h"
#include "rota/Interpreter/SourceFiles.h"

#include "llvm/Support/JSON.h"

namespace rota {

/// Numbers the ops of a schedule that can be steps, and describes them and
/// their files for the page.
class Places {
public:
  explicit Places(const Schedule &schedule);

  unsigned getNumber(Operation *op) const { return numbers.at(op); }

  /// The op at `location`, or null.
  Operation *lookup(Location location) const {
    return opsByLocation.lookup(location);
  }

  /// Writes the attributes `places` and `sources`.
  void write(llvm::json::OStream &json, const SourceFiles &files) const;

private:
  std::vector<Operation *> ops;
  DenseMap<Operation *, unsigned> numbers;
  DenseMap<Location, Operation *> opsByLocation;
};

/// `file` and `line`, where `location` has them.
llvm::json::Object describeLocation(Location location);

} // namespace rota

#endif // ROTA_LIB_TRACE_PLACES_H
