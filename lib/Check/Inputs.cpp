//===- Inputs.cpp - Arguments from files or from a seed -------------------===//

#include "rota/Check/Inputs.h"

#include "rota/Check/Diagnose.h"
#include "rota/Runtime/Npy.h"

#include "llvm/ADT/StringExtras.h"

using namespace rota;

Inputs::Inputs(const Program &program, uint64_t seed)
    : program(&program), seed(seed),
      given(std::make_shared<std::vector<Tensor>>()),
      sizes(program.getFunction(), program.interface) {}

FailureOr<Inputs> Inputs::get(const Program &program,
                              const InputRequest &request) {
  func::FuncOp function = program.getFunction();
  ArrayRef<Parameter> parameters = program.getSignature().arguments;
  if (request.files.size() > parameters.size())
    return emitError(function.getLoc())
           << "too many inputs: " << request.files.size() << " given, and @"
           << function.getName() << " takes " << parameters.size();

  Inputs inputs(program, request.seed);
  Sizes &sizes = inputs.sizes;
  for (auto [index, file] : llvm::enumerate(request.files)) {
    Location location = function.getArgument(index).getLoc();
    ScopedActivity activity(file, 0, 0, "reading it");
    FailureOr<Tensor> tensor =
        diagnose(location, readNpyFile(file, parameters[index]));
    if (failed(tensor) || failed(sizes.set(index, tensor->getShape())))
      return failure();
    inputs.given->push_back(std::move(*tensor));
  }
  for (BlockArgument argument : function.getArguments())
    inputs.uses.push_back(findUses(argument));
  if (failed(sizes.set(request.shapes)) || failed(inputs.chooseShapes()))
    return failure();
  return inputs;
}

FailureOr<std::vector<Tensor>> Inputs::makePlaceholders() const {
  // The arrays' pages are never touched.
  std::vector<Tensor> arguments;
  for (auto [i, shape] : llvm::enumerate(shapes)) {
    ElementType type = program->getSignature().arguments[i].elementType;
    FailureOr<Tensor> argument = diagnose(
        program->getFunction().getLoc(),
        shape.empty() ? generate(i, {}) : Tensor::allocate(type, shape));
    if (failed(argument))
      return failure();
    arguments.push_back(std::move(*argument));
  }
  return arguments;
}

FailureOr<bool> Inputs::isAccepted() const {
  ScopedActivity activity = beginActivity(program->getFunction().getLoc(),
                                          "computing the sizes of the results");
  FailureOr<std::vector<Tensor>> arguments = makePlaceholders();
  if (failed(arguments))
    return failure();
  return static_cast<bool>(program->kernel.getResultShapes(*arguments));
}

LogicalResult Inputs::chooseShapes() {
  for (std::vector<Extents> &completion : sizes.getCompletions()) {
    shapes = std::move(completion);
    if (FailureOr<bool> fits = isAccepted(); failed(fits) || *fits)
      return fits;
  }

  Location location = program->getFunction().getLoc();
  if (hasInventedSizes())
    return emitError(location) << "cannot find sizes that the payload accepts; "
                                  "give them with --shape or -i";
  InFlightDiagnostic error = emitError(location)
                             << "the payload rejects the arguments' sizes";
  if (std::string dynamic = formatDynamicShapes(); !dynamic.empty())
    error << ": " << dynamic;
  return error;
}

Inputs Inputs::withSeed(uint64_t seed) const {
  Inputs reseeded = *this;
  reseeded.seed = seed;
  return reseeded;
}

std::vector<Inputs> Inputs::withEdgeSizes() const {
  std::vector<Inputs> accepted;
  auto tryShapes = [&](const std::vector<Extents> &candidate) {
    Inputs resized = *this;
    resized.shapes = candidate;
    if (candidate == shapes || !resized.isAccepted().value_or(false))
      return false;
    accepted.push_back(std::move(resized));
    return true;
  };
  if (!hasInventedSizes())
    return accepted;

  bool hasSmall = llvm::any_of(sizes.getSmallCompletions(), tryShapes);
  for (const std::vector<Extents> &edge :
       sizes.getEdgeCases(hasSmall ? accepted.front().shapes : shapes))
    tryShapes(edge);
  return accepted;
}

bool Inputs::canTakeFullRange() const {
  ArrayRef<Parameter> parameters = program->getSignature().arguments;
  return llvm::any_of(llvm::seq(given->size(), parameters.size()),
                      [&](size_t i) {
                        ElementType type = parameters[i].elementType;
                        return !isFloat(type) && type != ElementType::I1 &&
                               uses[i].allowsFullRange();
                      });
}

std::string Inputs::formatDynamicShapes() const {
  std::vector<std::string> entries;
  for (auto [argument, shape] :
       llvm::zip_equal(program->getSignature().arguments, shapes))
    if (argument.shape != shape)
      entries.push_back(argument.name + "=" + formatExtents(shape));
  return llvm::join(entries, ",");
}

Result<Tensor> Inputs::generate(unsigned argument,
                                const InputStyle &style) const {
  if (argument < given->size())
    return (*given)[argument].clone();
  return Generator{program->getSignature(), shapes, seed}.generate(
      argument, uses[argument], style);
}

FailureOr<std::vector<Tensor>> Inputs::make(const InputStyle &style) const {
  std::vector<Tensor> arguments;
  for (BlockArgument argument : program->getFunction().getArguments()) {
    FailureOr<Tensor> tensor =
        diagnose(argument.getLoc(), generate(argument.getArgNumber(), style));
    if (failed(tensor))
      return failure();
    arguments.push_back(std::move(*tensor));
  }
  return arguments;
}
