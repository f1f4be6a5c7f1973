//===- RunCommand.cpp - rota run ------------------------------------------===//

#include "Commands.h"
#include "Session.h"

#include "rota/Runtime/Npy.h"
#include "rota/Support/OutputFiles.h"

using namespace rota;

/// Prints `result0: 2x3xf32 = [1, 2, 3, 4, 5, 6]`, leaving out the middle of a
/// long array.
static void printBriefly(raw_ostream &os, StringRef name,
                         const Tensor &tensor) {
  constexpr size_t kShownAtEachEnd = 4, kShownWhole = 16;
  os << name << ": ";
  if (tensor.getShape().empty()) {
    os << getName(tensor.getType()) << " = " << tensor.format(0) << '\n';
    return;
  }
  os << formatExtents(tensor.getShape()) << 'x' << getName(tensor.getType())
     << " = [";
  for (size_t i = 0; i < tensor.size(); ++i) {
    if (i == kShownAtEachEnd && tensor.size() > kShownWhole) {
      os << ", ...";
      i = tensor.size() - kShownAtEachEnd;
    }
    os << (i ? ", " : "") << tensor.format(i);
  }
  os << "]\n";
}

static LogicalResult writeArrays(ArrayRef<std::string> paths,
                                 ArrayRef<Tensor> tensors) {
  auto preambles = llvm::map_to_vector(tensors, getNpyPreamble);
  std::vector<OutputFile> files;
  for (auto [path, preamble, tensor] : llvm::zip(paths, preambles, tensors))
    files.push_back({path, {preamble, tensor.getBytes()}});
  return reportError(writeOutputFiles(files));
}

LogicalResult rota::runRun(const Options &options) {
  Session session(options);
  if (failed(session.protectSources()))
    return failure();
  FailureOr<Program> program = session.buildProgram();
  if (failed(program))
    return failure();
  std::vector<Parameter> parameters = program->getOutputs();
  if (options.outputs.size() > parameters.size())
    return emitError(program->getFunction().getLoc())
           << "too many outputs: " << options.outputs.size() << " given, and @"
           << program->getSignature().name << " has " << parameters.size()
           << ", counting its results and its memref arguments";

  FailureOr<Inputs> inputs = session.getInputs(*program);
  if (failed(inputs))
    return failure();
  FailureOr<std::vector<Tensor>> arguments = inputs->make();
  if (failed(arguments))
    return failure();
  FailureOr<std::vector<Tensor>> outputs = program->run(*arguments);
  if (failed(outputs))
    return failure();

  if (!options.outputs.empty())
    return writeArrays(options.outputs, *outputs);
  for (auto [parameter, output] : llvm::zip_equal(parameters, *outputs))
    printBriefly(llvm::outs(), parameter.name, output);
  return success();
}
