// The cores that a worker in a container may use.
#include "base/process/cpu_quota.hpp"

#include "support/scratch_folder.hpp"

namespace othorro {
namespace {

class CpuQuota : public ScratchFolder {
 protected:
  [[nodiscard]] std::optional<int> quota() const { return cpu_quota(folder.string()); }
};

TEST_F(CpuQuota, IsAbsentWithoutCgroups) { EXPECT_EQ(quota(), std::nullopt); }

TEST_F(CpuQuota, IsRoundedUp) {
  put("proc/self/cgroup", "0::/\n");
  const auto quota_for = [&](const std::string& text) {
    put("sys/fs/cgroup/cpu.max", text);
    return quota();
  };
  EXPECT_EQ(quota_for("200000 100000\n"), 2);
  EXPECT_EQ(quota_for("250000 100000\n"), 3);
  EXPECT_EQ(quota_for("1000 100000\n"), 1);
  for (const char* none : {"max 100000\n", "100000 0\n", "100000\n", ""}) EXPECT_EQ(quota_for(none), std::nullopt);
}

TEST_F(CpuQuota, IsTheTightestOfTheGroupsAbove) {
  put("proc/self/cgroup", "0::/pods/pod:1/box\n");
  put("sys/fs/cgroup/pods/cpu.max", "800000 100000\n");
  put("sys/fs/cgroup/pods/pod:1/cpu.max", "300000 100000\n");
  put("sys/fs/cgroup/pods/pod:1/box/cpu.max", "500000 100000\n");
  put("sys/fs/cgroup/pods/other/cpu.max", "100000 100000\n");
  EXPECT_EQ(quota(), 3);
}

TEST_F(CpuQuota, IsFoundInVersion1WhereAContainerSeesOnlyItsOwnGroup) {
  put("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/1f3a\n0::/docker/1f3a\n");
  put("sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "50000\n");
  put("sys/fs/cgroup/cpu/other/cpu.cfs_period_us", "50000\n");
  put("sys/fs/cgroup/cpu/cpu.cfs_period_us", "50000\n");
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(quota(), std::nullopt);
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "200000\n");
  EXPECT_EQ(quota(), 4);
}

}  // namespace
}  // namespace othorro
