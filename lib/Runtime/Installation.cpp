//===- Installation.cpp - Where Rota's files are --------------------------===//

#include "rota/Runtime/Installation.h"

#include <dlfcn.h>
#include <link.h>

std::filesystem::path rota::getInstallPrefix() {
  Dl_info symbol = {};
  void *record = nullptr;
  dladdr1(reinterpret_cast<void *>(&getInstallPrefix), &symbol, &record,
          RTLD_DL_LINKMAP);
  const auto *library = static_cast<const link_map *>(record);
  // The loader has no name for the program itself.
  const char *file =
      library && *library->l_name ? library->l_name : "/proc/self/exe";
  std::error_code error;
  return std::filesystem::canonical(file, error).parent_path().parent_path();
}
