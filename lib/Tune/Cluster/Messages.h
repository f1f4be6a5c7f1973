//===- Messages.h - What a sweep and its workers exchange -------*- C++ -*-===//
//
// Both sides are one release of Rota, and none of this is stored, so it has no
// version of its own.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_LIB_TUNE_CLUSTER_MESSAGES_H
#define ROTA_LIB_TUNE_CLUSTER_MESSAGES_H

#include "rota/Target/Target.h"
#include "rota/Tune/Lab.h"

namespace rota::tuning {

/// Binary data, which JSON carries in base 64.
struct Bytes {
  std::string data;
};

/// A kind of machine that measures. Times are ranked only within one.
struct Machine {
  /// As `identifyMachine` gives it.
  std::string name;
  /// What `host` means there. For a GPU, only the architecture is filled in.
  Target host;
};

/// Asks whether a worker can build for a target, or what it would measure on.
struct Probe {
  std::string target;
  std::optional<DeviceChoice> device;
};

llvm::json::Value toJSON(const Bytes &bytes);
llvm::json::Value toJSON(const Machine &machine);
llvm::json::Value toJSON(const Probe &probe);
llvm::json::Value toJSON(const Trial &trial);
llvm::json::Value toJSON(const Candidate &candidate);
llvm::json::Value toJSON(const Job &job);
llvm::json::Value toJSON(const JobResult &result);

bool fromJSON(const llvm::json::Value &json, Bytes &bytes,
              llvm::json::Path path);
bool fromJSON(const llvm::json::Value &json, Machine &machine,
              llvm::json::Path path);
bool fromJSON(const llvm::json::Value &json, Probe &probe,
              llvm::json::Path path);
bool fromJSON(const llvm::json::Value &json, Trial &trial,
              llvm::json::Path path);
bool fromJSON(const llvm::json::Value &json, Candidate &candidate,
              llvm::json::Path path);
bool fromJSON(const llvm::json::Value &json, Job &job, llvm::json::Path path);
bool fromJSON(const llvm::json::Value &json, JobResult &result,
              llvm::json::Path path);

/// One line, with no newline at its end.
std::string encode(const llvm::json::Value &message);

/// Reads an enumerator from its number.
template <typename Enum>
bool mapEnum(llvm::json::ObjectMapper &fields, llvm::StringLiteral key,
             Enum &value) {
  int number = 0;
  bool isMapped = fields.map(key, number);
  value = static_cast<Enum>(number);
  return isMapped;
}

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_CLUSTER_MESSAGES_H
