// What a benchmark ran on.
#include <sys/utsname.h>

#include <fstream>

#include "base/core/printable.hpp"
#include "othorro/benchmark.hpp"

namespace othorro {
namespace {

/// Linux names only some kinds of processor.
std::optional<std::string> cpu_model() {
  std::ifstream cpuinfo("/proc/cpuinfo");
  for (std::string line; std::getline(cpuinfo, line);) {
    if (line.starts_with("model name")) return printable(line.substr(line.find(':') + 1), line.size());
  }
  return std::nullopt;
}

#ifdef __clang__
constexpr const char* compiler_name = __VERSION__;
#else
constexpr const char* compiler_name = "GCC " __VERSION__;
#endif

}  // namespace

BenchmarkMachine this_machine() {
  utsname names{};
  uname(&names);
  return {OTHORRO_VERSION, cpu_model().value_or(names.machine), std::string(names.sysname) + ' ' + names.machine,
          compiler_name};
}

}  // namespace othorro
