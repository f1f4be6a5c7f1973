rota_add_executable(rota-lsp-server LibraryLinks.cpp rota-lsp-server.cpp)
