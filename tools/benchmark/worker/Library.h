//===- Library.h - Calls into a shared library ------------------*- C++ -*-===//

#ifndef ROTA_TOOLS_BENCHMARK_WORKER_LIBRARY_H
#define ROTA_TOOLS_BENCHMARK_WORKER_LIBRARY_H

#include <dlfcn.h>
#include <stdexcept>
#include <string>

namespace rota::bench {

/// A shared library. It stays loaded, since its threads outlive every call.
class Library {
public:
  explicit Library(const std::string &path)
      : handle(dlopen(path.c_str(), RTLD_NOW)) {
    if (!handle)
      throw std::runtime_error(dlerror());
  }

  /// Binds a function to its arguments, whose types give its prototype.
  template <typename Result, typename... Arguments>
  auto bind(const std::string &name, Arguments... arguments) const {
    void *symbol = dlsym(handle, name.c_str());
    if (!symbol)
      throw std::runtime_error(dlerror());
    auto *function = reinterpret_cast<Result (*)(Arguments...)>(symbol);
    return [=] { return function(arguments...); };
  }

  /// The same, for a function that returns zero on success.
  template <typename... Arguments>
  auto bindChecked(const std::string &name, Arguments... arguments) const {
    return [name, call = bind<int>(name, arguments...)] {
      if (int status = call())
        throw std::runtime_error(name + " returned " + std::to_string(status));
    };
  }

  /// Calls a function that returns a new object through its first argument.
  template <typename... Arguments>
  void *create(const std::string &name, Arguments... arguments) const {
    void *object = nullptr;
    bindChecked(name, &object, arguments...)();
    return object;
  }

private:
  void *handle;
};

} // namespace rota::bench

#endif // ROTA_TOOLS_BENCHMARK_WORKER_LIBRARY_H
