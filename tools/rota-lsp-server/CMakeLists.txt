rota_add_executable(rota-lsp-server
  LibraryLinks.cpp NameCompletion.cpp rota-lsp-server.cpp)
