//===- Arguments.cpp - A kernel's arguments, without its payload ----------===//

#include "Arguments.h"

#include "rota/Runtime/Generator.h"
#include "rota/Runtime/Npy.h"

#include <algorithm>

using namespace rota;

static bool isOpen(const Extents &shape) {
  return std::ranges::count(shape, Parameter::kDynamic) != 0;
}

/// The argument that `request` names, or else the next that needs a shape.
static Result<size_t> findArgument(const Signature &signature,
                                   std::span<const Extents> shapes,
                                   const ShapeRequest &request) {
  const std::string &name = request.argument;
  for (size_t i = 0; i < shapes.size(); ++i)
    if (name.empty()
            ? isOpen(shapes[i])
            : name == signature.arguments[i].name || name == std::to_string(i))
      return i;
  if (name.empty())
    return makeProblem("no argument is left for the shape ",
                       formatExtents(request.shape));
  return makeProblem("@", signature.name, " has no argument '", name, "'");
}

static Status setShape(const Signature &signature, std::span<Extents> shapes,
                       const ShapeRequest &request) {
  Result<size_t> argument = findArgument(signature, shapes, request);
  ROTA_TRY(argument);
  Extents &shape = shapes[*argument];
  if (!fits(request.shape, shape))
    return makeProblem("the shape ", formatExtents(request.shape),
                       " does not fit '", signature.arguments[*argument].name,
                       "', whose shape is [", formatExtents(shape), "]");
  shape = request.shape;
  return {};
}

Result<std::vector<Tensor>> runner::makeArguments(const Signature &signature,
                                                  const InputRequest &request) {
  const std::vector<Parameter> &parameters = signature.arguments;
  if (request.files.size() > parameters.size())
    return makeProblem("too many inputs: ", request.files.size(),
                       " given, and @", signature.name, " takes ",
                       parameters.size());

  std::vector<Tensor> arguments;
  std::vector<Extents> shapes;
  for (size_t i = 0; i < parameters.size(); ++i) {
    shapes.push_back(parameters[i].shape);
    if (i >= request.files.size())
      continue;
    Result<Tensor> tensor = readNpyFile(request.files[i], parameters[i]);
    ROTA_TRY(tensor);
    shapes.back() = tensor->getShape();
    arguments.push_back(std::move(*tensor));
  }
  for (const ShapeRequest &shape : request.shapes)
    ROTA_TRY(setShape(signature, shapes, shape));

  Generator generator{signature, shapes, request.seed};
  for (size_t i = arguments.size(); i < parameters.size(); ++i) {
    if (isOpen(shapes[i]))
      return makeProblem("'", parameters[i].name, "' has the dynamic shape ",
                         formatExtents(shapes[i]),
                         "; give its sizes with --shape or -i");
    Result<Tensor> tensor = generator.generate(i);
    ROTA_TRY(tensor);
    arguments.push_back(std::move(*tensor));
  }
  return arguments;
}
