#include "sandbox/sandbox.hpp"

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <fstream>
#include <sstream>

#include "adapters.hpp"
#include "othorro/error.hpp"
#include "othorro/words.hpp"
#include "sandbox/private_folder.hpp"
#include "terminal/files.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {
namespace {

namespace fs = std::filesystem;

constexpr int memory_kib = 2 << 20;
constexpr int disk_bytes = 128 << 20;
constexpr int most_processes = 8;

std::string quoted_path(const fs::path& path) { return text::for_the_shell(path.string()); }

std::string ending_of(const fs::path& solution) { return text::lower(solution.extension().string()); }

/// What a command prints. If it fails, that is an Error that starts with `failure`.
std::string output_of(const std::string& command, const std::string& failure) {
  FILE* const pipe = popen(("(" + command + ") </dev/null 2>&1").c_str(), "r");
  std::string output;
  for (int byte = 0; pipe != nullptr && (byte = std::fgetc(pipe)) != EOF;) output += static_cast<char>(byte);
  if (pipe != nullptr && pclose(pipe) == 0) return output;
  throw_if_interrupted();
  throw Error(fmt::format("{} ({:.200})", failure, output.substr(0, output.find('\n'))));
}

/// It has a folder `handed-in` with the file `adapter`. Another user may read that through a mount, but cannot reach
/// it.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(std::string_view adapter)
      : path_(fs::absolute(fs::temp_directory_path() / "othorro-XXXXXX").string()) {
    if (mkdtemp(path_.data()) == nullptr)
      throw std::system_error(errno, std::generic_category(), "cannot make " + path_);
    fs::create_directory(handed_in());
    write_file(handed_in() / "adapter", adapter);
    fs::permissions(handed_in() / "adapter", fs::perms::others_read, fs::perm_options::add);
    fs::permissions(handed_in(), fs::perms::others_read | fs::perms::others_exec, fs::perm_options::add);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  [[nodiscard]] fs::path handed_in() const { return fs::path(path_) / "handed-in"; }

 private:
  std::string path_;
};

}  // namespace

Sandbox::Sandbox(const std::vector<fs::path>& solutions, std::vector<fs::path> hidden, bool confines)
    : hidden_(std::move(hidden)), confines_(confines) {
  for (const fs::path& solution : solutions) {
    const std::string ending = ending_of(solution);
    if ((ending != ".ml" && ending != ".py") || interpreters_.contains(ending)) continue;
    const Interpreter& interpreter = interpreters_[ending] = find_interpreter(ending);
    const TemporaryFolder trial("");
    fs::create_directory(trial.handed_in() / "folder");
    fs::permissions(trial.handed_in() / "folder", fs::perms::all);
    output_of(command_in(trial.handed_in(), interpreter),
              confines ? "cannot make a sandbox: install bubblewrap 0.8 or later, or give --unconfined to run the "
                         "solutions with your own rights"
                       : "cannot run " + interpreter.command);
  }
}

/// A launcher such as pyenv's is asked where the real one is.
Sandbox::Interpreter Sandbox::find_interpreter(const std::string& ending) {
  std::istringstream lines(
      ending == ".py" ? output_of("python3 -I -c 'import sys; sys.version_info >= (3, 10) or sys.exit(sys.version); "
                                  "print(sys.executable, sys.prefix, sys.base_prefix, sep=\"\\n\")'",
                                  "solutions in Python need python3, 3.10 or later")
                      : output_of("ocaml -version >/dev/null && command -v ocaml", "solutions in OCaml need ocaml"));
  std::string line;
  std::getline(lines, line);
  // A virtual environment is known by the path of its link to Python, so that link is not followed.
  const fs::path real = fs::canonical(line),
                 program = ending == ".py" && line.ends_with("/bin/python3") ? fs::path(line) : real;
  Interpreter found{quoted_path(program) + (ending == ".py" ? " -B" : ""),
                    {program.parent_path().parent_path(), real.parent_path().parent_path()}};
  while (std::getline(lines, line)) found.prefixes.emplace_back(line);
  return found;
}

std::string Sandbox::mounts_for(const Interpreter& interpreter) const {
  std::vector<fs::path> shown{"/usr", "/bin", "/lib", "/lib64"};
  // Debian's libraries look for these.
  for (const char* name : {"alternatives", "ld.so.cache", "fonts", "matplotlibrc", "ocamlfind.conf"})
    shown.push_back(fs::path("/etc") / name);
  for (const fs::path& prefix : interpreter.prefixes) {
    for (const char* part : {"bin", "lib", "lib64", "pyvenv.cfg"}) {
      if (prefix != "/" && !lies_within(prefix, "/usr")) shown.push_back(prefix / part);
    }
  }
  std::string mounts, masks;
  std::vector<fs::path> secrets = hidden_;
  secrets.push_back(home_folder());
  for (const fs::path& path : shown) {
    if (!fs::exists(path)) continue;
    // Left to itself, bubblewrap makes the folders above a mount for their owner alone.
    mounts +=
        fmt::format(" --perms 0755 --dir {1} --ro-bind {0} {0}", quoted_path(path), quoted_path(path.parent_path()));
    for (const fs::path& secret : secrets) {  // A class's folder may be under /usr.
      if (!fs::exists(secret) || !lies_within(fs::canonical(secret), fs::canonical(path))) continue;
      const std::string inside = quoted_path(path / fs::relative(secret, path));
      masks += fs::is_directory(secret) ? fmt::format(" --tmpfs {0} --remount-ro {0}", inside)
                                        : " --ro-bind /dev/null " + inside;
    }
  }
  return mounts + masks;
}

/// The solution's name is still to be added. The environment is cleared, since it may hold the teacher's secrets.
std::string Sandbox::command_in(const fs::path& handed_in, const Interpreter& interpreter) const {
  const fs::path source = confines_ ? "/handed-in" : handed_in, home = confines_ ? "/tmp" : handed_in / "home";
  // macOS refuses the limit on memory, and its complaint must not pass for the solution's own message.
  const std::string script = fmt::format(
      "cd {0}/folder && mkdir -p {1} && cp -Rf . {1}/solution && cd {1}/solution || exit; "
      "ulimit -v {2} 2>/dev/null; ulimit -f {3}; ulimit -c 0; "
      "exec env -i PATH=/usr/bin:/bin HOME={1} TMPDIR={1} LANG=C.UTF-8 OMP_NUM_THREADS=1 {4} {5} {0}/adapter \"$@\"",
      quoted_path(source), quoted_path(home), memory_kib, disk_bytes / 512,
      confines_ ? fmt::format("prlimit --nproc={} --nofile=256", most_processes) : "", interpreter.command);
  const std::string shell = fmt::format("/bin/sh -c {} sh", text::for_the_shell(script));
  if (!confines_) return "exec " + shell;

  const std::string mounts = mounts_for(interpreter);
  const auto bubblewrap = [&](const fs::path& from, const std::string& flags) {
    return fmt::format("bwrap --die-with-parent --dev /dev {} {} --ro-bind {} /handed-in", flags, mounts,
                       quoted_path(from));
  };
  const bool is_root = geteuid() == 0;
  const std::string walls =
      fmt::format("--unshare-all --unshare-user --disable-userns --new-session --size {} --tmpfs /tmp", disk_bytes);
  const std::string confined =
      bubblewrap(is_root ? source : handed_in, walls) + " --remount-ro /dev --remount-ro / --chdir / " + shell;
  // No limit on processes holds for root. So an outer sandbox puts the same files within reach of the user nobody.
  const std::string as_nobody = bubblewrap(handed_in, "--unshare-pid --proc /proc --dir /tmp") +
                                " setpriv --reuid 65534 --regid 65534 --clear-groups ";
  return "exec env -i PATH=\"$PATH\" " + (is_root ? as_nobody : "") + confined;
}

Grade Sandbox::grade(const fs::path& solution, const VerifyOptions& options,
                     std::chrono::duration<double> total_time) const {
  const auto interpreter = interpreters_.find(ending_of(solution));
  if (interpreter == interpreters_.end()) throw Error("a solution's name must end in .ml or .py");
  if (!fs::is_regular_file(solution)) throw Error("there is no such file");
  const TemporaryFolder temporary(interpreter->first == ".py" ? python_adapter : ocaml_adapter);
  std::vector<fs::path> hidden = hidden_;
  hidden.push_back(temporary.handed_in().parent_path());
  const bool has_all = copy_own_folder(solution, hidden, temporary.handed_in() / "folder");
  const std::string command =
      command_in(temporary.handed_in(), interpreter->second) + ' ' + quoted_path("." / solution.filename());
  Grade grade = grade_solution(command, options, total_time);
  if (!has_all && !grade.passed())
    grade.remarks.emplace_back("not all of its folder was copied for it; give each student a small folder");
  return grade;
}

void kill_orphans() {
  const std::string children = fmt::format("/proc/self/task/{}/children", getpid());
  for (pid_t child = 0; std::ifstream(children) >> child && kill(child, SIGKILL) == 0;) waitpid(child, nullptr, 0);
}

}  // namespace othorro::cli
