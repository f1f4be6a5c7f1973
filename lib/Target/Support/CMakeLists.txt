# Compiles the support code to one bitcode file an architecture, as a list of
# bytes for SupportCode.cpp to include. Only LLVM's own clang will do.
find_program(ROTA_BITCODE_CLANG clang
  PATHS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH REQUIRED)

set(embedded)
foreach(arch x86_64 aarch64)
  set(flags --target=${arch}-unknown-linux-gnu -std=gnu17 -O2 -fPIC -Wall
    -ffreestanding -nostdlibinc -fno-stack-protector -fno-ident -fno-vectorize
    -fno-unroll-loops -ffile-prefix-map=${CMAKE_CURRENT_SOURCE_DIR}=.)
  if(arch STREQUAL aarch64)
    list(APPEND flags -mno-outline-atomics)
  endif()

  set(parts)
  foreach(part Call DeviceMemory Driver HalfFloats Launch Powers Print
      Stream StridedCopy TensorMap Threads)
    add_custom_command(OUTPUT ${part}.${arch}.bc
      COMMAND ${ROTA_BITCODE_CLANG} ${flags} -c -emit-llvm
        ${CMAKE_CURRENT_SOURCE_DIR}/${part}.c -o ${part}.${arch}.bc
      DEPENDS ${part}.c Driver.h Support.h)
    list(APPEND parts ${part}.${arch}.bc)
  endforeach()

  add_custom_command(OUTPUT ${arch}.inc
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-link ${parts} -o ${arch}.bc
    COMMAND ${CMAKE_COMMAND} -DINPUT=${arch}.bc -DOUTPUT=${arch}.inc
      -P ${PROJECT_SOURCE_DIR}/tools/cmake/ListBytes.cmake
    DEPENDS ${parts} ${PROJECT_SOURCE_DIR}/tools/cmake/ListBytes.cmake)
  list(APPEND embedded ${arch}.inc)
endforeach()

add_custom_target(RotaSupportCode DEPENDS ${embedded})
add_dependencies(RotaGenerated RotaSupportCode)
