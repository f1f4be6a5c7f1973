//===- Inputs.cpp - Arguments from files or from a seed -------------------===//

#include "rota/Check/Inputs.h"

#include "rota/Check/Diagnose.h"
#include "rota/Runtime/Npy.h"

#include "llvm/ADT/StringExtras.h"

using namespace rota;

Inputs::Inputs(const Program &program, uint64_t seed)
    : program(&program), seed(seed) {}

FailureOr<Inputs> Inputs::get(const Program &program,
                              const InputRequest &request) {
  func::FuncOp function = program.getFunction();
  ArrayRef<Parameter> parameters = program.getSignature().arguments;
  if (request.files.size() > parameters.size())
    return emitError(function.getLoc())
           << "too many inputs: " << request.files.size() << " given, and @"
           << function.getName() << " takes " << parameters.size();

  Inputs inputs(program, request.seed);
  Sizes sizes(function, program.interface);
  for (auto [index, file] : llvm::enumerate(request.files)) {
    Location location = function.getArgument(index).getLoc();
    ScopedActivity activity(file, 0, 0, "reading it");
    FailureOr<Tensor> tensor =
        diagnose(location, readNpyFile(file, parameters[index]));
    if (failed(tensor) || failed(sizes.set(index, tensor->getShape())))
      return failure();
    inputs.given.push_back(std::move(*tensor));
  }
  for (BlockArgument argument : function.getArguments())
    inputs.uses.push_back(findUses(argument));
  if (failed(sizes.set(request.shapes)) || failed(inputs.chooseShapes(sizes)))
    return failure();
  return inputs;
}

LogicalResult Inputs::chooseShapes(const Sizes &sizes) {
  Location location = program->getFunction().getLoc();
  ScopedActivity activity =
      beginActivity(location, "computing the sizes of the results");
  isInvented = !sizes.isComplete();
  for (std::vector<Extents> &completion : sizes.getCompletions()) {
    shapes = std::move(completion);
    // Only scalars are read, so the arrays' pages are never touched.
    std::vector<Tensor> arguments;
    for (auto [i, shape] : llvm::enumerate(shapes)) {
      ElementType type = program->getSignature().arguments[i].elementType;
      FailureOr<Tensor> argument =
          diagnose(location, shape.empty() ? generate(i, {})
                                           : Tensor::allocate(type, shape));
      if (failed(argument))
        return failure();
      arguments.push_back(std::move(*argument));
    }
    if (program->kernel.getResultShapes(arguments))
      return success();
  }

  if (isInvented)
    return emitError(location) << "cannot find sizes that the payload accepts; "
                                  "give them with --shape or -i";
  InFlightDiagnostic error = emitError(location)
                             << "the payload rejects the arguments' sizes";
  if (std::string dynamic = formatDynamicShapes(); !dynamic.empty())
    error << ": " << dynamic;
  return error;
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
  if (argument < given.size())
    return given[argument].clone();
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
