// Standard output and standard error. Nothing is buffered, and any thread may write.
//
// Text may quote names as they are: no control character in it reaches the terminal, but for newline, tab and what
// styled() adds.
#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

namespace othorro::cli {

/// Nobody reads standard output any more.
class OutputClosed : public std::exception {};

/// Writes to standard output. A closed pipe is OutputClosed, and a full disk a std::system_error.
void print(std::string_view text);
/// Starts the text about one position: the same, after a blank line unless it is the first.
void print_section(std::string_view text);

/// Writes "othorro: `message`" to standard error, as one line.
void note(std::string_view message);

/// Shows a line on standard error, if that is a terminal, until anything else is written. Empty text erases it.
void show_status(std::string_view text);
/// Whether it shows anything.
bool shows_status();

/// Whether standard output is a terminal.
bool is_terminal();
/// Whether it is a terminal that has colour, and NO_COLOR is not set.
bool use_colour();

enum class Style : std::uint8_t { bold, dim, red, green, yellow };

/// `text`, in that style if use_colour(). It is for print() alone.
std::string styled(Style style, std::string_view text);
/// The same for any ANSI (SGR) codes, such as "1;38;5;16".
std::string styled(std::string_view codes, std::string_view text);
/// Text for print(), made fit for a file: with no style, and as safe.
std::string unstyled(std::string text);

}  // namespace othorro::cli
