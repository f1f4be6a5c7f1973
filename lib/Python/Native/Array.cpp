//===- Array.cpp - A view of a Python object's elements -------------------===//

#include "Array.h"

using namespace rota;
using namespace rota::python;
using dlpack::DeviceKind;
using dlpack::Number;

static std::string spell(PyObject *object) {
  Object text(object ? PyObject_Str(object) : nullptr);
  const char *bytes =
      text ? PyUnicode_AsUTF8AndSize(text.get(), nullptr) : nullptr;
  PyErr_Clear();
  return bytes ? bytes : "";
}

std::string python::takeErrorMessage() {
  // An interruption stays pending, and so takes the place of the problem.
  if (!PyErr_ExceptionMatches(PyExc_Exception))
    return "";
  PyObject *type = nullptr, *value = nullptr, *traceback = nullptr;
  PyErr_Fetch(&type, &value, &traceback);
  Object ownedType(type), ownedValue(value), ownedTraceback(traceback);
  // PyTorch adds a backtrace of its C++.
  std::string message = spell(value);
  return message.substr(0, message.find('\n'));
}

static Problem refuseExport() {
  return makeProblem("cannot be shared: ", takeErrorMessage());
}

static Result<ElementType> getElementType(Number number, int64_t bits) {
  std::string width = std::to_string(bits), name;
  switch (number) {
  case Number::Bool:
    return ElementType::I1;
  case Number::Signed:
    name = "i" + width;
    break;
  case Number::Unsigned:
    name = "ui" + width;
    break;
  case Number::Float:
    name = "f" + width;
    break;
  case Number::BrainFloat:
    name = "bf" + width;
    break;
  case Number::Complex:
    return makeProblem("has complex elements, which no kernel takes");
  }
  std::optional<ElementType> type = parseElementType(name);
  if (!type || bits < 8)
    return makeProblem("has ", bits, "-bit elements that no kernel takes");
  return *type;
}

/// Reads a format of Python's `struct` module.
static Result<ElementType> getElementType(std::string_view format,
                                          int64_t bytes) {
  if (format.starts_with('>') || format.starts_with('!'))
    return makeProblem("is big-endian");
  std::string_view code = format.substr(format.find_first_of("@=<") == 0);
  if (code.starts_with('Z'))
    return getElementType(Number::Complex, 8 * bytes);
  constexpr std::pair<std::string_view, Number> kCodes[] = {
      {"efdg", Number::Float},
      {"bhilqn", Number::Signed},
      {"BHILQN", Number::Unsigned},
      {"?", Number::Bool}};
  for (auto [codes, number] : kCodes)
    if (code.size() == 1 && codes.find(code) != std::string_view::npos)
      return getElementType(number, 8 * bytes);
  return makeProblem("has elements of the format '", format,
                     "', which no kernel takes");
}

Array::~Array() {
  if (buffer.obj)
    PyBuffer_Release(&buffer);
  if (exported && exported->release)
    exported->release(exported);
}

Status Array::requireDense(const int64_t *strides, int64_t unit) {
  int64_t count = 1;
  bool isDense = true;
  for (size_t dim = shape.size(); dim-- > 0; count *= shape[dim])
    isDense &= !strides || shape[dim] == 1 || strides[dim] == count * unit;
  size = count * getByteSize(type);
  if (isDense || count == 0)
    return {};
  std::string steps;
  for (int64_t stride : std::span(strides, shape.size()))
    steps += (steps.empty() ? "" : ", ") + std::to_string(stride);
  return makeProblem("is not contiguous in row-major order: its strides are (",
                     steps, unit > 1 ? ") bytes" : ")",
                     "; pass a contiguous copy");
}

Status Array::borrowBuffer(PyObject *object) {
  Result<ElementType> found = ElementType::BF16;
  if (PyObject_GetBuffer(object, &buffer, PyBUF_RECORDS_RO) == 0) {
    found =
        getElementType(buffer.format ? buffer.format : "B", buffer.itemsize);
  } else {
    // No format stands for the bfloat16 of ml_dtypes.
    Problem problem = refuseExport();
    if (PyErr_Occurred())
      return problem;
    Object dtype(PyObject_GetAttrString(object, "dtype"));
    if (spell(dtype.get()) != "bfloat16" ||
        PyObject_GetBuffer(object, &buffer, PyBUF_STRIDED_RO) != 0) {
      PyErr_Clear();
      return problem;
    }
  }
  ROTA_TRY(found);
  type = *found;
  data = static_cast<char *>(buffer.buf);
  shape = {buffer.shape, static_cast<size_t>(buffer.ndim)};
  isWritable = !buffer.readonly;
  return requireDense(buffer.strides, buffer.itemsize);
}

static bool isOnGpu(DeviceKind kind) {
  return kind == DeviceKind::Cuda || kind == DeviceKind::CudaManaged;
}

Status Array::view(const dlpack::Tensor &tensor) {
  if (isOnGpu(tensor.deviceKind))
    gpu = tensor.deviceIndex;
  else if (tensor.deviceKind != DeviceKind::Cpu &&
           tensor.deviceKind != DeviceKind::CudaPinned)
    return makeProblem("is on neither a CPU nor a CUDA GPU, but on DLPack's "
                       "device type ",
                       static_cast<int>(tensor.deviceKind));
  if (tensor.lanes != 1)
    return makeProblem("has vectors as elements, which no kernel takes");
  Result<ElementType> found = getElementType(tensor.number, tensor.bits);
  ROTA_TRY(found);
  type = *found;
  shape = {tensor.shape, static_cast<size_t>(tensor.rank)};
  ROTA_TRY(requireDense(tensor.strides, 1));
  if (size > 0 && !tensor.base)
    return makeProblem("has no memory for its elements");
  data = tensor.base ? tensor.base + tensor.byteOffset : nullptr;
  isWritable = true;
  return {};
}

Status Array::view(const dlpack::VersionedTensor &tensor) {
  if (tensor.version.major != dlpack::kMajorVersion)
    return makeProblem("has version ", tensor.version.major, " of DLPack");
  ROTA_TRY(view(tensor.tensor));
  isWritable = !(tensor.flags & (dlpack::VersionedTensor::kIsReadOnly |
                                 dlpack::VersionedTensor::kIsCopy));
  return {};
}

/// PyTorch's `__dlpack__` takes microseconds, and its table almost no time.
static const dlpack::ExchangeTable *findExchangeTable(PyObject *object) {
  static PyObject *name =
      PyUnicode_InternFromString("__dlpack_c_exchange_api__");
  Object capsule(
      PyObject_GetAttr(reinterpret_cast<PyObject *>(Py_TYPE(object)), name));
  const auto *table = static_cast<const dlpack::ExchangeTable *>(
      capsule ? PyCapsule_GetPointer(capsule.get(), "dlpack_exchange_api")
              : nullptr);
  PyErr_Clear();
  while (table && table->version.major != dlpack::kMajorVersion)
    table = table->older;
  return table;
}

Status Array::borrowThroughTable(PyObject *object,
                                 const dlpack::ExchangeTable &table,
                                 StreamChoice *stream) {
  if (table.exportTensor(object, &exported) != 0)
    return refuseExport();
  ROTA_TRY(view(*exported));
  if (gpu && stream && !*stream &&
      table.getCurrentStream(DeviceKind::Cuda, *gpu, &stream->emplace()) != 0)
    return refuseExport();
  return {};
}

/// Has the producer of an array on a GPU order its work before `stream`'s.
static Status announceStream(PyObject *object, StreamChoice &stream,
                             PyObject *keywords) {
  Object device(PyObject_CallMethod(object, "__dlpack_device__", nullptr));
  int kind = 0, index = 0;
  if (!device || !PyArg_ParseTuple(device.get(), "ii", &kind, &index))
    return refuseExport();
  if (!isOnGpu(static_cast<DeviceKind>(kind)))
    return {};
  stream = stream.value_or(nullptr);
  // DLPack calls the default stream 1.
  Object handle(*stream ? PyLong_FromVoidPtr(*stream) : PyLong_FromLong(1));
  if (!handle || PyDict_SetItemString(keywords, "stream", handle.get()) != 0)
    return refuseExport();
  return {};
}

Status Array::borrowCapsule(PyObject *object, StreamChoice *stream) {
  Object method(PyObject_GetAttrString(object, "__dlpack__"));
  if (!method) {
    PyErr_Clear();
    return makeProblem("is of the type '",
                       spell(Object(PyType_GetName(Py_TYPE(object))).get()),
                       "'; pass a NumPy array or a DLPack tensor");
  }
  Object noArguments(PyTuple_New(0));
  Object keywords(
      Py_BuildValue("{s(ii)}", "max_version", dlpack::kMajorVersion, 0));
  if (!keywords)
    return refuseExport();
  if (stream)
    ROTA_TRY(announceStream(object, *stream, keywords.get()));
  capsule.reset(PyObject_Call(method.get(), noArguments.get(), keywords.get()));
  // A producer from before DLPack 1 does not know the keyword.
  if (!capsule && PyErr_ExceptionMatches(PyExc_TypeError)) {
    PyErr_Clear();
    PyDict_DelItemString(keywords.get(), "max_version");
    capsule.reset(
        PyObject_Call(method.get(), noArguments.get(), keywords.get()));
  }
  if (!capsule)
    return refuseExport();

  // The capsule is not marked as used, so it releases the tensor itself.
  if (PyCapsule_IsValid(capsule.get(), "dltensor_versioned"))
    return view(*static_cast<dlpack::VersionedTensor *>(
        PyCapsule_GetPointer(capsule.get(), "dltensor_versioned")));
  void *tensor = PyCapsule_GetPointer(capsule.get(), "dltensor");
  return tensor ? view(*static_cast<dlpack::Tensor *>(tensor)) : refuseExport();
}

/// An attribute that is absent counts as false.
static bool isTrue(const Object &answer) {
  PyErr_Clear();
  return answer.get() == Py_True;
}

Status Array::checkTorchFlags(PyObject *object) {
  static PyObject *isNegated = PyUnicode_InternFromString("is_neg");
  static PyObject *needsGradient = PyUnicode_InternFromString("requires_grad");
  if (isTrue(Object(PyObject_CallMethodObjArgs(object, isNegated, nullptr))))
    return makeProblem("is negated lazily; call resolve_neg() first");
  // Autograd would not know of the write, and would give wrong gradients.
  if (isWritable && isTrue(Object(PyObject_GetAttr(object, needsGradient))))
    isWritable = false;
  return {};
}

Status Array::borrow(PyObject *object, StreamChoice *stream) {
  if (PyObject_CheckBuffer(object)) {
    Status status = borrowBuffer(object);
    // A type may have the protocol, and refuse it for arrays on a GPU.
    if (buffer.obj || PyErr_Occurred() ||
        !PyObject_HasAttrString(object, "__dlpack__"))
      return status;
  }
  const dlpack::ExchangeTable *table = findExchangeTable(object);
  ROTA_TRY(table ? borrowThroughTable(object, *table, stream)
                 : borrowCapsule(object, stream));
  // DLPack 0 cannot say that an array is read-only, as those of JAX are.
  if (!gpu && PyObject_CheckBuffer(object))
    isWritable = false;
  return checkTorchFlags(object);
}
