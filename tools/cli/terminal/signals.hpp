// Ctrl-C, and the signals that a failed write raises.
#pragma once

namespace othorro::cli {

/// Makes Ctrl-C set interrupted(), and a failed write an error code, so that destructors run.
void handle_signals();

/// Whether Ctrl-C was pressed. It serves as a StopCheck.
bool interrupted();
void throw_if_interrupted();

/// Ends the program as a closed pipe ends any other: by SIGPIPE, which shells do not report.
[[noreturn]] void end_as_closed_pipe();

/// If Ctrl-C was typed at a terminal, ends the program by SIGINT: a shell stops its loop or script only for that, and
/// takes an exit status to mean that the key was dealt with. It returns after a SIGINT that another program sent.
void pass_on_signal();
/// Makes SIGTERM and SIGHUP interrupt the work as Ctrl-C does. pass_on_signal() then ends the program by them.
void clear_up_on_termination();

}  // namespace othorro::cli
