# Only `tools/dev lint` builds this, and installs the clang headers it needs.
add_library(RotaTidyScope MODULE EXCLUDE_FROM_ALL TidyScope.cpp)
target_include_directories(RotaTidyScope SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
