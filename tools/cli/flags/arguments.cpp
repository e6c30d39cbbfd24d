// The only file that includes CLI11, which is slow to compile.
#include "flags/arguments.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <map>
#include <optional>

#include "othorro/error.hpp"
#include "terminal/files.hpp"
#include "terminal/output.hpp"

namespace othorro::cli {
namespace {

using Commands = std::vector<std::unique_ptr<Command>>;

std::string overview(const Commands& commands) {
  std::string list;
  std::string examples;
  for (const auto& command : commands) {
    const Help help = command->help();
    list += fmt::format("  {:<9}{}\n", help.name, help.summary);
    if (!help.examples.empty()) examples += fmt::format("  {}\n", help.examples.front());
  }
  return fmt::format(
      "Othorro: Othello on a torus.\n\nUsage: othorro COMMAND [FLAGS]\n\nCommands:\n{}\nExamples:\n{}\n"
      "'othorro COMMAND --help' gives a command's flags, and 'othorro --version' the kernels that this CPU runs.\n"
      "Exit status: 0 done, 1 a check found a difference, 2 bad usage or input, 130 interrupted.\n",
      list, examples);
}

CLI::Option* add_flag(CLI::App& app, const Flag& flag) {
  if (flag.name.starts_with('-') && flag.placeholder.empty()) {
    const auto switch_on = [&flag] { flag.take(""); };
    return app.add_flag_callback(flag.name, switch_on, flag.help)->disable_flag_override();
  }
  if (flag.name.ends_with("...")) {
    const auto take_each = [&flag](const std::vector<std::string>& values) {
      std::for_each(values.begin(), values.end(), flag.take);
    };
    return app
        .add_option_function<std::vector<std::string>>(flag.name.substr(0, flag.name.size() - 3), take_each, flag.help)
        ->type_name("");
  }
  return app.add_option_function<std::string>(flag.name, flag.take, flag.help)->type_name(flag.placeholder);
}

void refuse_to_overwrite_inputs(const std::vector<CLI::Option*>& outputs, const std::vector<CLI::Option*>& inputs) {
  for (const CLI::Option* output : outputs) {
    for (const CLI::Option* input : inputs) {
      if (output->empty() || input->empty() || !would_overwrite(output->results().back(), input->results().back()))
        continue;
      throw Error(fmt::format("{} {} would overwrite what {} reads; give it another name", output->get_name(),
                              output->results().back(), input->get_name()));
    }
  }
}

std::optional<Flag> find_flag(Command& command, const std::string& name) {
  Flags flags;
  command.declare(flags);
  for (const Flag& flag : flags.all()) {
    if (flag.name == name) return flag;
  }
  return std::nullopt;
}

/// Whether the name of `named` is only a value when it follows `word`, as in "--out work". The command's own meaning of
/// the flag comes first, since one command's switch may take a value in another.
bool is_value_after(const std::string& word, Command& named, const Commands& commands) {
  if (!word.starts_with('-')) return false;
  std::optional<Flag> flag = find_flag(named, word);
  for (auto other = commands.begin(); !flag && other != commands.end(); ++other) flag = find_flag(**other, word);
  return flag && !flag->placeholder.empty();
}

}  // namespace

bool parse_flags(Command& command, std::vector<std::string> arguments, const std::string& invocation) {
  const Help help = command.help();
  Flags flags;
  command.declare(flags);

  CLI::App app(help.summary + '\n', invocation);
  std::map<Use, std::vector<CLI::Option*>> options;
  for (const Flag& flag : flags.all()) options[flag.use].push_back(add_flag(app, flag)->required(flag.required));
  std::string examples = "Examples:";
  for (const std::string& example : help.examples) examples += "\n  " + example;
  app.footer(examples);

  std::reverse(arguments.begin(), arguments.end());  // CLI11 takes them from the back.
  try {
    app.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    print(app.help());
    return false;
  } catch (const CLI::ExtrasError&) {
    throw Error(
        fmt::format("{} does not take '{:.40}'; see '{} --help'", help.name, app.remaining().at(0), invocation));
  } catch (const CLI::ParseError& error) {
    throw Error(fmt::format("{}; see '{} --help'", error.what(), invocation));
  }
  refuse_to_overwrite_inputs(options[Use::output], options[Use::input]);
  return true;
}

Command* parse_arguments(std::vector<std::string> arguments, const Commands& commands, const std::string& version) {
  if (!arguments.empty() && arguments.front() == "help") arguments.front() = "--help";
  const std::string first = arguments.empty() ? "" : arguments.front();
  if (first == "--version") {
    print(version);
    return nullptr;
  }

  // Flags may come before the command's name too, which CLI11's subcommands do not allow.
  for (auto word = arguments.begin(); word != arguments.end(); ++word) {
    for (const auto& command : commands) {
      if (command->help().name != *word) continue;
      if (word != arguments.begin() && is_value_after(word[-1], *command, commands)) continue;
      arguments.erase(word);
      return parse_flags(*command, std::move(arguments), "othorro " + command->help().name) ? command.get() : nullptr;
    }
    if (!first.starts_with('-')) {
      throw Error(fmt::format("'{:.40}' is not a command; 'othorro --help' lists them", first));
    }
  }
  if (first != "--help" && first != "-h") throw Error("a command is needed; 'othorro --help' lists them");
  print(overview(commands));
  return nullptr;
}

}  // namespace othorro::cli
