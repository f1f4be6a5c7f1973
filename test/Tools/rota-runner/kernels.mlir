// The runner runs, checks and times what `rota compile` wrote.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: rota compile %s -s none -o k.so

// A seed gives the same arguments as in `rota run`, and so the same outputs.
// DEFINE: %{step} = --function step --shape 5x3 --seed 7
// RUN: rota run %s -s none %{step} -o sum.npy -o state.npy
// RUN: rota-runner run k.so %{step} -o sum2.npy -o state2.npy
// RUN: cmp sum.npy sum2.npy && cmp state.npy state2.npy

// RUN: rota-runner check k.so %{step} -e sum.npy -e state.npy | FileCheck %s --check-prefix=OK
// OK: ok: @step matches the expected values in all 16 output elements

// RUN: %{fails} rota-runner check k.so %{step} --seed 8 -e sum.npy | FileCheck %s --check-prefix=WRONG
// RUN: %{fails} rota-runner bench k.so %{step} --seed 8 -e sum.npy | FileCheck %s --check-prefix=WRONG --implicit-check-not=median
// WRONG:      error: mismatch: 'result0' differs from the expected values in 15 of 15 elements, on random inputs
// WRONG-NEXT: [0, 0]: got

// RUN: rota-runner check k.so %{step} --seed 8 -e sum.npy --tolerance 100 | FileCheck %s --check-prefix=LOOSE
// LOOSE: in 15 of its 16 output elements

// RUN: %python -c "import numpy; numpy.save('a.npy', numpy.float32([[1, 2, 3]]))"
// RUN: rota-runner run k.so --function step -i a.npy | FileCheck %s --check-prefix=PRINTED
// PRINTED:      result0: 1x3xf32 = [2, 4, 6]
// PRINTED-NEXT: state: 1xi32 = [

// RUN: rota-runner bench k.so %{step} -e sum.npy --min-time 0.01 --threads 3 --json | FileCheck %s --check-prefix=JSON
// JSON: {"version":1,"function":"step","target":null,"device":"cpu","gpu":null,"threads":3,"shapes":{{\[\[5,3\],\[1\]\]}},"checked":true,
// JSON-SAME: "median_seconds":{{[0-9]}}
// JSON-SAME: "bytes":124,

func.func @step(%a: tensor<?x3xf32>, %state: memref<1xi32>) -> tensor<?x3xf32> {
  %c0 = arith.constant 0 : index
  %old = memref.load %state[%c0] : memref<1xi32>
  %new = arith.addi %old, %old : i32
  memref.store %new, %state[%c0] : memref<1xi32>
  %sum = arith.addf %a, %a : tensor<?x3xf32>
  return %sum : tensor<?x3xf32>
}

// RUN: %{fails} rota-runner run k.so --function stray | FileCheck %s --check-prefix=CRASH
// CRASH: error: crashed: an access outside the kernel's buffers
func.func @stray(%a: memref<1xf32>, %random: memref<i32>) -> f32 {
  %signed = memref.load %random[] : memref<i32>
  %distance = math.absi %signed : i32
  %index = arith.index_cast %distance : i32 to index
  %beyond = memref.load %a[%index] : memref<1xf32>
  return %beyond : f32
}

// RUN: %{fails} rota-runner run k.so | FileCheck %s --check-prefix=SEVERAL
// SEVERAL: k.so: it has several functions; choose one with --function: step, stray
