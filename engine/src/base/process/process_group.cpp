#include "base/process/process_group.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <system_error>
#include <vector>

#include "othorro/error.hpp"

#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())  // A shared library, such as the Python module, cannot name the variable itself.
#else
#define POSIX_SPAWN_CLOEXEC_DEFAULT 0  // Every Pipe is close-on-exec from the start.
extern "C" char** environ;
#endif

namespace othorro {
namespace {

/// Starts `script` in `group`, or in a new one if that is 0, with every signal as a shell would have it.
pid_t spawn_shell(std::string script, pid_t group, const std::array<int, 3>& streams) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);

  sigset_t all, none;
  sigfillset(&all);
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK |
                                            POSIX_SPAWN_CLOEXEC_DEFAULT);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setsigmask(&attributes, &none);

  std::string name = "sh", flag = "-c";
  const std::array<char*, 4> arguments{name.data(), flag.data(), script.data(), nullptr};
  pid_t pid = 0;
  const int error = posix_spawn(&pid, "/bin/sh", &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw Error("cannot start a program: " + std::generic_category().message(error));
  return pid;
}

struct Process {
  pid_t id = 0;
  pid_t parent = 0;
  pid_t group = 0;
};

/// The processes that /proc lists. A system without it, such as macOS, gives none, so only the group is killed there.
std::vector<Process> all_processes() {
  std::vector<Process> processes;
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc", error), end; !error && entry != end; entry.increment(error)) {
    Process process;
    if (!(std::istringstream(entry->path().filename().string()) >> process.id)) continue;
    std::string stat;  // "id (name) state parent group ...", where the name may hold anything.
    std::getline(std::ifstream(entry->path() / "stat"), stat, '\0');
    char state = 0;
    if (std::istringstream(stat.substr(stat.rfind(')') + 1)) >> state >> process.parent >> process.group) {
      processes.push_back(process);
    }
  }
  return processes;
}

/// The command, the members of its group, and their descendants. Some leave the group: timeout(1) does.
std::set<pid_t> family(pid_t group, pid_t command) {
  const std::vector<Process> processes = all_processes();
  std::set<pid_t> found{group};
  if (command != 0) found.insert(command);
  for (bool grew = true; grew;) {
    grew = false;
    for (const Process& process : processes) {
      if (process.group == group || found.contains(process.parent)) grew |= found.insert(process.id).second;
    }
  }
  return found;
}

/// Waits for a killed process; false if it is not a child of this one.
bool reap(pid_t process) {
  while (::waitpid(process, nullptr, 0) < 0) {
    if (errno != EINTR) return false;
  }
  return true;
}

}  // namespace

ProcessGroup::ProcessGroup(const std::string& command, int input, int output, int errors) {
  const int lifeline = lifeline_.reader();
  leader_ = spawn_shell("trap '' HUP INT TERM; read -r line; kill -KILL 0", 0, {lifeline, lifeline, lifeline});
  setpgid(leader_, leader_);  // Under an emulator, posix_spawn may return before the child has made its group.
  try {
    command_ = spawn_shell(command, leader_, {input, output, errors});
  } catch (...) {
    kill_all();
    throw;
  }
}

ProcessGroup::~ProcessGroup() { kill_all(); }

// Both children stay unreaped until here, so their numbers cannot have gone to other processes.
void ProcessGroup::kill_all() const {
  ::kill(-leader_, SIGSTOP);  // So that none starts another while they are listed.
  std::set<pid_t> members = family(leader_, command_);
  ::kill(-leader_, SIGKILL);
  for (const pid_t member : members) ::kill(member, SIGKILL);
  // In a host that is a subreaper, each member becomes its child once the member's parent is gone.
  while (std::erase_if(members, reap) > 0) continue;
}

std::optional<std::string> ProcessGroup::ending() const {
  siginfo_t info{};
  if (::waitid(P_PID, command_, &info, WEXITED | WNOHANG | WNOWAIT) != 0) return "exited";  // The host reaped it.
  if (info.si_pid == 0 || info.si_code == CLD_STOPPED) return std::nullopt;  // macOS reports a pause here too.
  if (info.si_code == CLD_EXITED) return "exited with status " + std::to_string(info.si_status);
  return "was killed by signal " + std::to_string(info.si_status) + " (" + ::strsignal(info.si_status) + ")";
}

}  // namespace othorro
