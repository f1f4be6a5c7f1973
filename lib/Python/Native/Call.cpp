//===- Call.cpp - One call of a kernel from Python ------------------------===//

#include "Call.h"

#include "DeviceScope.h"
#include "Scalar.h"
#include "Threads.h"

#include <algorithm>

using namespace rota;
using namespace rota::python;

Call::Call(PyObject *owner, const CompiledKernel &kernel, StreamChoice stream)
    : owner(owner), kernel(kernel), signature(kernel.getSignature()),
      stream(stream),
      operands(signature.arguments.size() + signature.results.size()),
      arguments(std::span(operands).first(signature.arguments.size())),
      results(std::span(operands).last(signature.results.size())) {
  for (size_t i = 0; i < arguments.size(); ++i)
    arguments[i].parameter = &signature.arguments[i];
  for (size_t i = 0; i < results.size(); ++i) {
    results[i].parameter = &signature.results[i];
    results[i].isResult = true;
  }
}

std::string Call::describe(const Operand &operand) const {
  if (operand.isResult)
    return "result " + std::to_string(&operand - results.data());
  return "argument " + std::to_string(&operand - arguments.data()) + " ('" +
         operand.parameter->name + "')";
}

/// As Python writes it, with `?` for a dynamic size.
static std::string formatShape(std::span<const int64_t> shape) {
  std::string text;
  for (int64_t size : shape)
    text +=
        (text.empty() ? "" : ", ") + (size < 0 ? "?" : std::to_string(size));
  return "(" + text + (shape.size() == 1 ? ",)" : ")");
}

static Object makeShape(std::span<const int64_t> shape) {
  Object tuple(PyTuple_New(std::ssize(shape)));
  for (Py_ssize_t i = 0; tuple && i < std::ssize(shape); ++i)
    PyTuple_SetItem(tuple.get(), i, PyLong_FromLongLong(shape[i]));
  return tuple;
}

/// As with .npy files, unsigned integers may stand for signless ones, and for
/// the bits of a bf16.
static bool canStandFor(ElementType given, ElementType wanted) {
  if (wanted == ElementType::BF16 && given == ElementType::U16)
    return true;
  std::string_view name = getName(given);
  return given == wanted ||
         (name.starts_with('u') && name.substr(1) == getName(wanted));
}

Status Call::bindArray(Operand &operand, const Extents &shape) {
  auto refuse = [&](const auto &...pieces) {
    return makeProblem(describe(operand), " ", pieces...);
  };
  Array &array = operand.array;
  if (Status borrowed =
          array.borrow(operand.object.get(), signature.gpu ? &stream : nullptr);
      !borrowed)
    return refuse(borrowed.getProblem().message);

  ElementType type = operand.parameter->elementType;
  if (!canStandFor(array.type, type))
    return refuse("has the element type ", getName(array.type),
                  ", but must have ", getName(type));
  if (!std::ranges::equal(
          array.shape, shape, [](int64_t given, int64_t wanted) {
            return given == wanted || wanted == Parameter::kDynamic;
          }))
    return refuse("has the shape ", formatShape(array.shape),
                  ", but must have ", formatShape(shape));
  if (array.gpu && !signature.gpu)
    return refuse("is on a GPU, but the kernel is compiled for a CPU");
  size_t alignment = getByteSize(type);
  if (array.gpu && operand.parameter->kind != Parameter::Kind::Scalar)
    alignment = std::max<size_t>(alignment, signature.alignment);
  if (array.size > 0 &&
      reinterpret_cast<uintptr_t>(array.data) % alignment != 0)
    return refuse("is not aligned to ", alignment, " bytes");
  if (operand.isWritten() && !array.isWritable)
    return refuse(
        "is read-only or needs gradients, but the kernel may write it");
  if (!leader)
    leader = &operand;
  return {};
}

Status Call::bindArgument(Operand &operand) {
  if (!operand.isByValue())
    return bindArray(operand, operand.parameter->shape);
  Result<uint64_t> bits =
      encodeScalar(operand.object.get(), operand.parameter->elementType);
  if (!bits)
    return makeProblem(describe(operand), " ", bits.getProblem().message);
  operand.scalar = *bits;
  return {};
}

void Call::appendDynamicSizes(std::vector<void *> &parameters) {
  for (const Operand &argument : arguments)
    for (size_t dim = 0; dim < argument.array.shape.size(); ++dim)
      if (argument.parameter->shape[dim] == Parameter::kDynamic)
        parameters.push_back(const_cast<int64_t *>(&argument.array.shape[dim]));
}

Result<std::vector<Extents>> Call::computeResultShapes() {
  std::vector<void *> parameters;
  for (Operand &argument : arguments)
    if (argument.isByValue())
      parameters.push_back(&argument.scalar);
  std::vector<Extents> shapes(results.size());
  for (size_t i = 0; i < results.size(); ++i) {
    shapes[i] = results[i].parameter->shape;
    if (results[i].parameter->kind != Parameter::Kind::Scalar)
      parameters.push_back(shapes[i].data());
  }
  appendDynamicSizes(parameters);
  Status status = kernel.interpret(kernel.callShapesPacked(parameters.data()));
  if (status)
    return shapes;

  std::string given;
  for (const Operand &argument : arguments)
    if (!argument.isByValue())
      given += (given.empty() ? ": '" : ", '") + argument.parameter->name +
               "' has the shape " + formatShape(argument.array.shape);
  return makeProblem(status.getProblem().message, given);
}

Status Call::takeResults(PyObject *out) {
  bool isSequence = PyTuple_Check(out) || PyList_Check(out);
  Py_ssize_t count = isSequence ? PySequence_Size(out) : 1;
  if (count != std::ssize(results))
    return makeProblem("'out' must have an array for each of the ",
                       results.size(), " results, but has ", count);
  for (Py_ssize_t i = 0; i < count; ++i)
    results[i].object.reset(isSequence ? PySequence_GetItem(out, i)
                                       : Py_NewRef(out));
  return {};
}

Status Call::allocate(Operand &result, const Extents &shape) {
  static PyObject *method = PyUnicode_InternFromString("_allocate");
  Object index(PyLong_FromSsize_t(&result - results.data()));
  Object sizes = makeShape(shape);
  if (index && sizes)
    result.object.reset(PyObject_CallMethodObjArgs(
        owner, method, index.get(), sizes.get(),
        leader ? leader->object.get() : Py_None,
        leader && leader->array.gpu ? Py_True : Py_False, nullptr));
  return result.object ? Status() : Problem();
}

Status Call::checkPlacement() {
  for (const Operand &operand : operands) {
    if (operand.isByValue())
      continue;
    if (operand.array.gpu != leader->array.gpu)
      return makeProblem(describe(operand), " and ", describe(*leader),
                         " are on different devices");
    if (!operand.isWritten())
      continue;
    // Only memrefs may alias each other.
    for (const Operand &other : operands)
      if (&other != &operand && (operand.isResult || !other.isWritten()) &&
          operand.array.overlaps(other.array))
        return makeProblem(describe(operand), " overlaps ", describe(other));
  }
  return {};
}

Status Call::bind(PyObject *given, PyObject *out) {
  if (Py_ssize_t count = PyTuple_Size(given); count != std::ssize(arguments))
    return makeProblem("it takes ", arguments.size(),
                       arguments.size() == 1 ? " argument" : " arguments",
                       ", but got ", count);
  for (Py_ssize_t i = 0; i < std::ssize(arguments); ++i) {
    arguments[i].object.reset(Py_NewRef(PyTuple_GetItem(given, i)));
    ROTA_TRY(bindArgument(arguments[i]));
  }

  Result<std::vector<Extents>> shapes = computeResultShapes();
  ROTA_TRY(shapes);
  if (out != Py_None)
    ROTA_TRY(takeResults(out));
  for (size_t i = 0; i < results.size(); ++i) {
    if (out == Py_None)
      ROTA_TRY(allocate(results[i], (*shapes)[i]));
    ROTA_TRY(bindArray(results[i], (*shapes)[i]));
  }
  return checkPlacement();
}

Status Call::runInPlace(int threads) {
  std::vector<void *> parameters;
  parameters.reserve(2 * operands.size());
  for (Operand &operand : operands)
    parameters.push_back(operand.isByValue()
                             ? static_cast<void *>(&operand.scalar)
                             : operand.array.data);
  appendDynamicSizes(parameters);

  DeviceScope device;
  if (signature.gpu) {
    ROTA_TRY(device.enter(*leader->array.gpu));
    parameters.push_back(stream.value_or(nullptr));
  }
  ThreadCount count(threads);
  return kernel.interpret(kernel.callPacked(parameters.data()));
}

Status Call::runOnCopies() {
  Object inputs(PyTuple_New(std::ssize(arguments)));
  for (Py_ssize_t i = 0; inputs && i < std::ssize(arguments); ++i) {
    const Operand &argument = arguments[i];
    std::string_view bytes(argument.array.data, argument.array.size);
    if (argument.isByValue())
      bytes = {reinterpret_cast<const char *>(&argument.scalar),
               getByteSize(argument.parameter->elementType)};
    PyObject *input = Py_BuildValue("y#N", bytes.empty() ? "" : bytes.data(),
                                    std::ssize(bytes),
                                    makeShape(argument.array.shape).release());
    if (!input)
      return Problem();
    PyTuple_SetItem(inputs.get(), i, input);
  }
  Object outputs(
      inputs ? PyObject_CallMethod(owner, "_run_on_copies", "(O)", inputs.get())
             : nullptr);
  if (!outputs)
    return Problem();

  Py_ssize_t next = 0;
  for (std::span<Operand> group : {results, arguments})
    for (Operand &operand : group) {
      if (!operand.isWritten())
        continue;
      PyObject *bytes = PyList_GetItem(outputs.get(), next++);
      if (!bytes || std::cmp_not_equal(PyBytes_Size(bytes), operand.array.size))
        return makeProblem(describe(operand), " came back with another size");
      std::copy_n(PyBytes_AsString(bytes), operand.array.size,
                  operand.array.data);
    }
  return {};
}

Status Call::run(int threads) {
  if (signature.gpu && !(leader && leader->array.gpu))
    return runOnCopies();
  PyThreadState *state = PyEval_SaveThread();
  Status status = runInPlace(threads);
  PyEval_RestoreThread(state);
  return status;
}

Object Call::getResults() {
  if (results.size() <= 1)
    return Object(
        Py_NewRef(results.empty() ? Py_None : results[0].object.get()));
  Object tuple(PyTuple_New(std::ssize(results)));
  for (Py_ssize_t i = 0; tuple && i < std::ssize(results); ++i)
    PyTuple_SetItem(tuple.get(), i, Py_NewRef(results[i].object.get()));
  return tuple;
}
