#include "terminal/output.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <mutex>
#include <system_error>

#include "othorro/error.hpp"
#include "terminal/files.hpp"

namespace othorro::cli {
namespace {

std::mutex output_mutex;
bool status_shown = false;

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool takes_escapes(int descriptor) { return isatty(descriptor) != 0 && environment("TERM") != "dumb"; }

void erase_status() {
  if (status_shown) write_all(STDERR_FILENO, "\r\x1b[K");
  status_shown = false;
}

std::size_t status_width() {
  winsize window{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  return (window.ws_col == 0 ? 80 : window.ws_col) - 1;
}

}  // namespace

void print(std::string_view text) {
  const std::lock_guard lock(output_mutex);
  erase_status();
  if (write_all(STDOUT_FILENO, text)) return;
  if (errno == EINTR) throw Interrupted();
  if (errno == EPIPE) throw OutputClosed();
  throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

void print_section(std::string_view text) {
  static std::atomic<bool> any = false;
  print(fmt::format("{}{}", any.exchange(true) ? "\n" : "", text));
}

void note(std::string_view message) {
  // A message may quote the user's text, which must neither break the line nor command the terminal.
  std::string line(message);
  const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == '\x7f'; };
  std::replace_if(line.begin(), line.end(), is_control, ' ');
  const std::lock_guard lock(output_mutex);
  erase_status();
  write_all(STDERR_FILENO, "othorro: " + line + '\n');
}

void show_status(std::string_view text) {
  static const bool visible = takes_escapes(STDERR_FILENO);
  if (!visible) return;
  const std::lock_guard lock(output_mutex);
  if (text.empty()) return erase_status();
  write_all(STDERR_FILENO, fmt::format("\r{}\x1b[K", text.substr(0, status_width())));
  status_shown = true;
}

bool is_terminal() { return isatty(STDOUT_FILENO) != 0; }

bool use_colour() {
  static const bool colour = takes_escapes(STDOUT_FILENO) && environment("NO_COLOR").empty();
  return colour;
}

std::string styled(Style style, std::string_view text) {
  constexpr std::array codes = {1, 2, 31, 32, 33};  // In the order of Style.
  if (!use_colour()) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", codes[static_cast<std::size_t>(style)], text);
}

}  // namespace othorro::cli
