//===- AccessTrace.cpp - The memory accesses of some loops ----------------===//

#include "AccessTrace.h"

#include "Accumulation.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

using namespace rota;

/// How many ops and elements are traced for each op that is asked for.
static constexpr int64_t kBudget = 1 << 15;

namespace {
class Tracer {
public:
  explicit Tracer(Scenario &scenario) : scenario(scenario) {}

  AccessTrace run(ArrayRef<Operation *> ops);

private:
  void visit(Operation *op);
  void visit(Block &block);
  void iterate(LoopLikeOpInterface loop, unsigned dim, int64_t outerNumber);
  void branch(scf::IfOp op);
  void access(Operation *op);
  void read(OpOperand &use, Value contents);
  void write(OpOperand &use, OpOperand *source);
  Access *record(OpOperand &use, bool isWrite);
  /// Gives up on the buffers that `op` or the ops in it may write.
  void skip(Operation *op);

  Term::Id add(Term term);
  Term::Id addWork(Operation *op, unsigned result = 0);
  Term::Id getTerm(Value value);
  void passTerms(ValueRange from, ValueRange to);

  Scenario &scenario;
  AccessTrace trace;
  SmallVector<Access::Frame, 4> frames;
  DenseMap<Value, Term::Id> terms;
  DenseMap<Value, unsigned> generations;
  /// The reads that the value in each use accumulates onto, and how.
  DenseMap<OpOperand *, SmallVector<std::pair<size_t, vector::CombiningKind>>>
      openUpdates;
  bool isUseless = false;
  int64_t budget = 0;
};
} // namespace

//===----------------------------------------------------------------------===//
// Terms
//===----------------------------------------------------------------------===//

Term::Id Tracer::add(Term term) {
  trace.terms.push_back(std::move(term));
  return trace.terms.size() - 1;
}

Term::Id Tracer::getTerm(Value value) {
  if (SplatElementsAttr splat; matchPattern(value, m_Constant(&splat)))
    return add({hash_value(splat.getSplatValue<Attribute>())});
  if (Attribute constant; matchPattern(value, m_Constant(&constant)))
    return add({hash_value(constant)});
  auto found = terms.find(value);
  return found == terms.end() ? add({hash_value(value)}) : found->second;
}

Term::Id Tracer::addWork(Operation *op, unsigned result) {
  return add({llvm::hash_combine(op->getName(), op->getAttrDictionary(), result,
                                 op->getNumRegions() != 0 ? op : nullptr),
              llvm::map_to_vector<2>(op->getOperands(),
                                     [&](Value v) { return getTerm(v); })});
}

void Tracer::passTerms(ValueRange from, ValueRange to) {
  auto passed = llvm::map_to_vector(from, [&](Value v) { return getTerm(v); });
  for (auto [term, value] : llvm::zip(passed, to))
    terms[value] = term;
}

//===----------------------------------------------------------------------===//
// Accesses
//===----------------------------------------------------------------------===//

Access *Tracer::record(OpOperand &use, bool isWrite) {
  Footprint footprint = getFootprint(use, scenario);
  isUseless |= footprint.isOutOfBounds || (isWrite && !footprint.buffer);
  if (isWrite && !footprint.elements)
    trace.unknownBuffers.insert(footprint.buffer);
  if (!footprint.buffer || !footprint.elements)
    return nullptr;
  trace.isComplete &= !footprint.isSample;
  budget -= footprint.elements->size();
  return &trace.accesses.emplace_back(Access{isWrite, frames, footprint.buffer,
                                             generations[footprint.buffer],
                                             std::move(*footprint.elements)});
}

/// `contents`, which may be null, is what the op makes of the elements.
void Tracer::read(OpOperand &use, Value contents) {
  if (contents && contents.use_empty())
    return;
  Access *access = record(use, /*isWrite=*/false);
  // An op such as a copy has no value for what it reads, so its memref stands
  // in.
  terms[isa_and_present<OpResult>(contents) ? contents : use.get()] =
      access ? add({.read = trace.accesses.size() - 1})
             : add({trace.terms.size()});
  if (access && contents)
    if (std::optional<Accumulation> chain = findAccumulation(contents))
      openUpdates[chain->use].emplace_back(trace.accesses.size() - 1,
                                           chain->kind);
}

/// `source`, which may be null, is the use of the value that is written.
void Tracer::write(OpOperand &use, OpOperand *source) {
  Access *access = record(use, /*isWrite=*/true);
  if (!access)
    return;
  Operation *op = use.getOwner();
  Value stored = isa<linalg::FillOp>(op) || (source && source->getOwner() == op)
                     ? op->getOperand(0)
                     : nullptr;
  SplatElementsAttr splat;
  access->value = stored ? getTerm(stored) : addWork(op);
  access->isUniform = stored && (!isa<VectorType>(stored.getType()) ||
                                 matchPattern(stored, m_Constant(&splat)));

  for (auto [position, kind] : std::exchange(openUpdates[source], {})) {
    Access &updated = trace.accesses[position];
    if (updated.buffer == access->buffer &&
        updated.elements == access->elements) {
      access->update = updated.update = kind;
      access->updatedRead = position;
      break;
    }
  }
}

void Tracer::access(Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  for (OpOperand &use : op->getOpOperands()) {
    if (!isa<BaseMemRefType>(use.get().getType()))
      continue;
    Value contents = op->getNumResults() == 1 ? op->getResult(0) : nullptr;
    OpOperand *source =
        isa<memref::CopyOp>(op) ? nullptr : &op->getOpOperand(0);
    if (structured && !isa<linalg::MapOp>(op)) {
      contents = structured.getMatchingBlockArgument(&use);
      if (structured.isDpsInit(&use))
        source = structured.getMatchingYieldValue(&use);
    } else if (structured) {
      source = nullptr;
    }
    if (hasEffect<MemoryEffects::Read>(op, use.get()))
      read(use, contents);
    if (structured ? structured.isDpsInit(&use)
                   : hasEffect<MemoryEffects::Write>(op, use.get()))
      write(use, source);
  }
  for (Value operand : op->getOperands())
    if (isa<BaseMemRefType>(operand.getType()))
      terms.erase(operand);
}

void Tracer::skip(Operation *op) {
  op->walk([&](Operation *inner) {
    auto effects = dyn_cast<MemoryEffectOpInterface>(inner);
    isUseless |= !effects &&
                 !inner->hasTrait<OpTrait::HasRecursiveMemoryEffects>() &&
                 !inner->hasTrait<OpTrait::IsTerminator>();
    for (OpOperand &use : inner->getOpOperands())
      if (effects && isa<BaseMemRefType>(use.get().getType()) &&
          hasEffect<MemoryEffects::Write>(inner, use.get())) {
        Value buffer = getFootprint(use, scenario).buffer;
        isUseless |= !buffer;
        trace.unknownBuffers.insert(buffer);
      }
  });
}

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

void Tracer::iterate(LoopLikeOpInterface loop, unsigned dim,
                     int64_t outerNumber) {
  SmallVector<Value> variables = *loop.getLoopInductionVars();
  if (dim == variables.size()) {
    frames.back().iteration = outerNumber;
    visit(loop.getLoopRegions().front()->front());
    return passTerms(loop.getYieldedValues(), loop.getRegionIterArgs());
  }
  std::optional<Iterations> range = scenario.getIterations(loop, dim);
  if (!range || !llvm::isInt<32>(outerNumber) || !llvm::isInt<32>(range->count))
    return skip(loop);
  SmallVector<int64_t> numbers = sampleRange(range->count);
  trace.isComplete &= int64_t(numbers.size()) == range->count;
  for (int64_t number : numbers) {
    if (budget <= 0)
      break;
    scenario.bindIndex(variables[dim], (*range)[number]);
    terms[variables[dim]] = add({llvm::hash_value((*range)[number])});
    iterate(loop, dim + 1, outerNumber * range->count + number);
  }
  scenario.bind(variables[dim], nullptr);
}

void Tracer::branch(scf::IfOp op) {
  std::optional<int64_t> truth = scenario.evaluateIndex(op.getCondition());
  if (!truth)
    return skip(op);
  if (Block *taken = *truth ? op.thenBlock() : op.elseBlock()) {
    visit(*taken);
    passTerms(taken->getTerminator()->getOperands(), op.getResults());
  }
}

void Tracer::visit(Block &block) {
  for (Operation &op : block.without_terminator())
    if (!isUseless)
      visit(&op);
}

void Tracer::visit(Operation *op) {
  --budget;
  for (OpResult result : op->getResults())
    terms[result] = addWork(op, result.getResultNumber());
  frames.push_back({op});
  if (isa<scf::ForOp, scf::ForallOp, scf::ParallelOp, affine::AffineForOp>(
          op)) {
    auto loop = cast<LoopLikeOpInterface>(op);
    passTerms(loop.getInits(), loop.getRegionIterArgs());
    iterate(loop, 0, 0);
    passTerms(loop.getRegionIterArgs(), op->getResults());
  } else if (auto choice = dyn_cast<scf::IfOp>(op)) {
    branch(choice);
  } else if (isa<memref::AllocOp, memref::AllocaOp>(op)) {
    ++generations[op->getResult(0)];
  } else if (isa<MemoryEffectOpInterface>(op) &&
             (op->getNumRegions() == 0 || isa<linalg::LinalgOp>(op))) {
    access(op);
  } else {
    skip(op);
  }
  frames.pop_back();
}

AccessTrace Tracer::run(ArrayRef<Operation *> ops) {
  for (Operation *op : ops) {
    budget = kBudget;
    visit(op);
    trace.isComplete &= budget > 0;
    for (Value result : op->getResults())
      if (!result.use_empty())
        trace.results.push_back(getTerm(result));
  }
  return isUseless ? AccessTrace() : std::move(trace);
}

AccessTrace rota::traceAccesses(ArrayRef<Operation *> ops, Scenario &scenario) {
  return Tracer(scenario).run(ops);
}
