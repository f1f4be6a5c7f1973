add_subdirectory(CPU)
add_subdirectory(Finish)
add_subdirectory(Kernel)
add_subdirectory(Sizes)
