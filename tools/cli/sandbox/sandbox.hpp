// Runs the solutions of a class so that none can harm or read another, or the teacher's files.
//
// Bubblewrap gives each its own processes, no network, and a file system with only these:
//
//   /usr, and the interpreter's own folders    read only
//   /handed-in                                 read only: the adapter, and the copy of the solution's folder
//   /tmp                                       in memory, and of a limited size. The solution runs in a copy there.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "othorro/grade.hpp"

namespace othorro::cli {

class Sandbox {
 public:
  /// No solution sees the paths in `hidden`, which include all the `solutions`. It is an Error if an interpreter that
  /// they need is missing, or if no sandbox can be made. Without `confines`, there are only private folders and some
  /// limits.
  Sandbox(const std::vector<std::filesystem::path>& solutions, std::vector<std::filesystem::path> hidden,
          bool confines);

  /// Several threads may call it at once.
  [[nodiscard]] Grade grade(const std::filesystem::path& solution, const VerifyOptions& options,
                            std::chrono::duration<double> total_time) const;

 private:
  struct Interpreter {
    std::string command;
    /// Where it is installed. That may be under the teacher's home.
    std::vector<std::filesystem::path> prefixes;
  };

  static Interpreter find_interpreter(const std::string& ending);
  [[nodiscard]] std::string mounts_for(const Interpreter& interpreter) const;
  [[nodiscard]] std::string command_in(const std::filesystem::path& handed_in, const Interpreter& interpreter) const;

  std::vector<std::filesystem::path> hidden_;
  bool confines_;
  /// By the ending of a solution's name.
  std::map<std::string, Interpreter> interpreters_;
};

/// Kills the processes that unconfined solutions have left behind. On Linux, they have become children of this one.
void kill_orphans();

}  // namespace othorro::cli
