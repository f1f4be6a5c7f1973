//===- Library.cpp - Finds a kernel in a shared library -------------------===//

#include "Library.h"

#include "Files.h"
#include "rota/Runtime/Text.h"

#include <cstring>
#include <elf.h>

using namespace rota;

/// The `count` records at `offset`, or none if they are not all there.
template <typename T>
static std::vector<T> readRecords(std::string_view bytes, size_t offset,
                                  size_t count) {
  if (offset > bytes.size() || count > (bytes.size() - offset) / sizeof(T))
    return {};
  std::vector<T> records(count);
  bytes.copy(reinterpret_cast<char *>(records.data()), count * sizeof(T),
             offset);
  return records;
}

/// The names in the dynamic symbol table, which the loader cannot list.
static Result<std::vector<std::string>> listSymbols(std::string_view bytes) {
  auto header = readRecords<Elf64_Ehdr>(bytes, 0, 1);
  if (header.empty() || !bytes.starts_with(ELFMAG) ||
      header[0].e_ident[EI_CLASS] != ELFCLASS64 || header[0].e_type != ET_DYN)
    return makeProblem(
        "it is not a shared library; make one with 'rota compile'");
  // These come last, and the loader would crash on a file that is cut short.
  auto sections =
      readRecords<Elf64_Shdr>(bytes, header[0].e_shoff, header[0].e_shnum);
  if (sections.empty())
    return makeProblem("the file is cut short");

  std::vector<std::string> names;
  for (const Elf64_Shdr &table : sections) {
    if (table.sh_type != SHT_DYNSYM || table.sh_link >= sections.size())
      continue;
    const Elf64_Shdr &strings = sections[table.sh_link];
    auto text = readRecords<char>(bytes, strings.sh_offset, strings.sh_size);
    text.push_back('\0');
    for (const Elf64_Sym &symbol : readRecords<Elf64_Sym>(
             bytes, table.sh_offset, table.sh_size / sizeof(Elf64_Sym)))
      if (symbol.st_name < text.size())
        names.emplace_back(&text[symbol.st_name]);
  }
  return names;
}

static Result<std::vector<CompiledKernel>> loadAll(const std::string &path) {
  Result<std::string> bytes = runner::readFile(path);
  ROTA_TRY(bytes);
  Result<std::vector<std::string>> symbols = listSymbols(*bytes);
  ROTA_TRY(symbols);
  return CompiledKernel::loadAll(*bytes, *symbols);
}

Result<CompiledKernel>
runner::loadKernel(const std::string &path,
                   const std::optional<std::string> &function) {
  Result<std::vector<CompiledKernel>> kernels = loadAll(path);
  if (!kernels)
    return makeProblem(path, ": ", kernels.getProblem().message);
  if (kernels->empty())
    return makeProblem(path, ": it holds no kernel of Rota's");
  if (!function && kernels->size() == 1)
    return kernels->front();

  std::vector<std::string> names;
  for (const CompiledKernel &kernel : *kernels) {
    if (kernel.getSignature().name == function)
      return kernel;
    names.push_back(kernel.getSignature().name);
  }
  return makeProblem(path, ": ",
                     function ? "it has no function '" + *function + "'"
                              : "it has several functions",
                     "; choose one with --function: ", join(names, ", "));
}
