#include "commands/game_file.hpp"

#include <fmt/format.h>
#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "terminal/files.hpp"

namespace othorro::cli {
namespace {

/// "~/game" or "~user/game", as a shell reads them. wordexp() would also split words and expand wildcards.
std::string expand_tilde(const std::string& path) {
  if (!path.starts_with('~')) return path;
  const std::size_t slash = std::min(path.find('/'), path.size());
  const std::string user = path.substr(1, slash - 1);
  if (const char* home = std::getenv("HOME"); user.empty() && home != nullptr) return home + path.substr(slash);
  const passwd* account = user.empty() ? getpwuid(getuid()) : getpwnam(user.c_str());
  return account == nullptr ? path : account->pw_dir + path.substr(slash);
}

}  // namespace

void save_game(const std::string& path, const SavedGame& saved) {
  const std::string file = expand_tilde(path);
  if (std::filesystem::is_regular_file(file) && !may_save_over(InputFile(file).stream())) {
    throw Error(file + " exists and is not a game that was saved here: choose another name");
  }
  write_file(file, to_string(saved));
}

SavedGame load_game(const Engine& engine, const std::string& path, const SavedGame& current) {
  InputFile file(expand_tilde(path));
  try {
    return read_saved_game(engine, file.stream(), current);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", file.name(), error.what()));
  }
}

}  // namespace othorro::cli
