#include "othorro/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <thread>

#include "base/process/cpu_quota.hpp"
#include "othorro/limits.hpp"
#include "othorro/number.hpp"

namespace othorro {
namespace {

/// A group may run for `quota` microseconds in each `period`. No limit is "max" in v2, and -1 in v1.
std::optional<int> quota_of_group(const std::string& folder) {
  std::string quota_text;
  std::string period_text;
  if (!(std::ifstream(folder + "/cpu.max") >> quota_text >> period_text)) {
    std::ifstream(folder + "/cpu.cfs_quota_us") >> quota_text;
    std::ifstream(folder + "/cpu.cfs_period_us") >> period_text;
  }
  const auto quota = number_in<std::int64_t>(quota_text, 1);
  const auto period = number_in<std::int64_t>(period_text, 1);
  if (!quota || !period) return std::nullopt;
  return static_cast<int>(std::min<std::int64_t>((*quota - 1) / *period + 1, max_threads));
}

int cores_in_affinity() {
#ifdef CPU_COUNT
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return static_cast<int>(std::thread::hardware_concurrency());
}

}  // namespace

std::optional<int> cpu_quota(const std::string& root) {
  std::optional<int> tightest;
  std::ifstream groups(root + "/proc/self/cgroup");
  // A line is "4:cpu,cpuacct:/docker/1f3a" in v1, and "0::/user.slice" in v2.
  for (std::string id, controllers, group;
       std::getline(groups, id, ':') && std::getline(groups, controllers, ':') && std::getline(groups, group);) {
    const bool is_v2 = controllers.empty();
    if (!is_v2 && (',' + controllers + ',').find(",cpu,") == std::string::npos) continue;
    const std::string mount = root + (is_v2 ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
    // Up to the mount itself, which is where a container sees its own group, whatever that is called outside.
    for (std::size_t length = group.size(); length != std::string::npos; length = group.rfind('/')) {
      group.resize(length);
      const std::optional<int> quota = quota_of_group(mount + group);
      if (quota && (!tightest || *quota < *tightest)) tightest = quota;
    }
  }
  return tightest;
}

int available_cores() {
  static const int quota = cpu_quota().value_or(max_threads);  // Reading it takes longer than a small search.
  return std::clamp(cores_in_affinity(), 1, quota);
}

}  // namespace othorro
