#include "formats/text/cursor.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>

namespace othorro::text {
namespace {

bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }

/// A leading byte of UTF-8 and those that continue it, or else one byte.
std::string_view first_character(std::string_view text) {
  const bool leads = static_cast<unsigned char>(text[0]) >= 0xC2;
  return text.substr(0, leads ? std::find_if_not(text.begin() + 1, text.end(), is_continuation) - text.begin() : 1);
}

/// Each character from `first` to `last` becomes `text`. UTF-8 strings sort as their code points do.
struct Replacement {
  std::string_view first;
  std::string_view last;
  std::string_view text;
};

constexpr std::array<Replacement, 18> replacements = {{
    {"\t", "\f", " "},
    {"\x1A", "\x1A", ""},   // The end-of-file mark of DOS
    {"\xA0", "\xA0", " "},  // The no-break space of Latin-1
    {"\u00A0", "\u00A0", " "},
    {"\u2000", "\u200A", " "},
    {"\u200B", "\u200F", ""},
    {"\u202F", "\u202F", " "},
    {"\u3000", "\u3000", " "},
    {"\uFEFF", "\uFEFF", ""},
    {"−", "−", "-"},
    {"│", "┃", "|"},
    {"║", "║", "|"},
    {"─", "╿", "="},
    {"·", "·", "."},
    {"●", "●", "X"},
    {"⚫", "⚫", "X"},
    {"○", "○", "O"},
    {"⚪", "⚪", "O"},
}};

/// The length of the colour code that starts `text`, or 0.
std::size_t colour_length(std::string_view text) {
  if (!text.starts_with("\x1b[")) return 0;
  const std::size_t end = text.find_first_not_of("0123456789;", 2);
  return end != std::string_view::npos && text[end] == 'm' ? end + 1 : 0;
}

std::string describe_first(std::string_view text) {
  if (text.empty() || text[0] == '\n') return "the end of the line";
  if (text[0] >= ' ' && text[0] <= '~') return {'\'', text[0], '\''};
  const std::string_view bytes = first_character(text);
  const auto first = static_cast<unsigned char>(bytes[0]);
  const bool is_whole = first < 0x80 || (first >= 0xC2 && std::countl_one(first) == std::ssize(bytes));
  unsigned code = is_whole ? first & (0xFF >> std::countl_one(first)) : first;
  for (const char next : bytes.substr(1, is_whole ? 3 : 0)) code = code << 6 | (next & 0x3F);
  std::array<char, 32> name{};
  std::snprintf(name.data(), name.size(), is_whole ? "the character U+%04X" : "the byte 0x%02X", code);
  return name.data();
}

}  // namespace

std::string tidy(std::string_view raw) {
  std::string text;
  while (!raw.empty()) {
    std::size_t length = 1;
    if (raw[0] >= ' ' && raw[0] <= '~') {
      text += raw[0];
    } else if (length = colour_length(raw); length == 0) {
      const std::string_view character = first_character(raw);
      length = character.size();
      const auto* found = std::find_if(replacements.begin(), replacements.end(), [&](const Replacement& range) {
        return character >= range.first && character <= range.last;
      });
      text += found == replacements.end() ? character : found->text;
    }
    raw.remove_prefix(length);
  }
  text.erase(text.find_last_not_of(' ') + 1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, std::string_view gaps) {
  std::vector<std::string_view> words;
  for (text = trimmed(text, gaps); !text.empty(); text = trimmed(text.substr(words.back().size()), gaps)) {
    words.push_back(text.substr(0, text.find_first_of(gaps)));
  }
  return words;
}

Cursor& Cursor::skip(std::string_view characters) {
  offset_ = std::min(line_->text.find_first_not_of(characters, offset_), line_->text.size());
  return *this;
}

bool Cursor::take(std::string_view word) {
  if (lower(rest().substr(0, word.size())) != word) return false;
  advance(word.size());
  return true;
}

std::string_view Cursor::take_while(bool (*fits)(char)) {
  const std::string_view text = rest();
  const std::string_view taken = text.substr(0, std::find_if_not(text.begin(), text.end(), fits) - text.begin());
  advance(taken.size());
  return taken;
}

std::string_view Cursor::take_until(std::string_view characters) {
  const std::string_view taken = rest().substr(0, rest().find_first_of(characters));
  advance(taken.size());
  return taken;
}

std::optional<std::string_view> Cursor::take_quoted() {
  const std::string_view text = rest();
  if (peek() != '"' && peek() != '\'') return std::nullopt;
  std::size_t end = 1;
  while (end < text.size() && text[end] != text[0]) end += text[end] == '\\' ? 2 : 1;
  if (end >= text.size()) return std::nullopt;
  advance(end + 1);
  return text.substr(1, end - 1);
}

std::uint64_t Cursor::line_number() const {
  return line_->number + std::count(line_->text.data(), rest().data(), '\n');
}

Line Cursor::excerpt(std::size_t length) const {
  const std::string text(rest().substr(0, length));
  if (line_->text.find('\n') >= offset_) return {line_->number, text, line_->indent + offset_};
  return {line_number(), text, offset_ - line_->text.rfind('\n', offset_ - 1) - 1};
}

void Cursor::fail(const std::string& message) const {
  const std::string_view before = std::string_view(line_->text).substr(0, offset_);
  const std::string_view left = before.substr(before.rfind('\n') + 1);
  const std::size_t column = excerpt(0).indent + 1 - std::count_if(left.begin(), left.end(), is_continuation);
  throw Error("line " + std::to_string(line_number()) + ", column " + std::to_string(column) + ": " + message);
}

void Cursor::expected(const std::string& what) const { fail("expected " + what + ", not " + describe_first(rest())); }

}  // namespace othorro::text
