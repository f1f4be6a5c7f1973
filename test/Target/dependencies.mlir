// A kernel needs the C and math libraries alone, and exports only its entry
// points, even with threads, 16-bit floats, math and a strided copy.
//
// RUN: rota compile %s -s none -o %t.so
// RUN: llvm-readelf --dynamic %t.so | FileCheck %s --implicit-check-not NEEDED
// CHECK-DAG: (NEEDED) {{.*}}[libm.so.6]
// CHECK-DAG: (NEEDED) {{.*}}[libc.so.6]
//
// RUN: llvm-nm --dynamic --defined-only -j %t.so | FileCheck %s --check-prefix EXPORTS --match-full-lines --implicit-check-not '{{.}}'
// EXPORTS: rota_f
// EXPORTS: rota_f_packed
// EXPORTS: rota_f_shapes
// EXPORTS: rota_f_shapes_packed
// EXPORTS: rota_f_signature
//
// The same input gives the same bytes.
// RUN: rota compile %s -s none -o %t.again.so && cmp %t.so %t.again.so
//
// Other machines get code of their own, which is as self-contained.
// RUN: rota compile %s -s none -t x86-64-v4 --emit=asm -o - | FileCheck %s --check-prefix AVX512
// AVX512: vaddps {{.*}}%zmm
// RUN: rota compile %s -s none -t neoverse-v2 --emit=asm -o - | FileCheck %s --check-prefix NEON
// NEON: fadd v{{[0-9]+}}.4s
//
// DEFINE: %{imports} = FileCheck %s --check-prefix IMPORTS --implicit-check-not '{{rota|memref|omp|__trunc|__extend|__aarch64}}'
// IMPORTS: U erff
// RUN: rota compile %s -s none -t x86-64-v4 --emit=obj -o %t.x86.o
// RUN: llvm-nm --undefined-only %t.x86.o | %{imports}
// RUN: rota compile %s -s none -t neoverse-v2 --emit=obj -o %t.arm.o
// RUN: llvm-nm --undefined-only %t.arm.o | %{imports}
// RUN: rota compile %s -s none -t neoverse-v2 -o %t.arm.so
// RUN: llvm-readelf --file-header %t.arm.so | FileCheck %s --check-prefix ARM
// ARM: Type: DYN
// ARM: Machine: AArch64

func.func @f(%a: memref<?x16xf32>, %h: tensor<?xbf16>, %column: memref<?xf32>) -> tensor<?xbf16> {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?x16xf32>
  scf.forall (%i) in (%n) {
    %row = vector.load %a[%i, %c0] : memref<?x16xf32>, vector<16xf32>
    %twice = arith.addf %row, %row : vector<16xf32>
    vector.store %twice, %a[%i, %c0] : memref<?x16xf32>, vector<16xf32>
  } {mapping = [#rota.threads]}
  %first = memref.subview %a[0, 0] [%n, 1] [1, 1] : memref<?x16xf32> to memref<?xf32, strided<[16]>>
  memref.copy %first, %column : memref<?xf32, strided<[16]>> to memref<?xf32>
  %cos = math.cos %h : tensor<?xbf16>
  %r = math.erf %cos : tensor<?xbf16>
  return %r : tensor<?xbf16>
}
