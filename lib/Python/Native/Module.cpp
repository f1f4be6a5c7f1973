//===- Module.cpp - The module rota._native -------------------------------===//
//
// It keeps to Python's stable ABI, so that one wheel serves every Python from
// 3.11, and it links no LLVM. _native.pyi declares what it holds.
//
//===----------------------------------------------------------------------===//

#include "Call.h"
#include "Threads.h"

#include <array>

using namespace rota;
using namespace rota::python;

namespace {
/// The base class of `rota.Kernel`.
struct Function {
  PyObject header;
  /// Null until `__init__` has run.
  const CompiledKernel *kernel;
  int threads;
};
} // namespace

/// Raises the class `name` of `rota._errors`, unless an exception is pending.
static void raiseError(const char *name, const std::string &message) {
  if (PyErr_Occurred())
    return;
  Object errors(PyImport_ImportModule("rota._errors"));
  Object type(errors ? PyObject_GetAttrString(errors.get(), name) : nullptr);
  if (type)
    PyErr_Format(type.get(), "%s", message.c_str());
}

static constexpr const char *kCodeName = "rota.code";

/// Neither the code nor its description is ever freed, as a call that has
/// released the GIL may outlast the interpreter.
static PyObject *load(PyObject *, PyObject *arguments) {
  const char *bytes = nullptr, *symbol = nullptr;
  Py_ssize_t size = 0;
  if (!PyArg_ParseTuple(arguments, "y#s", &bytes, &size, &symbol))
    return nullptr;
  Result<CompiledKernel> kernel =
      CompiledKernel::load({bytes, static_cast<size_t>(size)}, symbol);
  if (kernel)
    return PyCapsule_New(new CompiledKernel(std::move(*kernel)), kCodeName,
                         nullptr);
  raiseError("Error", kernel.getProblem().message);
  return nullptr;
}

static int initialize(PyObject *self, PyObject *arguments, PyObject *) {
  auto &function = *reinterpret_cast<Function *>(self);
  PyObject *code = nullptr;
  if (!PyArg_ParseTuple(arguments, "Oi", &code, &function.threads))
    return -1;
  function.kernel =
      static_cast<CompiledKernel *>(PyCapsule_GetPointer(code, kCodeName));
  return function.kernel ? 0 : -1;
}

static PyObject *call(PyObject *self, PyObject *arguments, PyObject *keywords) {
  const auto &function = *reinterpret_cast<Function *>(self);
  if (!function.kernel)
    return PyErr_Format(PyExc_TypeError, "the kernel was never initialized");

  PyObject *out = Py_None, *handle = Py_None;
  static std::array<const char *, 3> names = {"out", "stream", nullptr};
  if (keywords && !PyArg_ParseTupleAndKeywords(
                      Object(PyTuple_New(0)).get(), keywords, "|$OO:Kernel",
                      const_cast<char **>(names.data()), &out, &handle))
    return nullptr;
  StreamChoice stream;
  if (handle != Py_None && !stream.emplace(PyLong_AsVoidPtr(handle)) &&
      PyErr_Occurred())
    return nullptr;

  const std::string &name = function.kernel->getSignature().name;
  Call call(self, *function.kernel, stream);
  if (Status bound = call.bind(arguments, out); !bound)
    raiseError("ArgumentError",
               "cannot call @" + name + ": " + bound.getProblem().message);
  else if (Status ran = call.run(function.threads); !ran)
    raiseError("KernelError",
               "@" + name + " failed: " + ran.getProblem().message);
  else
    return call.getResults().release();
  return nullptr;
}

static PyObject *dismissOpenMPThreads(PyObject *, PyObject *) {
  dismissThreads();
  return Py_NewRef(Py_None);
}

// NOLINTNEXTLINE(readability-identifier-naming): Python looks for this name.
PyMODINIT_FUNC PyInit__native() {
  static std::array<PyType_Slot, 4> slots = {
      {{Py_tp_new, reinterpret_cast<void *>(PyType_GenericNew)},
       {Py_tp_init, reinterpret_cast<void *>(initialize)},
       {Py_tp_call, reinterpret_cast<void *>(call)}}};
  static PyType_Spec spec = {"rota._native.Function", sizeof(Function), 0,
                             Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
                             slots.data()};
  static std::array<PyMethodDef, 3> functions = {
      {{"load", load, METH_VARARGS, nullptr},
       {"dismiss_threads", dismissOpenMPThreads, METH_NOARGS, nullptr}}};
  static PyModuleDef definition = {PyModuleDef_HEAD_INIT,
                                   "rota._native",
                                   nullptr,
                                   -1,
                                   functions.data(),
                                   nullptr,
                                   nullptr,
                                   nullptr,
                                   nullptr};

  Object module(PyModule_Create(&definition));
  Object type(module ? PyType_FromSpec(&spec) : nullptr);
  if (!type || PyModule_AddObjectRef(module.get(), "Function", type.get()) != 0)
    return nullptr;
  return module.release();
}
