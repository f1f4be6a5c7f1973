//===- Report.cpp - Faults, warnings and refusals -------------------------===//

#include "Support/Report.h"

const char *rota::sim::getName(Fault fault) {
  static constexpr const char *kNames[] = {"shared_race",
                                           "global_race",
                                           "global_out_of_bounds",
                                           "shared_out_of_bounds",
                                           "local_out_of_bounds",
                                           "misaligned_address",
                                           "unwritten_read",
                                           "exited_block",
                                           "async_read_before_wait",
                                           "async_write_before_wait",
                                           "barrier_divergence",
                                           "deadlock",
                                           "missing_proxy_fence",
                                           "missing_mbarrier_init_fence",
                                           "missing_wgmma_fence",
                                           "invalid_mbarrier",
                                           "invalid_operand",
                                           "stack_overflow",
                                           "assertion",
                                           "trap"};
  static_assert(std::size(kNames) == static_cast<size_t>(Fault::Trap) + 1);
  return kNames[static_cast<size_t>(fault)];
}
