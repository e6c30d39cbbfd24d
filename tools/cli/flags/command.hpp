// What a command is, and how it declares its flags.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "othorro/error.hpp"

namespace othorro::cli {

enum class Exit : std::uint8_t { done = 0, difference = 1, bad_input = 2, interrupted = 130 };

using Seconds = std::chrono::duration<double>;

/// What a command does with the file or folder that a flag names. An output that is also an input is refused.
enum class Use : std::uint8_t { none, input, output };

/// A flag such as "--size N" or "--json", or an argument such as "DEPTH". One such as "FILE..." may repeat.
struct Flag {
  std::string name;
  /// Stands for the value in the help. A switch has none.
  std::string placeholder;
  std::string help;
  /// Called with the value of the flag. It throws Error for a bad one.
  std::function<void(const std::string&)> take;
  bool required = false;
  Use use = Use::none;
};

/// Runs `work`, and puts "`where`: " in front of the message of any Error.
template <class Work>
auto within(std::string_view where, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(std::string(where) + ": " + error.what());
  }
}

/// The value of the flag `name`. Anything but a decimal number from `low` to `high` is an Error that says so.
std::uint64_t parse_number(std::string_view name, std::string_view text, std::uint64_t low, std::uint64_t high);
/// The same for a time above zero.
Seconds parse_seconds(std::string_view name, std::string_view text);
/// The same for a list such as "2-12,33", in the order given. An Error calls an entry "a `noun` in `flag`".
std::vector<int> parse_ranges(std::string_view flag, std::string_view noun, std::string_view text, int low, int high);

/// Binds flags to variables. `usage` is the flag as the help shows it: "--size N", or "DEPTH" for an argument. A
/// target may be a std::optional, and keeps its value if the flag is not given.
class Flags {
 public:
  /// The reference lasts until the next flag is added.
  Flag& add(std::string_view usage, std::string_view help, std::function<void(const std::string&)> take);

  Flag& toggle(std::string_view usage, bool& target, std::string_view help);
  /// A number of discs, which may have a sign.
  Flag& score(std::string_view usage, std::optional<int>& target, std::string_view help);

  template <class Target>
  Flag& text(std::string_view usage, Target& target, std::string_view help) {
    return add(usage, help, [&target](const std::string& value) { target = value; });
  }

  template <class Target>
  Flag& number(std::string_view usage, Target& target, std::uint64_t low, std::uint64_t high, std::string_view help) {
    return add(usage, help, [&target, name = name_in(usage), low, high](const std::string& value) {
      target = parse_number(name, value, low, high);
    });
  }

  template <class Target>
  Flag& seconds(std::string_view usage, Target& target, std::string_view help) {
    return add(usage, help,
               [&target, name = name_in(usage)](const std::string& value) { target = parse_seconds(name, value); });
  }

  /// One of several words, in any letter case.
  template <class Target>
  Flag& choice(std::string_view name, Target& target, std::vector<std::pair<std::string, Target>> choices,
               std::string_view help) {
    std::vector<std::string> words;
    words.reserve(choices.size());
    for (const auto& entry : choices) words.push_back(entry.first);
    return add_choice(name, words, help, [&target, choices](std::size_t index) { target = choices[index].second; });
  }

  [[nodiscard]] const std::vector<Flag>& all() const { return flags_; }

 private:
  static std::string name_in(std::string_view usage);
  Flag& add_choice(std::string_view name, const std::vector<std::string>& words, std::string_view help,
                   const std::function<void(std::size_t)>& take);

  std::vector<Flag> flags_;
};

struct Help {
  std::string name;
  std::string summary;
  /// Whole command lines.
  std::vector<std::string> examples;
};

class Command {
 public:
  virtual ~Command() = default;

  [[nodiscard]] virtual Help help() const = 0;
  virtual void declare(Flags& flags) = 0;
  /// An Error that escapes is printed as one line, with exit status 2; Interrupted gives 130.
  virtual Exit run() = 0;
};

}  // namespace othorro::cli
