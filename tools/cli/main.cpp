// The program: runs a command, and turns its end into an exit status.
#include <new>

#include "commands/commands.hpp"
#include "commands/verify_worker.hpp"
#include "flags/arguments.hpp"

namespace othorro::cli {
namespace {

std::string version() {
  std::string kernels;
  for (const Isa isa : supported_isas()) kernels += ' ' + to_string(isa);
  return fmt::format("othorro {}\nkernels on this CPU:{}\n", OTHORRO_VERSION, kernels);
}

Exit run(int argc, char** argv) {
  try {
    std::vector<std::unique_ptr<Command>> commands;
    commands.reserve(command_makers.size());
    for (const auto make : command_makers) commands.push_back(make());
    Command* command = parse_arguments({argv + 1, argv + argc}, commands, version());
    return command == nullptr ? Exit::done : command->run();
  } catch (const Interrupted&) {
    note("interrupted");
    return Exit::interrupted;
  } catch (const OutputClosed&) {
    end_as_closed_pipe();
  } catch (const std::bad_alloc&) {
    note("out of memory; a smaller --hash or fewer --threads may help");
  } catch (const std::exception& error) {
    note(error.what());
  }
  return Exit::bad_input;
}

}  // namespace
}  // namespace othorro::cli

int main(int argc, char** argv) {
  namespace cli = othorro::cli;
  cli::serve_if_verify_worker(argc, argv);
  cli::reserve_standard_streams();
  cli::handle_signals();
  const cli::Exit status = cli::run(argc, argv);
  cli::pass_on_signal();
  return static_cast<int>(status);
}
