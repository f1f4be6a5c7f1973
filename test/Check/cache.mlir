// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{check} = env ROTA_CACHE_DIR=cache rota check --function f
// DEFINE: %{computed} = FileCheck %s --implicit-check-not=cached
// DEFINE: %{cached} = FileCheck %s --check-prefixes=CHECK,CACHED
// CHECK: ok: @{{.*}} matches
// CACHED: the reference was cached

// A reference serves any schedule, wherever its payload lies.
// RUN: %{check} %s | %{computed}
// RUN: %{check} - -s none < %s | %{cached}
// RUN: not env ROTA_CACHE_DIR=cache %{check-instead} %s 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: error: mismatch

// It serves no other inputs, function or payload.
// RUN: %{check} %s --seed 9 | %{computed}
// RUN: %{check} %s --function instead | %{computed}
// RUN: sed s/arith.addf/arith.subf/ %s | %{check} - | %{computed}

// A damaged entry is computed again.
// RUN: %python -c "import pathlib; [p.write_bytes(p.read_bytes()[:-2] + b'no') for p in pathlib.Path('cache/references').glob('*-*')]"
// RUN: %{check} %s | %{computed}
// RUN: %{check} %s | %{cached}

// A cache that cannot be written only costs time.
// RUN: env ROTA_CACHE_DIR=/dev/null rota check %s --function f | %{computed}

// RUN: env -u ROTA_CACHE_DIR XDG_CACHE_HOME=xdg rota check %s --function f | %{computed}
// RUN: env ROTA_CACHE_DIR=xdg/rota rota check %s --function f | %{cached}

func.func @f(%a: tensor<8xf32>, %b: tensor<8xf32>) -> tensor<8xf32> {
  %sum = arith.addf %a, %b : tensor<8xf32>
  return %sum : tensor<8xf32>
}

func.func @instead(%a: tensor<8xf32>, %b: tensor<8xf32>) -> tensor<8xf32> {
  %product = arith.mulf %a, %b : tensor<8xf32>
  return %product : tensor<8xf32>
}
