//===- Sizes.cpp - Chooses a function's dynamic sizes ---------------------===//

#include "rota/Check/Sizes.h"

#include "rota/Runtime/Random.h"
#include "rota/Support/Suggest.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>

using namespace rota;

static constexpr int64_t kDynamic = Parameter::kDynamic;

Sizes::Sizes(func::FuncOp function, const FunctionInterface &interface)
    : function(function), arguments(interface.signature.arguments),
      dimensions(interface.dynamicDimensions), choices(dimensions.size()) {
  for (const DynamicDimension &dimension : dimensions)
    if (dimension.requiredSize)
      choices[dimension.sameAs].size = *dimension.requiredSize;
}

LogicalResult Sizes::set(unsigned argument, const Extents &shape) {
  const Parameter &parameter = arguments[argument];
  BlockArgument value = function.getArgument(argument);
  if (!fits(shape, parameter.shape))
    return emitError(value.getLoc())
           << "the shape " << formatExtents(shape) << " does not fit '"
           << parameter.name << "', whose type is " << value.getType();

  for (const DynamicDimension &dimension : dimensions) {
    if (dimension.argument != argument)
      continue;
    int64_t size = shape[dimension.dimension];
    Choice &choice = choices[dimension.sameAs];
    if (choice.size == kDynamic)
      choice = {size, &dimension};
    if (choice.size == size)
      continue;

    InFlightDiagnostic error = emitError(value.getLoc())
                               << "dimension " << dimension.dimension << " of '"
                               << parameter.name << "' is " << size;
    if (!choice.source)
      return error << ", but the payload needs " << choice.size;
    return error << ", but it must equal dimension " << choice.source->dimension
                 << " of '" << arguments[choice.source->argument].name
                 << "', which is " << choice.size;
  }
  return success();
}

FailureOr<unsigned> Sizes::findArgument(StringRef nameOrIndex) const {
  std::vector<std::string> names;
  for (auto [index, argument] : llvm::enumerate(arguments)) {
    if (nameOrIndex == argument.name || nameOrIndex == std::to_string(index))
      return static_cast<unsigned>(index);
    names.push_back(argument.name);
  }
  InFlightDiagnostic error = emitError(function.getLoc())
                             << "--shape names no argument '" << nameOrIndex
                             << "'" << suggestNearest(nameOrIndex, names);
  if (!names.empty())
    error.attachNote() << "the arguments are " << llvm::join(names, ", ")
                       << ", or 0 to " << names.size() - 1;
  return error;
}

bool Sizes::isKnown(unsigned argument) const {
  return llvm::none_of(dimensions, [&](const DynamicDimension &dimension) {
    return dimension.argument == argument &&
           choices[dimension.sameAs].size == kDynamic;
  });
}

LogicalResult Sizes::set(ArrayRef<ShapeRequest> requests) {
  SmallVector<const Extents *> unnamed;
  for (const ShapeRequest &request : requests) {
    if (request.argument.empty()) {
      unnamed.push_back(&request.shape);
      continue;
    }
    FailureOr<unsigned> argument = findArgument(request.argument);
    if (failed(argument) || failed(set(*argument, request.shape)))
      return failure();
  }

  SmallVector<unsigned> shaped, dynamic;
  for (auto [index, argument] : llvm::enumerate(arguments)) {
    if (!argument.shape.empty())
      shaped.push_back(index);
    if (llvm::is_contained(argument.shape, kDynamic))
      dynamic.push_back(index);
  }
  // With a shape for each argument of a list, none of them is passed over.
  ArrayRef<unsigned> takers =
      unnamed.size() == shaped.size() ? shaped : dynamic;
  bool skipsKnown = unnamed.size() != takers.size();
  for (const Extents *shape : unnamed) {
    if (skipsKnown)
      takers = takers.drop_while([&](unsigned i) { return isKnown(i); });
    if (takers.empty())
      return emitError(function.getLoc())
             << "no argument is left for --shape " << formatExtents(*shape)
             << ": @" << function.getName() << " has " << dynamic.size()
             << " with dynamic sizes";
    if (failed(set(takers.consume_front(), *shape)))
      return failure();
  }
  return success();
}

bool Sizes::isComplete() const {
  return llvm::all_of(llvm::seq<unsigned>(arguments.size()),
                      [&](unsigned argument) { return isKnown(argument); });
}

std::vector<Extents>
Sizes::complete(function_ref<int64_t(const DynamicDimension &)> invent) const {
  std::vector<Extents> shapes;
  for (const Parameter &argument : arguments)
    shapes.push_back(argument.shape);
  std::vector<Choice> completed = choices;
  for (const DynamicDimension &dimension : dimensions) {
    int64_t &size = completed[dimension.sameAs].size;
    if (size == kDynamic)
      size = invent(dimension);
    shapes[dimension.argument][dimension.dimension] = size;
  }
  return shapes;
}

std::vector<Extents> Sizes::getShapes() const {
  return complete([](const DynamicDimension &) { return kDynamic; });
}

/// The largest value that every unknown size can take, if no argument is to be
/// large and a loop nest over all of them is to be short.
static double getSizeLimit(ArrayRef<Extents> shapes, unsigned unknownCount) {
  constexpr double kMaxElements = 0x1p22, kMaxIterations = 0x1p26;
  double limit = std::pow(kMaxIterations, 1.0 / unknownCount);
  for (const Extents &shape : shapes) {
    double room = kMaxElements;
    for (int64_t extent : shape)
      room /= static_cast<double>(std::max<int64_t>(extent, 1));
    if (auto unknown = static_cast<double>(llvm::count(shape, kDynamic)))
      limit = std::min(limit, std::pow(room, 1 / unknown));
  }
  return limit;
}

std::vector<std::vector<Extents>> Sizes::getCompletions() const {
  unsigned unknownCount = 0;
  std::vector<Extents> anyShapes = complete([&](const DynamicDimension &) {
    ++unknownCount;
    return 1;
  });
  if (unknownCount == 0)
    return {anyShapes};

  // No tile divides a prime, and distinct sizes expose a swapped dimension.
  static constexpr std::array<int64_t, 14> kPrimes = {
      293, 151, 83, 67, 53, 37, 29, 23, 19, 17, 13, 11, 7, 5};
  double limit = std::max(getSizeLimit(getShapes(), unknownCount), 11.0);
  ArrayRef<int64_t> primes = ArrayRef(kPrimes).drop_while(
      [&](int64_t prime) { return static_cast<double>(prime) > limit; });
  unsigned next = 0;
  auto takePrime = [&](const DynamicDimension &) {
    return primes[next++ % primes.size()];
  };
  std::vector<std::vector<Extents>> completions = {complete(takePrime)};

  // A window must fit in its image.
  next = 0;
  completions.push_back(complete([&](const DynamicDimension &dimension) {
    bool isFirst = dimension.argument == dimensions.front().argument;
    return isFirst ? takePrime(dimension) : 3;
  }));

  // Sizes may have to be equal in ways that are not known, or divisible.
  for (int64_t size : {primes.front(), int64_t(96), int64_t(256)})
    if (size == primes.front() || static_cast<double>(size) <= 4 * limit)
      completions.push_back(
          complete([&](const DynamicDimension &) { return size; }));

  llvm::append_range(completions, getSmallCompletions());
  return completions;
}

std::vector<std::vector<Extents>> Sizes::getSmallCompletions() const {
  static constexpr std::array<int64_t, 5> kPrimes = {13, 7, 5, 3, 2};
  uint64_t draws = 0;
  std::vector<std::vector<Extents>> completions = {
      complete([&](const DynamicDimension &) {
        return kPrimes[draws++ % kPrimes.size()];
      })};

  // Any other relation, such as a packed operand's, often holds by chance among
  // small sizes.
  constexpr unsigned kGuesses = 1000;
  draws = 0;
  for (unsigned guess = 0; guess < kGuesses; ++guess)
    completions.push_back(complete([&](const DynamicDimension &) {
      return 2 + getRandomBits(/*seed=*/0, draws++) % 15;
    }));
  return completions;
}

std::vector<std::vector<Extents>>
Sizes::getEdgeCases(ArrayRef<Extents> completion) const {
  constexpr size_t kMaxSizes = 8;
  SmallVector<const DynamicDimension *> unknowns;
  complete([&](const DynamicDimension &dimension) {
    unknowns.push_back(&dimension);
    return 1;
  });

  std::vector<std::vector<Extents>> cases;
  for (int64_t edge : {1, 0}) {
    cases.push_back(complete([&](const DynamicDimension &) { return edge; }));
    if (unknowns.size() == 1)
      continue;
    for (const DynamicDimension *chosen :
         ArrayRef(unknowns).take_front(kMaxSizes))
      cases.push_back(complete([&](const DynamicDimension &other) {
        return &other == chosen ? edge
                                : completion[other.argument][other.dimension];
      }));
  }

  // A prime always leaves a remainder, so code for whole tiles may never run.
  int64_t round = 64;
  while (round > 2 && static_cast<double>(round) >
                          getSizeLimit(getShapes(), unknowns.size()))
    round /= 2;
  cases.push_back(complete([&](const DynamicDimension &) { return round; }));
  return cases;
}
