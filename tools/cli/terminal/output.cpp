#include "terminal/output.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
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

/// Our own styles start with ESC, NUL and '['. No argument or file name can hold a NUL, so none can pass for a style.
constexpr std::string_view style_start("\x1b\0[", 3);

bool starts_with_style(std::string_view text) {
  if (!text.starts_with(style_start) || !use_colour()) return false;
  const std::size_t end = text.find_first_not_of("0123456789;", style_start.size());
  return end != std::string_view::npos && text[end] == 'm';
}

/// `text` with '?' for whatever could command a terminal: every C0 and C1 control but newline, tab and our own styles.
std::string defused(std::string_view text) {
  const auto is_plain = [](unsigned char byte) { return (byte >= ' ' && byte <= '~') || byte == '\n'; };
  if (std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);  // As all JSON is, and much faster

  std::string safe;
  safe.reserve(text.size());
  int awaited = 0;  // The bytes that are still to come of a UTF-8 character
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const bool continues = awaited > 0 && (byte & 0xc0) == 0x80;
    awaited = continues ? awaited - 1 : std::countl_one(byte) - 1;
    if (byte == '\x1b' && starts_with_style(text.substr(at))) {
      safe += text[at++];                                             // And past the NUL
    } else if (continues && byte < 0xa0 && text[at - 1] == '\xc2') {  // A C1 control in UTF-8
      safe.back() = '?';
    } else {
      const bool is_control = byte < ' ' ? byte != '\n' && byte != '\t' : byte >= 0x7f && byte < 0xa0 && !continues;
      safe += is_control ? '?' : text[at];
    }
  }
  return safe;
}

std::string defused_line(std::string_view text) {
  std::string line(text);
  std::replace_if(
      line.begin(), line.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
  return defused(line);
}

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
  const std::string safe = defused(text);
  const std::lock_guard lock(output_mutex);
  erase_status();
  if (write_all(STDOUT_FILENO, safe)) return;
  if (errno == EINTR) throw Interrupted();
  if (errno == EPIPE) throw OutputClosed();
  throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

void print_section(std::string_view text) {
  static std::atomic<bool> any = false;
  print(fmt::format("{}{}", any.exchange(true) ? "\n" : "", text));
}

void note(std::string_view message) {
  const std::string line = defused_line(message);
  const std::lock_guard lock(output_mutex);
  erase_status();
  write_all(STDERR_FILENO, "othorro: " + line + '\n');
}

bool shows_status() {
  static const bool visible = takes_escapes(STDERR_FILENO);
  return visible;
}

void show_status(std::string_view text) {
  if (!shows_status()) return;
  const std::lock_guard lock(output_mutex);
  if (text.empty()) return erase_status();
  write_all(STDERR_FILENO, fmt::format("\r{}\x1b[K", defused_line(text.substr(0, status_width()))));
  status_shown = true;
}

bool is_terminal() { return isatty(STDOUT_FILENO) != 0; }

bool use_colour() {
  static const bool colour = takes_escapes(STDOUT_FILENO) && environment("NO_COLOR").empty();
  return colour;
}

std::string styled(std::string_view codes, std::string_view text) {
  return use_colour() ? fmt::format("{0}{1}m{2}{0}0m", style_start, codes, text) : std::string(text);
}

std::string unstyled(std::string text) {
  for (std::size_t at = 0; (at = text.find(style_start, at)) != std::string::npos;) {
    text.erase(at, std::min(text.find('m', at), text.size()) + 1 - at);
  }
  return defused(text);
}

std::string styled(Style style, std::string_view text) {
  constexpr std::array codes = {"1", "2", "31", "32", "33"};  // In the order of Style.
  return styled(codes[static_cast<std::size_t>(style)], text);
}

}  // namespace othorro::cli
