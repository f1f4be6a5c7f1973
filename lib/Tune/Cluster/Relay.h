//===- Relay.h - The line to a Dask client ----------------------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_CLUSTER_RELAY_H
#define ROTA_LIB_TUNE_CLUSTER_RELAY_H

#include "rota/Tune/Sweep.h"

#include "llvm/Support/JSON.h"

namespace rota::tuning {

/// Exchanges lines of JSON with the Python code that talks to the scheduler.
/// Its relay.py lists the messages.
class Relay {
public:
  /// Takes over the socket that `options` name, or starts a Python process.
  static llvm::Expected<std::unique_ptr<Relay>>
  open(const ClusterOptions &options);

  explicit Relay(int socket) : socket(socket) {}
  ~Relay();
  Relay(const Relay &) = delete;
  Relay &operator=(const Relay &) = delete;

  /// If the other side is gone, the next `receive` says so.
  void send(llvm::json::Object message);
  llvm::Expected<llvm::json::Value> receive();

private:
  int socket;
  /// What has arrived beyond the last whole message.
  std::string unread;
};

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_CLUSTER_RELAY_H
