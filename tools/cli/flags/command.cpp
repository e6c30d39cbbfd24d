#include "flags/command.hpp"

#include <fmt/format.h>
#include <strings.h>

#include "othorro/error.hpp"
#include "othorro/limits.hpp"
#include "othorro/number.hpp"

namespace othorro::cli {

std::uint64_t parse_number(std::string_view name, std::string_view text, std::uint64_t low, std::uint64_t high) {
  const auto value = number_in(text, low, high);
  if (!value) {
    throw Error(fmt::format("{} must be a whole number from {} to {}, not '{:.40}'", name, low, high, text));
  }
  return *value;
}

Seconds parse_seconds(std::string_view name, std::string_view text) {
  constexpr int longest = 1'000'000'000;  // Far from overflowing a clock that counts nanoseconds.
  const std::optional<double> seconds = number_in(text, 0.0, double{longest});
  if (seconds && *seconds > 0) return Seconds(*seconds);
  throw Error(fmt::format("{} must be a number of seconds above 0 and up to {}, such as 0.5, not '{:.40}'", name,
                          longest, text));
}

std::vector<int> parse_ranges(std::string_view flag, std::string_view noun, std::string_view text, int low, int high) {
  const std::string name = fmt::format("a {} in {} '{:.40}'", noun, flag, text);
  const auto end_of = [&](std::string_view digits) { return static_cast<int>(parse_number(name, digits, low, high)); };
  std::vector<int> numbers;
  for (std::size_t start = 0; start <= text.size();) {
    const std::string_view range = text.substr(start, text.find(',', start) - start);
    const std::size_t dash = range.find('-');
    const int first = end_of(range.substr(0, dash));
    const int last = dash == std::string_view::npos ? first : end_of(range.substr(dash + 1));
    if (last < first) throw Error(fmt::format("the range {}-{} in {} runs backwards", first, last, flag));
    for (int next = first; next <= last; ++next) numbers.push_back(next);
    start += range.size() + 1;
  }
  return numbers;
}

std::string Flags::name_in(std::string_view usage) { return std::string(usage.substr(0, usage.find(' '))); }

Flag& Flags::add(std::string_view usage, std::string_view help, std::function<void(const std::string&)> take) {
  const std::size_t space = usage.find(' ');
  std::string placeholder(space == std::string_view::npos ? "" : usage.substr(space + 1));
  flags_.push_back({name_in(usage), std::move(placeholder), std::string(help), std::move(take)});
  return flags_.back();
}

Flag& Flags::toggle(std::string_view usage, bool& target, std::string_view help) {
  return add(usage, help, [&target](const std::string&) { target = true; });
}

Flag& Flags::score(std::string_view usage, std::optional<int>& target, std::string_view help) {
  return add(usage, help, [&target, name = name_in(usage)](const std::string& text) {
    constexpr int most = max_size * max_size;
    target = signed_number_in(text, -most, most);
    if (!target) {
      throw Error(fmt::format("{} must be a whole number from {} to {}, not '{:.40}'", name, -most, most, text));
    }
  });
}

Flag& Flags::add_choice(std::string_view name, const std::vector<std::string>& words, std::string_view help,
                        const std::function<void(std::size_t)>& take) {
  std::string listed;
  for (const std::string& word : words) listed += (listed.empty() ? "" : "|") + word;
  return add(fmt::format("{} {}", name, listed), help,
             [flag = std::string(name), words, listed, take](const std::string& text) {
               for (std::size_t index = 0; index < words.size(); ++index) {
                 if (strcasecmp(words[index].c_str(), text.c_str()) == 0) return take(index);
               }
               throw Error(fmt::format("{} must be one of {}, not '{:.40}'", flag, listed, text));
             });
}

}  // namespace othorro::cli
