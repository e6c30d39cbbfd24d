// The worker processes in which `othorro verify` runs the kernels. Each is this program, with a hidden command.
#pragma once

#include <string>

namespace othorro::cli {

/// main calls it first. If the arguments are the hidden command, it serves as a worker and never returns.
void serve_if_verify_worker(int argc, char** argv);
/// The shell command that starts a worker.
std::string verify_worker_command();

}  // namespace othorro::cli
