//===- RunCommand.cpp - rota run ------------------------------------------===//

#include "Commands.h"
#include "Session.h"

#include "rota/Check/Blame.h"
#include "rota/Runtime/Npy.h"
#include "rota/Support/OutputFiles.h"

using namespace rota;

static LogicalResult writeArrays(ArrayRef<std::string> paths,
                                 ArrayRef<Output> outputs) {
  auto preambles = llvm::map_to_vector(outputs, [](const Output &output) {
    return getNpyPreamble(output.values);
  });
  std::vector<OutputFile> files;
  for (auto [path, preamble, output] : llvm::zip(paths, preambles, outputs))
    files.push_back({path, {preamble, output.values.getBytes()}});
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

  FailureOr<std::vector<Output>> outputs;
  auto run = [&] {
    outputs = program->run(*arguments);
    return success(succeeded(outputs));
  };
  return runOrBlame(session.getEngine(), *program, run, [&] {
    if (!options.outputs.empty())
      return writeArrays(options.outputs, *outputs);
    for (auto [parameter, output] : llvm::zip_equal(parameters, *outputs))
      llvm::outs() << parameter.name << ": " << output.values.formatBriefly()
                   << '\n';
    return success();
  });
}
