// Threads and table together keep within the table's limit, plus 32 MiB.
#include "base/runtime/allowance.hpp"

#include <gtest/gtest.h>

namespace othorro {
namespace {

std::pair<int, std::size_t> threads_and_mib(int threads, std::size_t table_mib, std::size_t buffer_mib) {
  const Allowance allowance = Allowance{threads, table_mib << 20}.with_buffers(buffer_mib << 20);
  return {allowance.threads, allowance.table_bytes >> 20};
}

TEST(Allowance, TakesFromTheTableAndThenDropsThreads) {
  EXPECT_EQ(threads_and_mib(4, 256, 8), std::pair(4, std::size_t{256}));
  EXPECT_EQ(threads_and_mib(8, 256, 8), std::pair(8, std::size_t{224}));
  EXPECT_EQ(threads_and_mib(64, 256, 8), std::pair(20, std::size_t{128}));
  EXPECT_EQ(threads_and_mib(64, 1, 8), std::pair(4, std::size_t{1}));
}

}  // namespace
}  // namespace othorro
