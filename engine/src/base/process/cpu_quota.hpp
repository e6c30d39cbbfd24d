// Linux's limit on a container's processor time.
#pragma once

#include <optional>
#include <string>

namespace othorro {

/// The tightest quota of this process's cgroups and those above them, in cores, rounded up; nothing if there is none.
/// It reads cgroup v1 and v2, in the /proc and /sys under `root`.
std::optional<int> cpu_quota(const std::string& root = "");

}  // namespace othorro
