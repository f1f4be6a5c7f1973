// The workers of a thread loop fill its collectives together.
// A barrier outside the serial loops follows the copy of the init to the result.

// RUN: rota apply %s -s %S/Inputs/bufferize-and-launch.mlir -t sm_80 | FileCheck %s --implicit-check-not=gpu.barrier --implicit-check-not=rota.peers
// RUN: rota apply %s -s %S/Inputs/bufferize-and-launch.mlir -t sm_80 | rota apply - -s %S/Inputs/plan.mlir | FileCheck %s --check-prefix=ARENA
// RUN: %python %S/Inputs/against_foralls.py %s %t cpu
// RUN: %if cuda %{ %python %S/Inputs/against_foralls.py %s %t sim %}

// SIZES: two_tiles 8x64 8x96 64
// CHECK-LABEL: func @two_tiles
// CHECK: gpu.barrier
// CHECK: scf.for
// CHECK-NEXT: gpu.barrier
// CHECK: memref.alloc() {{.*}} memref<64xi32, #gpu.address_space<workgroup>>
// CHECK: memref.alloc() {{.*}} memref<96xi32, #gpu.address_space<workgroup>>
// CHECK: gpu.barrier
// CHECK-NOT: scf.if
func.func @two_tiles(%a: tensor<8x64xi32>, %b: tensor<8x96xi32>, %init: tensor<64xi32>) -> tensor<64xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %empty_a = tensor.empty() : tensor<64xi32>
  %empty_b = tensor.empty() : tensor<96xi32>
  %r = scf.forall (%t) in (64) shared_outs(%out = %init) -> (tensor<64xi32>) {
    %own = tensor.extract_slice %out[%t] [1] [1] : tensor<64xi32> to tensor<1xi32>
    %sum = scf.for %k = %c0 to %c8 step %c1 iter_args(%acc = %own) -> tensor<1xi32> {
      %x = rota.collective (%i) in (16) shared_outs(%dest = %empty_a) -> (tensor<64xi32>) {
        %at = affine.apply affine_map<(i) -> (i * 4)>(%i)
        %run = tensor.extract_slice %a[%k, %at] [1, 4] [1, 1] : tensor<8x64xi32> to tensor<4xi32>
        rota.in_parallel { tensor.parallel_insert_slice %run into %dest[%at] [4] [1] : tensor<4xi32> into tensor<64xi32> }
      }
      %y = rota.collective (%i, %j) in (3, 32) shared_outs(%dest = %empty_b) -> (tensor<96xi32>) {
        %at = affine.apply affine_map<(i, j) -> (i * 32 + j)>(%i, %j)
        %one = tensor.extract_slice %b[%k, %at] [1, 1] [1, 1] : tensor<8x96xi32> to tensor<1xi32>
        rota.in_parallel { tensor.parallel_insert_slice %one into %dest[%at] [1] [1] : tensor<1xi32> into tensor<96xi32> }
      }
      %back = affine.apply affine_map<(t) -> (63 - t)>(%t)
      %u = tensor.extract_slice %x[%back] [1] [1] : tensor<64xi32> to tensor<1xi32>
      %v = tensor.extract_slice %y[%back] [4] [2] : tensor<96xi32> to tensor<4xi32>
      %next = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
          ins(%u, %v : tensor<1xi32>, tensor<4xi32>) outs(%acc : tensor<1xi32>) {
      ^bb0(%p: i32, %q: i32, %old: i32):
        %product = arith.muli %p, %q : i32
        %new = arith.addi %old, %product : i32
        linalg.yield %new : i32
      } -> tensor<1xi32>
      scf.yield %next : tensor<1xi32>
    }
    scf.forall.in_parallel { tensor.parallel_insert_slice %sum into %out[%t] [1] [1] : tensor<1xi32> into tensor<64xi32> }
  } {mapping = [#gpu.thread<x>]}
  return %r : tensor<64xi32>
}

// A block has 32 threads, whatever the number of workers. The init shows through the gaps.
// SIZES: rounds 3x20 40 70
// SIZES: rounds 3x20 40 5
// SIZES: rounds 3x0 40 32
// SIZES: rounds 3x7 40 0
// CHECK-LABEL: func @rounds
// CHECK: scf.for
// CHECK: scf.for
// CHECK-COUNT-3: gpu.barrier
// CHECK-NEXT: scf.if %{{.+}} -> (i32)
// CHECK: gpu.barrier
func.func @rounds(%a: tensor<3x?xi32>, %base: tensor<40xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %count = tensor.dim %a, %c1 : tensor<3x?xi32>
  %workers = tensor.dim %init, %c0 : tensor<?xi32>
  %r = scf.forall (%block) in (1) shared_outs(%all = %init) -> (tensor<?xi32>) {
    %part = scf.forall (%t) in (%workers) shared_outs(%out = %all) -> (tensor<?xi32>) {
      %first = tensor.extract %out[%t] : tensor<?xi32>
      %sum = scf.for %k = %c0 to %c3 step %c1 iter_args(%acc = %first) -> i32 {
        %x = rota.collective (%i) in (%count) shared_outs(%dest = %base) -> (tensor<40xi32>) {
          %at = affine.apply affine_map<(i) -> (i * 2)>(%i)
          %one = tensor.extract_slice %a[%k, %i] [1, 1] [1, 1] : tensor<3x?xi32> to tensor<i32>
          rota.in_parallel { tensor.parallel_insert_slice %one into %dest[%at] [1] [1] : tensor<i32> into tensor<40xi32> }
        }
        %at = affine.apply affine_map<(t, k) -> ((t * 7 + k) mod 40)>(%t, %k)
        %v = tensor.extract %x[%at] : tensor<40xi32>
        %next = arith.addi %acc, %v : i32
        scf.yield %next : i32
      }
      %one = tensor.from_elements %sum : tensor<i32>
      scf.forall.in_parallel { tensor.parallel_insert_slice %one into %out[%t] [1] [1] : tensor<i32> into tensor<?xi32> }
    } {mapping = [#gpu.thread<x>]}
    scf.forall.in_parallel { tensor.parallel_insert_slice %part into %all[0] [%workers] [1] : tensor<?xi32> into tensor<?xi32> }
  } {mapping = [#gpu.block<x>], rota.block_size = 32}
  return %r : tensor<?xi32>
}

// The last block has fewer workers, and a smaller tile. One collective reads another.
// SIZES: ragged_chain 100 100
// CHECK-LABEL: func @ragged_chain
// CHECK-COUNT-2: gpu.barrier
func.func @ragged_chain(%a: tensor<?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.forall (%begin) = (0) to (%n) step (48) shared_outs(%all = %init) -> (tensor<?xi32>) {
    %size = affine.min affine_map<(b)[n] -> (n - b, 48)>(%begin)[%n]
    %empty = tensor.empty(%size) : tensor<?xi32>
    %own = tensor.extract_slice %all[%begin] [%size] [1] : tensor<?xi32> to tensor<?xi32>
    %part = scf.forall (%t) in (%size) shared_outs(%out = %own) -> (tensor<?xi32>) {
      %x = rota.collective (%i) in (%size) shared_outs(%dest = %empty) -> (tensor<?xi32>) {
        %at = arith.addi %begin, %i : index
        %one = tensor.extract_slice %a[%at] [1] [1] : tensor<?xi32> to tensor<i32>
        rota.in_parallel { tensor.parallel_insert_slice %one into %dest[%i] [1] [1] : tensor<i32> into tensor<?xi32> }
      }
      %y = rota.collective (%i) in (%size) shared_outs(%dest = %empty) -> (tensor<?xi32>) {
        %back = affine.apply affine_map<(i)[n] -> (n - 1 - i)>(%i)[%size]
        %one = tensor.extract_slice %x[%back] [1] [1] : tensor<?xi32> to tensor<i32>
        rota.in_parallel { tensor.parallel_insert_slice %one into %dest[%i] [1] [1] : tensor<i32> into tensor<?xi32> }
      }
      %half = affine.apply affine_map<(t) -> (t floordiv 2)>(%t)
      %one = tensor.extract_slice %y[%half] [1] [1] : tensor<?xi32> to tensor<i32>
      scf.forall.in_parallel { tensor.parallel_insert_slice %one into %out[%t] [1] [1] : tensor<i32> into tensor<?xi32> }
    } {mapping = [#gpu.thread<x>]}
    scf.forall.in_parallel { tensor.parallel_insert_slice %part into %all[%begin] [%size] [1] : tensor<?xi32> into tensor<?xi32> }
  } {mapping = [#gpu.block<x>]}
  return %r : tensor<?xi32>
}

// The outer collective takes two rounds, and each runs the inner one.
// SIZES: nested 3x50 40
// CHECK-LABEL: func @nested
// CHECK: gpu.barrier
// CHECK: scf.for
// CHECK: scf.for
// CHECK-COUNT-3: gpu.barrier
func.func @nested(%a: tensor<3x50xi32>, %init: tensor<40xi32>) -> tensor<40xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<50xi32>
  %r = scf.forall (%t) in (40) shared_outs(%out = %init) -> (tensor<40xi32>) {
    %sums = rota.collective (%j) in (50) shared_outs(%outer = %empty) -> (tensor<50xi32>) {
      %sum = scf.for %k = %c0 to %c3 step %c1 iter_args(%acc = %zero) -> i32 {
        %row = rota.collective (%i) in (50) shared_outs(%dest = %empty) -> (tensor<50xi32>) {
          %one = tensor.extract_slice %a[%k, %i] [1, 1] [1, 1] : tensor<3x50xi32> to tensor<i32>
          rota.in_parallel { tensor.parallel_insert_slice %one into %dest[%i] [1] [1] : tensor<i32> into tensor<50xi32> }
        }
        %back = affine.apply affine_map<(j) -> (49 - j)>(%j)
        %v = tensor.extract %row[%back] : tensor<50xi32>
        %next = arith.addi %acc, %v : i32
        scf.yield %next : i32
      }
      %one = tensor.from_elements %sum : tensor<i32>
      rota.in_parallel { tensor.parallel_insert_slice %one into %outer[%j] [1] [1] : tensor<i32> into tensor<50xi32> }
    }
    %back = affine.apply affine_map<(t) -> (49 - t)>(%t)
    %one = tensor.extract_slice %sums[%back] [1] [1] : tensor<50xi32> to tensor<i32>
    scf.forall.in_parallel { tensor.parallel_insert_slice %one into %out[%t] [1] [1] : tensor<i32> into tensor<40xi32> }
  } {mapping = [#gpu.thread<x>]}
  return %r : tensor<40xi32>
}

// Each of two warps takes several rows, with a tile of its own. Only even rows are reversed.
// SIZES: lanes 5x20 5x20
// CHECK-LABEL: func @lanes
// CHECK: memref.alloc() {{.*}} memref<160xi8, #gpu.address_space<workgroup>>
// CHECK: nvvm.bar.warp.sync
func.func @lanes(%a: tensor<5x20xi32>, %init: tensor<5x20xi32>) -> tensor<5x20xi32> {
  %c0 = arith.constant 0 : index
  %empty = tensor.empty() : tensor<20xi32>
  %r = scf.forall (%block) in (1) shared_outs(%all = %init) -> (tensor<5x20xi32>) {
    %part = scf.forall (%w) in (5) shared_outs(%rows = %all) -> (tensor<5x20xi32>) {
      %own = tensor.extract_slice %rows[%w, 0] [1, 20] [1, 1] : tensor<5x20xi32> to tensor<20xi32>
      %row = scf.forall (%t) in (20) shared_outs(%out = %own) -> (tensor<20xi32>) {
        %parity = affine.apply affine_map<(w) -> (w mod 2)>(%w)
        %even = arith.cmpi eq, %parity, %c0 : index
        %v = scf.if %even -> i32 {
          %x = rota.collective (%i) in (20) shared_outs(%dest = %empty) -> (tensor<20xi32>) {
            %one = tensor.extract_slice %a[%w, %i] [1, 1] [1, 1] : tensor<5x20xi32> to tensor<i32>
            rota.in_parallel { tensor.parallel_insert_slice %one into %dest[%i] [1] [1] : tensor<i32> into tensor<20xi32> }
          }
          %back = affine.apply affine_map<(t) -> (19 - t)>(%t)
          %mirrored = tensor.extract %x[%back] : tensor<20xi32>
          scf.yield %mirrored : i32
        } else {
          %same = tensor.extract %a[%w, %t] : tensor<5x20xi32>
          scf.yield %same : i32
        }
        %one = tensor.from_elements %v : tensor<i32>
        scf.forall.in_parallel { tensor.parallel_insert_slice %one into %out[%t] [1] [1] : tensor<i32> into tensor<20xi32> }
      } {mapping = [#gpu.lane<linear_dim_0>]}
      scf.forall.in_parallel { tensor.parallel_insert_slice %row into %rows[%w, 0] [1, 20] [1, 1] : tensor<20xi32> into tensor<5x20xi32> }
    } {mapping = [#gpu.warp<linear_dim_0>]}
    scf.forall.in_parallel { tensor.parallel_insert_slice %part into %all[0, 0] [5, 20] [1, 1] : tensor<5x20xi32> into tensor<5x20xi32> }
  } {mapping = [#gpu.block<x>], rota.block_size = 64}
  return %r : tensor<5x20xi32>
}

// A worker that writes to a result does so in a copy. The serial loop around it reuses the tile.
// SIZES: written_by_workers 3x64 64
// CHECK-LABEL: func @written_by_workers
// CHECK: scf.for
// CHECK-COUNT-2: gpu.barrier
func.func @written_by_workers(%a: tensor<3x64xi32>, %init: tensor<64xi32>) -> tensor<64xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %empty = tensor.empty() : tensor<64xi32>
  %r = scf.for %k = %c0 to %c3 step %c1 iter_args(%all = %init) -> tensor<64xi32> {
    %next = scf.forall (%t) in (64) shared_outs(%out = %all) -> (tensor<64xi32>) {
      %x = rota.collective (%i) in (64) shared_outs(%dest = %empty) -> (tensor<64xi32>) {
        %one = tensor.extract_slice %a[%k, %i] [1, 1] [1, 1] : tensor<3x64xi32> to tensor<i32>
        rota.in_parallel { tensor.parallel_insert_slice %one into %dest[%i] [1] [1] : tensor<i32> into tensor<64xi32> }
      }
      %own = tensor.extract_slice %out[%t] [1] [1] : tensor<64xi32> to tensor<i32>
      %common = tensor.extract_slice %x[%k] [1] [1] : tensor<64xi32> to tensor<i32>
      %one = linalg.add ins(%common, %own : tensor<i32>, tensor<i32>) outs(%common : tensor<i32>) -> tensor<i32>
      scf.forall.in_parallel { tensor.parallel_insert_slice %one into %out[%t] [1] [1] : tensor<i32> into tensor<64xi32> }
    } {mapping = [#gpu.thread<x>]}
    scf.yield %next : tensor<64xi32>
  }
  return %r : tensor<64xi32>
}

// The workers differ in an operand, in the path to the op, and in a buffer that it reads.
// SIZES: disagreeing 8x8 8
// CHECK-LABEL: func @disagreeing
// CHECK: gpu.barrier
// CHECK-NOT: workgroup
// CHECK-COUNT-3: rota.peers
func.func @disagreeing(%a: tensor<8x8xi32>, %init: tensor<8xi32>) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %empty = tensor.empty() : tensor<8xi32>
  %r = scf.forall (%t) in (8) shared_outs(%out = %init) -> (tensor<8xi32>) {
    %x = rota.collective (%i) in (8) shared_outs(%dest = %empty) -> (tensor<8xi32>) {
      %one = tensor.extract_slice %a[%t, %i] [1, 1] [1, 1] : tensor<8x8xi32> to tensor<i32>
      rota.in_parallel { tensor.parallel_insert_slice %one into %dest[%i] [1] [1] : tensor<i32> into tensor<8xi32> }
    }
    %first = tensor.extract %x[%t] : tensor<8xi32>
    %sum = scf.for %k = %c0 to %t step %c1 iter_args(%acc = %first) -> i32 {
      %y = rota.collective (%i) in (8) shared_outs(%dest = %empty) -> (tensor<8xi32>) {
        %one = tensor.extract_slice %a[0, %i] [1, 1] [1, 1] : tensor<8x8xi32> to tensor<i32>
        rota.in_parallel { tensor.parallel_insert_slice %one into %dest[%i] [1] [1] : tensor<i32> into tensor<8xi32> }
      }
      %v = tensor.extract %y[%k] : tensor<8xi32>
      %next = arith.addi %acc, %v : i32
      scf.yield %next : i32
    }
    %filled = linalg.fill ins(%sum : i32) outs(%empty : tensor<8xi32>) -> tensor<8xi32>
    %z = rota.collective (%i) in (8) shared_outs(%dest = %empty) -> (tensor<8xi32>) {
      %one = tensor.extract_slice %filled[%i] [1] [1] : tensor<8xi32> to tensor<i32>
      rota.in_parallel { tensor.parallel_insert_slice %one into %dest[%i] [1] [1] : tensor<i32> into tensor<8xi32> }
    }
    %one = tensor.extract_slice %z[%t] [1] [1] : tensor<8xi32> to tensor<i32>
    scf.forall.in_parallel { tensor.parallel_insert_slice %one into %out[%t] [1] [1] : tensor<i32> into tensor<8xi32> }
  } {mapping = [#gpu.thread<x>]}
  return %r : tensor<8xi32>
}

// What all workers would prepare for a collective, they prepare together.
// SIZES: prepared_inputs 40
// CHECK-LABEL: func @prepared_inputs
// CHECK-NOT: linalg.
// CHECK-COUNT-4: gpu.barrier
func.func @prepared_inputs(%a: tensor<40xi32>) -> tensor<30xi32> {
  %c3 = arith.constant 3 : index
  %seven = arith.constant 7 : i32
  %init = tensor.empty() : tensor<30xi32>
  %r = scf.forall (%t) in (30) shared_outs(%out = %init) -> (tensor<30xi32>) {
    %empty = tensor.empty() : tensor<40xi32>
    %squares = linalg.mul ins(%a, %a : tensor<40xi32>, tensor<40xi32>) outs(%empty : tensor<40xi32>) -> tensor<40xi32>
    %marked = tensor.insert %seven into %squares[%c3] : tensor<40xi32>
    %x = rota.collective (%i) in (20) shared_outs(%dest = %marked) -> (tensor<40xi32>) {
      %at = affine.apply affine_map<(i) -> (i * 2)>(%i)
      %one = tensor.extract_slice %a[%i] [1] [1] : tensor<40xi32> to tensor<i32>
      rota.in_parallel { tensor.parallel_insert_slice %one into %dest[%at] [1] [1] : tensor<i32> into tensor<40xi32> }
    }
    %one = tensor.extract_slice %x[%t] [1] [1] : tensor<40xi32> to tensor<i32>
    scf.forall.in_parallel { tensor.parallel_insert_slice %one into %out[%t] [1] [1] : tensor<i32> into tensor<30xi32> }
  } {mapping = [#gpu.thread<x>]}
  return %r : tensor<30xi32>
}

// None of the carried tensors is updated in place: two swap, one is new, and one is a slice of a tile.
// SIZES: carried 5x70 69
// CHECK-LABEL: func @carried
// CHECK: gpu.barrier
// CHECK-NOT: iter_args
// CHECK-COUNT-2: gpu.barrier
func.func @carried(%a: tensor<5x70xi32>, %init: tensor<69xi32>) -> tensor<69xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %tile = tensor.empty() : tensor<70xi32>
  %r = scf.forall (%t) = (0) to (69) step (2) shared_outs(%out = %init) -> (tensor<69xi32>) {
    %n = affine.min affine_map<(t) -> (69 - t, 2)>(%t)
    %own = tensor.extract_slice %out[%t] [%n] [1] : tensor<69xi32> to tensor<?xi32>
    %other = tensor.extract_slice %a[0, %t] [1, %n] [1, 1] : tensor<5x70xi32> to tensor<?xi32>
    %empty = tensor.empty(%n) : tensor<?xi32>
    %last:4 = scf.for %k = %c0 to %c5 step %c1 iter_args(%p = %own, %q = %other, %sum = %other, %previous = %other)
        -> (tensor<?xi32>, tensor<?xi32>, tensor<?xi32>, tensor<?xi32>) {
      %x = rota.collective (%i) in (70) shared_outs(%dest = %tile) -> (tensor<70xi32>) {
        %back = affine.apply affine_map<(i) -> (69 - i)>(%i)
        %one = tensor.extract_slice %a[%k, %back] [1, 1] [1, 1] : tensor<5x70xi32> to tensor<i32>
        rota.in_parallel { tensor.parallel_insert_slice %one into %dest[%i] [1] [1] : tensor<i32> into tensor<70xi32> }
      }
      %slice = tensor.extract_slice %x[%t] [%n] [1] : tensor<70xi32> to tensor<?xi32>
      %term = linalg.mul ins(%p, %previous : tensor<?xi32>, tensor<?xi32>) outs(%empty : tensor<?xi32>) -> tensor<?xi32>
      %new = linalg.add ins(%sum, %term : tensor<?xi32>, tensor<?xi32>) outs(%empty : tensor<?xi32>) -> tensor<?xi32>
      scf.yield %q, %p, %new, %slice : tensor<?xi32>, tensor<?xi32>, tensor<?xi32>, tensor<?xi32>
    }
    scf.forall.in_parallel { tensor.parallel_insert_slice %last#2 into %out[%t] [%n] [1] : tensor<?xi32> into tensor<69xi32> }
  } {mapping = [#gpu.thread<x>]}
  return %r : tensor<69xi32>
}

// The third tile takes the bytes of the first, which costs a barrier in each iteration.
// SIZES: reused_bytes 64
// CHECK-LABEL: func @reused_bytes
// CHECK-COUNT-3: gpu.barrier
// ARENA-LABEL: func @reused_bytes
// ARENA: dynamic_shared_memory_size %c512_i32
// ARENA-COUNT-4: gpu.barrier
func.func @reused_bytes(%a: tensor<64xi32>) -> tensor<60xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<64xi32>
  %init = tensor.empty() : tensor<60xi32>
  %r = scf.forall (%t) in (60) shared_outs(%out = %init) -> (tensor<60xi32>) {
    %sum = scf.for %k = %c0 to %c3 step %c1 iter_args(%acc = %zero) -> i32 {
      %x = rota.collective (%i) in (64) shared_outs(%dest = %empty) -> (tensor<64xi32>) {
        %from = affine.apply affine_map<(i, k) -> ((i * 3 + k) mod 64)>(%i, %k)
        %one = tensor.extract_slice %a[%from] [1] [1] : tensor<64xi32> to tensor<i32>
        rota.in_parallel { tensor.parallel_insert_slice %one into %dest[%i] [1] [1] : tensor<i32> into tensor<64xi32> }
      }
      %y = rota.collective (%i) in (64) shared_outs(%dest = %empty) -> (tensor<64xi32>) {
        %from = affine.apply affine_map<(i, k) -> ((i * 3 + k) mod 64)>(%i, %k)
        %one = tensor.extract_slice %x[%from] [1] [1] : tensor<64xi32> to tensor<i32>
        rota.in_parallel { tensor.parallel_insert_slice %one into %dest[%i] [1] [1] : tensor<i32> into tensor<64xi32> }
      }
      %z = rota.collective (%i) in (64) shared_outs(%dest = %empty) -> (tensor<64xi32>) {
        %from = affine.apply affine_map<(i, k) -> ((i * 3 + k) mod 64)>(%i, %k)
        %one = tensor.extract_slice %y[%from] [1] [1] : tensor<64xi32> to tensor<i32>
        rota.in_parallel { tensor.parallel_insert_slice %one into %dest[%i] [1] [1] : tensor<i32> into tensor<64xi32> }
      }
      %back = affine.apply affine_map<(t) -> (63 - t)>(%t)
      %v = tensor.extract %z[%back] : tensor<64xi32>
      %next = arith.addi %acc, %v : i32
      scf.yield %next : i32
    }
    %one = tensor.from_elements %sum : tensor<i32>
    scf.forall.in_parallel { tensor.parallel_insert_slice %one into %out[%t] [1] [1] : tensor<i32> into tensor<60xi32> }
  } {mapping = [#gpu.thread<x>]}
  return %r : tensor<60xi32>
}

// A branch picks a tile or a worker's own tensor. Two carried tensors start as the same empty one.
// SIZES: branch_yields 4x64
// CHECK-LABEL: func @branch_yields
// CHECK-COUNT-2: gpu.barrier
func.func @branch_yields(%a: tensor<4x64xi32>) -> tensor<64xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %seven = arith.constant 7 : i32
  %empty = tensor.empty() : tensor<64xi32>
  %scalar = tensor.empty() : tensor<i32>
  %r = scf.forall (%t) in (64) shared_outs(%out = %empty) -> (tensor<64xi32>) {
    %last:2 = scf.for %k = %c0 to %c4 step %c1 iter_args(%p = %scalar, %q = %scalar) -> (tensor<i32>, tensor<i32>) {
      %late = arith.cmpi ugt, %k, %c1 : index
      %picked = scf.if %late -> tensor<64xi32> {
        %x = rota.collective (%i) in (64) shared_outs(%dest = %empty) -> (tensor<64xi32>) {
          %one = tensor.extract_slice %a[%k, %i] [1, 1] [1, 1] : tensor<4x64xi32> to tensor<i32>
          rota.in_parallel { tensor.parallel_insert_slice %one into %dest[%i] [1] [1] : tensor<i32> into tensor<64xi32> }
        }
        scf.yield %x : tensor<64xi32>
      } else {
        %filled = tensor.splat %seven : tensor<64xi32>
        scf.yield %filled : tensor<64xi32>
      }
      %back = affine.apply affine_map<(t) -> (63 - t)>(%t)
      %u = tensor.extract_slice %picked[%back] [1] [1] : tensor<64xi32> to tensor<i32>
      %v = tensor.extract_slice %picked[%t] [1] [1] : tensor<64xi32> to tensor<i32>
      scf.yield %u, %v : tensor<i32>, tensor<i32>
    }
    %one = linalg.sub ins(%last#0, %last#1 : tensor<i32>, tensor<i32>) outs(%scalar : tensor<i32>) -> tensor<i32>
    scf.forall.in_parallel { tensor.parallel_insert_slice %one into %out[%t] [1] [1] : tensor<i32> into tensor<64xi32> }
  } {mapping = [#gpu.thread<x>]}
  return %r : tensor<64xi32>
}

// With no thread loop around it, a collective is an ordinary parallel loop.
// SIZES: outside_threads 8 8
// CHECK-LABEL: func @outside_threads
// CHECK-COUNT-2: rota.peers
func.func @outside_threads(%a: tensor<8xi32>, %init: tensor<8xi32>) -> tensor<8xi32> {
  %r = rota.collective (%i) in (5) shared_outs(%dest = %init) -> (tensor<8xi32>) {
    %back = affine.apply affine_map<(i) -> (7 - i)>(%i)
    %one = tensor.extract_slice %a[%back] [1] [1] : tensor<8xi32> to tensor<i32>
    rota.in_parallel { tensor.parallel_insert_slice %one into %dest[%i] [1] [1] : tensor<i32> into tensor<8xi32> }
  }
  return %r : tensor<8xi32>
}
