//===- WriteChains.cpp - Many writes as one -------------------------------===//

#include "WriteChains.h"

using namespace rota;
using vector::TransferWriteOp;

/// The write whose result only `write` sees, as its destination.
static TransferWriteOp getPrevious(TransferWriteOp write) {
  auto previous = write.getBase().getDefiningOp<TransferWriteOp>();
  return previous && previous->hasOneUse() &&
                 previous->getBlock() == write->getBlock()
             ? previous
             : nullptr;
}

HiddenWriteChains::HiddenWriteChains(Operation *root) {
  DenseMap<Operation *, size_t> chainOf;
  root->walk([&](TransferWriteOp write) {
    TransferWriteOp previous = getPrevious(write);
    size_t chain = previous ? chainOf.at(previous) : chains.size();
    if (!previous)
      chains.emplace_back();
    chains[chain].push_back(write);
    chainOf[write] = chain;
  });
  llvm::erase_if(chains, [](const auto &chain) { return chain.size() == 1; });

  for (auto &chain : chains) {
    chain.back().getBaseMutable().set(chain.front().getBase());
    chain.front().getBaseMutable().drop();
    for (TransferWriteOp write : llvm::drop_end(chain))
      write->remove();
  }
}

HiddenWriteChains::~HiddenWriteChains() {
  for (auto &chain : chains) {
    // By now the destination may be a copy.
    Value destination = chain.back().getBase();
    OpBuilder builder(chain.back());
    for (TransferWriteOp write : llvm::drop_end(chain)) {
      builder.insert(write);
      write.getBaseMutable().set(std::exchange(destination, write.getResult()));
    }
    chain.back().getBaseMutable().set(destination);
  }
}
