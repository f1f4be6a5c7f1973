//===- NameCompletion.cpp - Completes the rest of an op's name ------------===//
//
// The stock server completes only right after a dialect's name, and so offers
// nothing after `transform.rota.`. It has no hook for requests, but it reads
// them from `stdin`, which glibc lets a program replace. It is idle while it
// reads, so the two never write at once.
//
//===----------------------------------------------------------------------===//

#include "NameCompletion.h"

#include "mlir/IR/OperationSupport.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/LSP/Protocol.h"
#include "llvm/Support/LSP/Transport.h"

using namespace rota;
namespace json = llvm::json;
namespace lsp = llvm::lsp;

namespace {
class Interceptor {
public:
  explicit Interceptor(function_ref<DialectRegistry &()> getRegistry)
      : getRegistry(getRegistry) {}

  /// Gives the next bytes that are for the stock server.
  ssize_t read(char *buffer, size_t size);

private:
  /// Whether it has answered `message`.
  bool intercept(const json::Object &message);
  std::optional<lsp::CompletionList> complete(StringRef word);

  function_ref<DialectRegistry &()> getRegistry;
  FILE *client = stdin;
  llvm::StringMap<std::string> texts;
  std::optional<MLIRContext> context;
  std::string unread;
};
} // namespace

/// What has been typed of an op's name, or nothing where no op can start.
static StringRef getOpNameBefore(StringRef text, lsp::Position position) {
  for (int line = 0; line < position.line; ++line)
    text = text.split('\n').second;
  StringRef line = text.split('\n').first.take_front(position.character);
  size_t start = line.size();
  while (start > 0 && (llvm::isAlnum(line[start - 1]) ||
                       StringRef("._").contains(line[start - 1])))
    --start;
  StringRef before = line.take_front(start).rtrim();
  bool canStart = before.empty() || StringRef("={").contains(before.back());
  return canStart ? line.drop_front(start) : "";
}

std::optional<lsp::CompletionList> Interceptor::complete(StringRef word) {
  auto [dialect, rest] = word.split('.');
  if (rest.empty())
    return std::nullopt;
  if (!context)
    context.emplace(getRegistry(), MLIRContext::Threading::DISABLED);
  if (!context->getOrLoadDialect(dialect))
    return std::nullopt;

  // An editor replaces only what follows the last dot.
  StringRef prefix = word.take_front(word.rfind('.') + 1);
  lsp::CompletionList list;
  for (RegisteredOperationName op : context->getRegisteredOperations())
    if (StringRef name = op.getStringRef(); name.consume_front(prefix))
      list.items.emplace_back(name, lsp::CompletionItemKind::Field).detail =
          "operation";
  return list;
}

template <typename Parameters>
static std::optional<Parameters> getParameters(const json::Object &message,
                                               StringRef method) {
  const json::Value *value = message.get("params");
  Parameters parameters;
  json::Path::Root root;
  if (message.getString("method") == method && value &&
      fromJSON(*value, parameters, root))
    return parameters;
  return std::nullopt;
}

bool Interceptor::intercept(const json::Object &message) {
  if (auto opened = getParameters<lsp::DidOpenTextDocumentParams>(
          message, "textDocument/didOpen"))
    texts[opened->textDocument.uri.file()] = opened->textDocument.text;
  if (auto changed = getParameters<lsp::DidChangeTextDocumentParams>(
          message, "textDocument/didChange"))
    std::ignore = lsp::TextDocumentContentChangeEvent::applyTo(
        changed->contentChanges, texts[changed->textDocument.uri.file()]);
  if (auto closed = getParameters<lsp::DidCloseTextDocumentParams>(
          message, "textDocument/didClose"))
    texts.erase(closed->textDocument.uri.file());

  auto request = getParameters<lsp::TextDocumentPositionParams>(
      message, "textDocument/completion");
  const json::Value *id = message.get("id");
  if (!request || !id)
    return false;
  std::optional<lsp::CompletionList> list = complete(getOpNameBefore(
      texts[request->textDocument.uri.file()], request->position));
  if (list)
    lsp::JSONTransport(client, llvm::outs()).reply(*id, toJSON(*list));
  return list.has_value();
}

/// The stock server has parsed its options by the time that it reads.
static bool isInputDelimited() {
  llvm::cl::Option *style =
      llvm::cl::getRegisteredOptions().lookup("input-style");
  return style && *static_cast<llvm::cl::opt<lsp::JSONStreamStyle> *>(style) ==
                      lsp::Delimited;
}

ssize_t Interceptor::read(char *buffer, size_t size) {
  bool isDelimited = isInputDelimited();
  lsp::JSONTransportInputOverFile input(client, isDelimited ? lsp::Delimited
                                                            : lsp::Standard);
  while (unread.empty() && !input.isEndOfInput() && !input.hasError()) {
    std::string text;
    if (failed(input.readMessage(text)))
      continue;
    std::optional<json::Value> message =
        llvm::expectedToOptional(json::parse(text));
    if (message && message->getAsObject() && intercept(*message->getAsObject()))
      continue;
    unread = isDelimited ? text + "\n// -----\n"
                         : "Content-Length: " + std::to_string(text.size()) +
                               "\r\n\r\n" + text;
  }
  size = unread.copy(buffer, size);
  unread.erase(0, size);
  return static_cast<ssize_t>(size);
}

void rota::completeOpNames(function_ref<DialectRegistry &()> getRegistry) {
  static Interceptor interceptor(getRegistry);
  cookie_io_functions_t functions = {};
  functions.read = [](void *, char *buffer, size_t size) {
    return interceptor.read(buffer, size);
  };
  stdin = fopencookie(nullptr, "r", functions);
}
