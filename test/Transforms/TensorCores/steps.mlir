// REQUIRES: cuda
// Each step on the way to a kernel, which is checked after every one.
// DEFINE: %{on} = -t sm_80
// DEFINE: %{step} = plain
// DEFINE: %{test} = rota apply %s %{on} --entry-point %{step} | FileCheck %s --check-prefix=%{step} \
// DEFINE:   && rota check %s %{on} --entry-point %{step} --device=sim

func.func @f(%a: tensor<256x136xf16>, %b: tensor<136x80xf16>, %c: tensor<256x80xf32>) -> tensor<256x80xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<256x136xf16>, tensor<136x80xf16>) outs(%c : tensor<256x80xf32>) -> tensor<256x80xf32>
  return %0 : tensor<256x80xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @tile(%payload: !op {transform.readonly}) -> !op {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %tile, %grid = transform.rota.tile_together parallel %matmul loops [0, 1] sizes [64, 64] : (!op) -> (!op, !op)
    %step, %sum = transform.rota.tile_together %tile loops [2] sizes [32] {alone} : (!op) -> (!op, !op)
    transform.yield %grid : !op
  }

  // RUN: %{test}
  // plain-NOT: memref.copy
  // plain: scf.forall ({{.*}}) = (0, 0) to (256, 80) step (64, 64)
  // plain: scf.forall ({{.*}}) in (128)
  // plain: rota.fetch_tile {{.*}} box [64, 32] span 64 in_bounds [true, false]
  // plain: rota.fetch_tile {{.*}} box [32, 64] span 64 in_bounds [false, false]
  // plain: nvvm.ldmatrix {{.*}} #nvvm.mma_layout<col>
  // plain-COUNT-16: nvvm.mma.sync
  // plain-COUNT-2: rota.store_fragments{{.*}} dims [0, 1] in_bounds [true, false]
  transform.named_sequence @plain(%payload: !op {transform.readonly}) {
    %grid = transform.include @tile failures(propagate) (%payload) : (!op) -> !op
    %blocks = transform.rota.distribute_fragments %grid teams [2, 2] : (!op) -> !op
    transform.yield
  }

  // REDEFINE: %{step} = grouped
  // RUN: %{test}
  // grouped: scf.forall ({{.*}}) in (8) shared_outs
  // grouped: arith.minui
  transform.named_sequence @grouped(%payload: !op {transform.readonly}) {
    %grid = transform.include @tile failures(propagate) (%payload) : (!op) -> !op
    %flat = transform.rota.order_in_groups %grid rows 3 : (!op) -> !op
    transform.yield
  }

  // REDEFINE: %{step} = pipelined
  // RUN: %{test}
  // pipelined: gpu.launch {{.*}} = %c3
  // pipelined-COUNT-2: nvvm.cp.async.commit.group
  // pipelined: scf.for
  // pipelined: nvvm.cp.async.wait.group 1
  // pipelined-NEXT: gpu.barrier
  // pipelined-NOT: gpu.barrier
  // pipelined: nvvm.cp.async.commit.group
  // pipelined-NOT: {{gpu.barrier|commit}}
  // pipelined: scf.yield
  transform.named_sequence @pipelined(%payload: !op {transform.readonly}) {
    %grid = transform.include @tile failures(propagate) (%payload) : (!op) -> !op
    %blocks = transform.rota.distribute_fragments %grid teams [2, 2] : (!op) -> !op
    %flat = transform.rota.order_in_groups %blocks rows 2 : (!op) -> !op
    %launch = transform.rota.launch_foralls %flat : (!op) -> !op
    transform.rota.persist_blocks %launch blocks 3 : !op
    transform.rota.pipeline_copies %launch stages 3 : !op
    transform.yield
  }

  // REDEFINE: %{on} = -t sm_90a
  // REDEFINE: %{step} = specialized
  // RUN: %{test}
  // specialized: gpu.launch clusters
  // specialized: nvvm.fence.mbarrier.init
  // specialized: nvvm.cluster.wait
  // specialized: nvvm.setmaxregister decrease 40
  // specialized: rota.tensor_map {{.*}} box [64, 32]
  // specialized-NOT: multicast_mask
  // specialized: rota.tensor_map {{.*}} box [16, 64]
  // specialized: multicast_mask
  // specialized: nvvm.setmaxregister increase 216
  // specialized-COUNT-2: nvvm.wgmma.mma_async
  // specialized: nvvm.wgmma.wait.group.sync.aligned 1
  // specialized: nvvm.mapa
  // specialized: nvvm.wgmma.wait.group.sync.aligned 0
  // specialized-COUNT-2: nvvm.cp.async.bulk.tensor.global.shared.cta
  // specialized: nvvm.cluster.wait
  // specialized: nvvm.maxnreg = 128
  transform.named_sequence @specialized(%payload: !op {transform.readonly}) {
    %grid = transform.include @tile failures(propagate) (%payload) : (!op) -> !op
    %blocks = transform.rota.distribute_fragments %grid teams [1, 1] {wgmma} : (!op) -> !op
    %clusters = transform.rota.form_clusters %blocks dimension 0 size 2 : (!op) -> !op
    %flat = transform.rota.order_in_groups %clusters rows 2 : (!op) -> !op
    %launch = transform.rota.launch_foralls %flat : (!op) -> !op
    transform.rota.persist_blocks %launch blocks 2 : !op
    transform.rota.store_with_tma %launch buffers 2 : !op
    transform.rota.pipeline_tma %launch stages 3 resident 2 : !op
    transform.yield
  }

  // REDEFINE: %{step} = prepared
  // RUN: %{test}
  // prepared: linalg.transpose ins({{.*}} : tensor<136x80xf16>) outs({{.*}} : tensor<80x136xf16>)
  // prepared: ins({{.*}} : tensor<256x2x68xf16>, tensor<80x2x68xf16>) outs({{.*}} : tensor<2x256x80xf32>)
  // prepared: ins({{.*}} : tensor<2x256x80xf32>) outs(%arg2
  transform.named_sequence @prepared(%payload: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %same, %none = transform.rota.transpose_input %matmul operand 0 : (!op) -> (!op, !op)
    %turned, %transpose = transform.rota.transpose_input %same operand 1 : (!op) -> (!op, !op)
    %parts, %total = transform.rota.split_sum %turned into 2 : (!op) -> (!op, !op)
    transform.yield
  }
}
