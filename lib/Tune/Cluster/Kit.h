//===- Kit.h - All that a worker needs for a subject's jobs -----*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_CLUSTER_KIT_H
#define ROTA_LIB_TUNE_CLUSTER_KIT_H

#include "Messages.h"
#include "rota/Support/Limits.h"

namespace rota::tuning {

struct Kit {
  struct Script {
    /// Empty for a schedule that is in no library.
    std::string name;
    std::string fileName;
    bool isBuiltin = false;
    Bytes contents;
  };

  /// Takes the plugins, and the scripts as `engine` has read them.
  void addSchedule(const Engine &engine, StringRef nameOrPath);
  void setSubject(const Subject &subject);

  /// Loads it all into this process, and does `job`. Whatever is wrong with the
  /// inputs has been diagnosed as well.
  llvm::Expected<JobResult> run(const Job &job) const;

  Machine machine;
  DeviceChoice device = DeviceChoice::Auto;
  int64_t threads = 1;
  bool isUnchecked = false;
  ChosenLimits limits = {};

  /// The name of one of the `scripts`.
  std::string schedule = {};
  std::vector<Script> scripts = {};
  std::vector<Bytes> plugins = {};

  std::string rule = {};
  std::vector<std::string> outline = {};
  std::vector<ShapeSet> shapes = {};
  /// Bytecode.
  Bytes payload = {};
};

llvm::json::Value toJSON(const Kit::Script &script);
llvm::json::Value toJSON(const Kit &kit);
bool fromJSON(const llvm::json::Value &json, Kit::Script &script,
              llvm::json::Path path);
bool fromJSON(const llvm::json::Value &json, Kit &kit, llvm::json::Path path);

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_CLUSTER_KIT_H
