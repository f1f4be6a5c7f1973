"""DLPack tensors of f32 in the memory of whichever driver the loader finds."""

import ctypes as c

make_capsule = c.PYFUNCTYPE(c.py_object, c.c_void_p, c.c_char_p, c.c_void_p)(
    ("PyCapsule_New", c.pythonapi)
)
TENSOR_NAME, TABLE_NAME = b"dltensor_versioned", b"dlpack_exchange_api"
CUDA, FLOAT = 2, 2
context = c.c_void_p()


def driver(function, *arguments):
    assert getattr(c.CDLL("libcuda.so.1"), function)(*arguments) == 0, function


def make_context_current():
    driver("cuInit", 0)
    driver("cuDevicePrimaryCtxRetain", c.byref(context), 0)
    driver("cuCtxSetCurrent", context)


Release = c.CFUNCTYPE(None, c.c_void_p)


class Tensor(c.Structure):
    _fields_ = (
        ("version", c.c_uint32 * 2),
        ("owner", c.c_void_p),
        ("release", Release),
        ("flags", c.c_uint64),
        ("data", c.c_uint64),
        ("device", c.c_int32 * 2),
        ("rank", c.c_int32),
        ("type", c.c_uint8 * 4),
        ("shape", c.POINTER(c.c_int64)),
        ("strides", c.c_void_p),
        ("byte_offset", c.c_uint64),
    )


class DeviceArray:
    def __init__(self, values):
        make_context_current()
        self.host = (c.c_float * len(values))(*values)
        self.address, self.size = c.c_uint64(), c.c_size_t(c.sizeof(self.host))
        driver("cuMemAlloc_v2", c.byref(self.address), self.size)
        driver("cuMemcpyHtoD_v2", self.address, self.host, self.size)
        self.tensor = Tensor(
            version=(1, 0),
            data=self.address,
            device=(CUDA, 0),
            rank=1,
            type=(FLOAT, 32, 1, 0),
            shape=(c.c_int64 * 1)(len(values)),
        )
        self.streams = []

    def read(self):
        make_context_current()
        driver("cuCtxSynchronize")
        driver("cuMemcpyDtoH_v2", self.host, self.address, self.size)
        return list(self.host)

    def __dlpack_device__(self):
        return CUDA, 0

    def __dlpack__(self, *, stream=None, max_version=None):
        self.streams.append(stream)
        return make_capsule(c.addressof(self.tensor), TENSOR_NAME, None)


@c.PYFUNCTYPE(c.c_int, c.py_object, c.POINTER(c.c_void_p))
def export(array, tensor):
    array.exports += 1
    tensor[0] = c.addressof(array.tensor)
    return 0


@c.PYFUNCTYPE(c.c_int, c.c_int32, c.c_int32, c.POINTER(c.c_void_p))
def get_stream(kind, index, stream):
    stream[0] = TabledArray.stream
    return 0


FUNCTIONS = [c.cast(function, c.c_void_p) for function in (export, get_stream)]
# Version 1.0, no older table, and the two functions among five.
TABLE = (c.c_void_p * 7)(1, None, None, FUNCTIONS[0], None, None, FUNCTIONS[1])


class TabledArray(DeviceArray):
    """Offers DLPack's exchange table, as recent releases of PyTorch do."""

    __dlpack_c_exchange_api__ = make_capsule(c.addressof(TABLE), TABLE_NAME, None)

    def __init__(self, values, stream):
        super().__init__(values)
        TabledArray.stream = stream
        self.exports = self.releases = 0
        self.tensor.release = Release(self.count_release)

    def count_release(self, tensor):
        self.releases += 1
