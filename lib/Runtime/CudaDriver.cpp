//===- CudaDriver.cpp - The CUDA driver API, at run time ------------------===//

#include "rota/Runtime/CudaDriver.h"

#include <dlfcn.h>

using namespace rota;
using namespace rota::cuda;

Result<Driver> Driver::load(const std::string &path) {
  if (void *library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL))
    return Driver(library);
  return makeProblem(dlerror());
}

bool Driver::isLoaded() {
  void *library = dlopen(kLibraryName, RTLD_LAZY | RTLD_NOLOAD);
  if (library)
    dlclose(library);
  return library != nullptr;
}

void *Driver::find(const char *symbol) const { return dlsym(library, symbol); }

std::string Driver::describeError(int code) const {
  auto lookUp = [&](const char *symbol) {
    void *get = find(symbol);
    const char *text = nullptr;
    return get && invoke(get, code, &text) == 0 ? text : nullptr;
  };
  const char *name = lookUp("cuGetErrorName");
  const char *meaning = lookUp("cuGetErrorString");
  if (!name || !meaning)
    return "error " + std::to_string(code);
  return std::string(name) + " (" + meaning + ")";
}
