//===- Relay.cpp - The line to a Dask client ------------------------------===//

#include "Relay.h"

#include "Messages.h"
#include "rota/Runtime/Installation.h"
#include "rota/Support/Python.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/Program.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

using namespace rota;
using namespace rota::tuning;

/// The folder that holds the package `rota`. In a wheel, that is the prefix.
static std::string findPackages() {
  std::filesystem::path prefix = getInstallPrefix();
  std::error_code error;
  return std::filesystem::exists(prefix / "__init__.py", error)
             ? prefix.parent_path()
             : prefix / "lib/python3/dist-packages";
}

static llvm::Expected<int> startRelay(StringRef scheduler) {
  // The folder comes last, as its other packages must not hide the user's.
  constexpr StringRef kProgram = "import sys; sys.path.append(sys.argv.pop()); "
                                 "from rota._cluster import main; main()";
  llvm::Expected<std::string> python = findPython();
  if (!python)
    return llvm::createStringError("'--scheduler' needs Python: " +
                                   toString(python.takeError()));
  std::array<int, 2> ends = {};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
    return llvm::createStringError("cannot make a socket: " +
                                   llvm::sys::StrError());
  auto [ours, theirs] = ends;
  fcntl(ours, F_SETFD, FD_CLOEXEC);
  std::string problem;
  bool hasFailed = false;
  llvm::sys::ExecuteNoWait(*python,
                           {*python, "-P", "-c", kProgram, scheduler,
                            std::to_string(theirs), findPackages()},
                           std::nullopt, {"", "", std::nullopt}, 0, &problem,
                           &hasFailed);
  close(theirs);
  if (!hasFailed)
    return ours;
  close(ours);
  return llvm::createStringError("cannot start '" + *python + "': " + problem);
}

llvm::Expected<std::unique_ptr<Relay>>
Relay::open(const ClusterOptions &options) {
  if (options.socket && options.scheduler)
    return llvm::createStringError(
        "a sweep takes a client or a scheduler, not both");
  llvm::Expected<int> socket = options.socket
                                   ? llvm::Expected<int>(*options.socket)
                                   : startRelay(*options.scheduler);
  if (!socket)
    return socket.takeError();
  return std::make_unique<Relay>(*socket);
}

Relay::~Relay() {
  // The process that supervises this one may hold the socket too.
  shutdown(socket, SHUT_RDWR);
  close(socket);
}

void Relay::send(llvm::json::Object message) {
  std::string line = encode(std::move(message)) + '\n';
  for (StringRef rest = line; !rest.empty();) {
    ssize_t sent = llvm::sys::RetryAfterSignal(-1, ::send, socket, rest.data(),
                                               rest.size(), MSG_NOSIGNAL);
    if (sent < 0)
      return;
    rest = rest.drop_front(sent);
  }
}

llvm::Expected<llvm::json::Value> Relay::receive() {
  size_t end = unread.find('\n');
  while (end == std::string::npos) {
    std::array<char, 1 << 16> chunk;
    ssize_t size = llvm::sys::RetryAfterSignal(-1, read, socket, chunk.data(),
                                               chunk.size());
    if (size <= 0)
      return llvm::createStringError("the Dask client has ended");
    unread.append(chunk.data(), size);
    end = unread.find('\n', unread.size() - size);
  }
  llvm::Expected<llvm::json::Value> message =
      llvm::json::parse(StringRef(unread).take_front(end));
  unread.erase(0, end + 1);
  return message;
}
