//===- TidyScope.cpp - Keeps clang-tidy to the project's own code ---------===//
//
// clang-tidy reports nothing in system headers, yet it walks them: once for the
// naming check, and once more as soon as any check asks for a node's parent.
// With MLIR's headers that is nearly all of its time. This plugin narrows the
// walk to the declarations outside system headers, as clangd does.
//
//===----------------------------------------------------------------------===//

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace {
struct NarrowScope : ASTConsumer {
  void HandleTranslationUnit(ASTContext &context) override {
    const SourceManager &sources = context.getSourceManager();
    std::vector<Decl *> scope;
    // The precompiled header holds only upstream's code, so it stays unread.
    for (Decl *decl : context.getTranslationUnitDecl()->noload_decls())
      if (!decl->isImplicit() && !sources.isInSystemHeader(decl->getLocation()))
        scope.push_back(decl);
    context.setTraversalScope(scope);
  }
};

struct NarrowScopeAction : PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<NarrowScope>();
  }
  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};
} // namespace

static const FrontendPluginRegistry::Add<NarrowScopeAction>
    registration("rota-tidy-scope", "Skip declarations in system headers");
