#include "text/cursor.hpp"

#include <algorithm>
#include <array>

#include "othorro/error.hpp"

namespace othorro::text {
namespace {

bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }

struct Character {
  std::size_t length = 1;
  char32_t code = 0;
};

/// The first character of UTF-8 text. A byte that starts none is read as Latin-1.
Character first_character(std::string_view text) {
  const char32_t lead = static_cast<unsigned char>(text[0]);
  const std::size_t length = lead < 0xC2 || lead > 0xF4 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (length == 1 || length > text.size()) return {1, lead};
  char32_t code = lead & (0x7FU >> length);
  for (const char c : text.substr(1, length - 1)) {
    if (!is_continuation(c)) return {1, lead};
    code = code << 6 | (c & 0x3F);
  }
  return {length, code};
}

struct Replacement {
  char32_t first;
  char32_t last;
  std::string_view text;
};

constexpr std::array<Replacement, 12> replacements = {{
    {'\t', '\f', " "},
    {0x1A, 0x1A, ""},  // The end-of-file mark of DOS
    {0xA0, 0xA0, " "},
    {0x2000, 0x200A, " "},
    {0x200B, 0x200F, ""},
    {0x202F, 0x202F, " "},
    {0x2212, 0x2212, "-"},
    {0x2502, 0x2503, "|"},
    {0x2551, 0x2551, "|"},
    {0x2500, 0x257F, "="},
    {0x3000, 0x3000, " "},
    {0xFEFF, 0xFEFF, ""},
}};

/// The length of the colour code that starts `text`, or 0.
std::size_t colour_length(std::string_view text) {
  if (!text.starts_with("\x1b[")) return 0;
  const std::size_t end = text.find_first_not_of("0123456789;", 2);
  return end != std::string_view::npos && text[end] == 'm' ? end + 1 : 0;
}

std::string describe_first(std::string_view text) {
  if (text.empty()) return "the end of the line";
  const char32_t code = first_character(text).code;
  if (code >= ' ' && code <= '~') return {'\'', text[0], '\''};
  std::string name = "the character U+";
  for (int shift = code > 0xFFFF ? 20 : 12; shift >= 0; shift -= 4) name += "0123456789ABCDEF"[code >> shift & 15];
  return name;
}

}  // namespace

std::string tidy(std::string_view raw) {
  raw = raw.substr(0, raw.find('%'));
  std::string text;
  while (!raw.empty()) {
    std::size_t length = 1;
    if (raw[0] >= ' ' && raw[0] <= '~') {
      text += raw[0];
    } else if (length = colour_length(raw); length == 0) {
      const Character character = first_character(raw);
      length = character.length;
      const auto* found = std::find_if(replacements.begin(), replacements.end(), [&](const Replacement& range) {
        return character.code >= range.first && character.code <= range.last;
      });
      text += found == replacements.end() ? raw.substr(0, length) : found->text;
    }
    raw.remove_prefix(length);
  }
  text.erase(text.find_last_not_of(' ') + 1);
  return text;
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = lower(c);
  return result;
}

void Cursor::skip(std::string_view characters) {
  offset_ = std::min(line_->text.find_first_not_of(characters, offset_), line_->text.size());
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

void Cursor::fail(const std::string& message) const {
  const std::string_view before = std::string_view(line_->text).substr(0, offset_);
  const std::size_t column = offset_ + 1 - std::count_if(before.begin(), before.end(), is_continuation);
  throw Error("line " + std::to_string(line_->number) + ", column " + std::to_string(column) + ": " + message);
}

void Cursor::expected(const std::string& what) const { fail("expected " + what + ", not " + describe_first(rest())); }

}  // namespace othorro::text
