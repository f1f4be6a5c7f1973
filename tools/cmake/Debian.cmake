# `cpack` in the build folder makes one .deb of the whole prefix.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME rota)
set(CPACK_PACKAGE_CONTACT "The Rota developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY
  "scripting engine on MLIR's Transform dialect")
set(CPACK_PACKAGE_DESCRIPTION
  "Rota turns a payload and a schedule into a fast kernel for a CPU or an NVIDIA
GPU, and checks that the schedule kept the answer.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
  WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)

# dpkg-shlibdeps finds what is linked, but for LLVM, which it sees through a link.
# The rest is started or loaded later.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm22, lld-22, libgomp1 | libomp5, libxgboost0")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3 (>= 3.11), python3-numpy")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libmlir-22-dev, llvm-22-dev, mlir-22-tools")
include(CPack)
