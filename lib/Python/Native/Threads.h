//===- Threads.h - OpenMP's threads in a Python process ---------*- C++ -*-===//

#ifndef ROTA_LIB_PYTHON_NATIVE_THREADS_H
#define ROTA_LIB_PYTHON_NATIVE_THREADS_H

namespace rota::python {

/// While this exists, the kernels that this thread calls use `count` threads.
/// Zero changes nothing.
class ThreadCount {
public:
  explicit ThreadCount(int count);
  ~ThreadCount();

  ThreadCount(const ThreadCount &) = delete;
  ThreadCount &operator=(const ThreadCount &) = delete;

private:
  int previous = 0;
};

/// Ends the threads that GCC's OpenMP keeps for this one. A fork would wait for
/// them for ever, as it does not inherit them.
void dismissThreads();

} // namespace rota::python

#endif // ROTA_LIB_PYTHON_NATIVE_THREADS_H
