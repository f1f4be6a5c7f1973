//===- Inputs.cpp - Arguments from files or from a seed -------------------===//

#include "rota/Check/Inputs.h"

#include "rota/Check/Diagnose.h"
#include "rota/Runtime/Npy.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>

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

/// A bound on an index whose use is not understood: small, and within every
/// dimension that it could plausibly select from.
static int64_t getSafeIndexBound(ArrayRef<Extents> shapes) {
  int64_t bound = 4;
  for (const Extents &shape : shapes)
    for (int64_t extent : shape)
      if (extent > 1)
        bound = std::min(bound, extent);
  return bound;
}

static Distribution getWholeNumbers(double low, double high) {
  return {low, std::max(low, high), /*step=*/1};
}

Distribution Inputs::getDistribution(unsigned argument,
                                     const InputStyle &style) const {
  const Parameter &parameter = program->getSignature().arguments[argument];
  const ArgumentUses &use = uses[argument];
  ElementType type = parameter.elementType;
  bool isScalar = parameter.kind == Parameter::Kind::Scalar;
  bool isIndex = use.isIndex || use.tableSize;

  if (isFloat(type)) {
    Distribution floats = style.floats;
    if (isIndex)
      return {0, 1};
    if (use.isUnsigned)
      floats.low = std::max(floats.low, 0.0);
    return floats;
  }
  if (type == ElementType::I1)
    return getWholeNumbers(0, 1);

  double largest =
      std::ldexp(1, 8 * static_cast<int>(getByteSize(type)) - 1) - 1;
  double low = use.isIntegerDivisor ? 1 : 0;
  if (isIndex) {
    int64_t bound = use.tableSize.value_or(INT64_MAX);
    if (use.isIndex)
      bound = std::min(bound, getSafeIndexBound(shapes));
    // A size or a trip count of zero would leave nothing to check.
    if (isScalar && bound > 1)
      low = 1;
    return getWholeNumbers(low,
                           std::min(static_cast<double>(bound - 1), largest));
  }
  if (use.isShiftCount || use.isIntegerDivisor)
    return getWholeNumbers(low, 7);
  if (isScalar)
    return getWholeNumbers(1, 3);

  double high = std::min(style.integerBound, largest);
  bool isUnsigned = type >= ElementType::U8 && type <= ElementType::U64;
  if (isUnsigned)
    return {0, 2 * high, /*step=*/1, style.floats.skipsZero};
  return {style.floats.low < 0 ? -high : 0, high, /*step=*/1,
          style.floats.skipsZero};
}

/// Every array is dealt alike, so the factors of a dot product stay paired. The
/// first and last elements, which wrong bounds tend to drop, are in every hand.
static void keepOneHand(Tensor &tensor, const InputStyle &style,
                        uint64_t seed) {
  for (size_t i = 1, size = tensor.size(); i + 1 < size; ++i)
    if (getRandomBits(seed, i) % style.parts != style.part)
      tensor.setBits(i, 0);
}

Result<Tensor> Inputs::generate(unsigned argument,
                                const InputStyle &style) const {
  if (argument < given.size())
    return given[argument].clone();
  const Parameter &parameter = program->getSignature().arguments[argument];
  ElementType type = parameter.elementType;
  Result<Tensor> tensor = Tensor::allocate(type, shapes[argument]);
  if (!tensor)
    return tensor;

  bool isFixed = parameter.kind == Parameter::Kind::Scalar && !isFloat(type);
  uint64_t drawSeed = getRandomBits(seed, isFixed ? 0 : style.draw);
  fillRandom(*tensor, getDistribution(argument, style),
             getRandomBits(drawSeed, argument));
  if (isFloat(type) && style.parts > 1)
    keepOneHand(*tensor, style, ~drawSeed);
  return tensor;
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
