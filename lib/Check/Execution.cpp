//===- Execution.cpp - Runs a kernel that is not trusted ------------------===//

#include "Execution.h"

#include "rota/Check/Diagnose.h"

#include <deque>

using namespace rota;

static void explainFaults(const Tensor &tensor, const Parameter &parameter,
                          std::deque<ScopedFaultMeaning> &meanings) {
  // The slack that rounds a buffer up to pages lies before its fence.
  constexpr size_t kReach = Buffer::kFenceSize;
  auto begin = reinterpret_cast<uintptr_t>(tensor.getBytes().data());
  size_t size = tensor.getBytes().size();
  StringRef name = parameter.name;
  meanings.emplace_back(begin - kReach, kReach,
                        "out-of-bounds access before '" + name + "'");
  meanings.emplace_back(begin + size, kReach,
                        "out-of-bounds access past the end of '" + name + "'");
  meanings.emplace_back(begin, size,
                        "write to the tensor argument '" + name + "'");
}

FailureOr<std::vector<Tensor>>
Execution::run(ArrayRef<Tensor> arguments,
               function_ref<void(Tensor &)> fill) const {
  const Signature &signature = kernel.getSignature();
  std::deque<ScopedFaultMeaning> meanings;
  std::vector<Tensor> copies;
  for (auto [argument, parameter] :
       llvm::zip_equal(arguments, signature.arguments)) {
    FailureOr<Tensor> copy = diagnose(location, argument.clone(placement));
    if (failed(copy))
      return failure();
    copy->getBuffer().setWritable(parameter.kind == Parameter::Kind::MemRef);
    explainFaults(*copy, parameter, meanings);
    copies.push_back(std::move(*copy));
  }

  ScopedActivity activity = beginActivity(location, "running " + name);
  FailureOr<std::vector<Tensor>> outputs =
      diagnose(location, kernel.allocateResults(copies, placement));
  if (failed(outputs))
    return failure();
  for (auto [result, parameter] :
       llvm::zip_equal(*outputs, signature.results)) {
    if (fill)
      fill(result);
    explainFaults(result, parameter, meanings);
  }

  KernelStatus status = kernel.bind(copies, *outputs)();
  if (status != KernelStatus::Success)
    return emitError(location) << name << " failed: " << explain(status);

  for (auto [copy, parameter] : llvm::zip_equal(copies, signature.arguments))
    if (parameter.kind == Parameter::Kind::MemRef)
      outputs->push_back(std::move(copy));
  return outputs;
}

/// One of two bit patterns. For a float it is a quiet NaN with a payload that
/// no operation produces, and that a sum carries along.
static uint64_t getPoison(ElementType type, bool isSecond) {
  uint64_t pattern = isSecond ? 0x5a5a5a5a5a5a5a5a : 0xa5a5a5a5a5a5a5a5;
  pattern >>= 64 - 8 * getByteSize(type);
  switch (type) {
  case ElementType::F16:
    return pattern | 0x7e00;
  case ElementType::BF16:
    return pattern | 0x7fc0;
  case ElementType::F32:
    return pattern | 0x7fc00000;
  case ElementType::F64:
    return pattern | 0x7ff8000000000000;
  default:
    return pattern;
  }
}

static void poison(Tensor &tensor, bool isSecond) {
  uint64_t bits = getPoison(tensor.getType(), isSecond);
  for (size_t i = 0, size = tensor.size(); i < size; ++i)
    tensor.setBits(i, bits);
}

static llvm::BitVector findPoison(const Tensor &tensor, bool isSecond) {
  uint64_t bits = getPoison(tensor.getType(), isSecond);
  llvm::BitVector found;
  for (size_t i = 0, size = tensor.size(); i < size; ++i) {
    if (tensor.getBits(i) != bits)
      continue;
    found.resize(size);
    found.set(i);
  }
  return found;
}

FailureOr<std::vector<Output>>
Execution::runPoisoned(ArrayRef<Tensor> arguments) const {
  FailureOr<std::vector<Tensor>> first =
      run(arguments, [](Tensor &result) { poison(result, false); });
  if (failed(first))
    return failure();
  std::vector<Output> outputs;
  for (Tensor &values : *first) {
    bool isResult = outputs.size() < kernel.getSignature().results.size();
    llvm::BitVector found =
        isResult ? findPoison(values, false) : llvm::BitVector();
    outputs.push_back({std::move(values), std::move(found)});
  }
  if (llvm::all_of(outputs,
                   [](Output &output) { return output.unwritten.empty(); }))
    return outputs;

  // A right answer may equal one poison, but it cannot equal both.
  FailureOr<std::vector<Tensor>> second =
      run(arguments, [](Tensor &result) { poison(result, true); });
  if (failed(second))
    return failure();
  for (auto [output, values] : llvm::zip_equal(outputs, *second)) {
    output.unwritten &= findPoison(values, true);
    if (output.unwritten.none())
      output.unwritten.clear();
  }
  return outputs;
}
