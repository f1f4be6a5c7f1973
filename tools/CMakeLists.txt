add_subdirectory(rota-opt)
