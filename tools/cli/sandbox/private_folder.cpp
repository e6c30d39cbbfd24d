#include "sandbox/private_folder.hpp"

#include <algorithm>
#include <cstdlib>
#include <deque>

namespace othorro::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t most_copied_bytes = std::uintmax_t{32} << 20;
constexpr int most_copied_entries = 2000;

/// The sandbox may run as another user, who must be able to read the copy.
constexpr auto readable_by_all = static_cast<fs::perms>(0755);

}  // namespace

fs::path home_folder() {
  const char* const home = std::getenv("HOME");
  std::error_code missing;
  return home == nullptr ? fs::path() : fs::canonical(home, missing);
}

bool lies_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

bool copy_own_folder(const fs::path& solution, const std::vector<fs::path>& hidden, const fs::path& copy) {
  fs::create_directory(copy);
  fs::permissions(copy, readable_by_all);
  fs::copy_file(solution, copy / solution.filename());
  fs::permissions(copy / solution.filename(), readable_by_all);
  const fs::path folder = fs::canonical(fs::absolute(solution).parent_path());
  if (lies_within(home_folder(), folder)) return false;

  bool is_whole = true;
  std::uintmax_t bytes = 0;
  int entries = 0;
  std::error_code ignored;  // What cannot be read is of no use to the solution either.
  // Breadth first, so that the files next to the solution are the last to be left out.
  for (std::deque<fs::path> waiting{""}; !waiting.empty(); waiting.pop_front()) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / waiting.front(), ignored)) {
      const fs::path name = waiting.front() / entry.path().filename();
      const auto is_this = [&](const fs::path& other) { return fs::equivalent(entry, other, ignored); };
      // A link may lead anywhere, and Python keeps compiled copies of the other solutions.
      const bool leads_out =
          entry.is_symlink() && !(entry.is_regular_file(ignored) && lies_within(fs::canonical(entry), folder));
      if (leads_out || name.filename() == "__pycache__" || std::any_of(hidden.begin(), hidden.end(), is_this)) continue;
      if (++entries > most_copied_entries) return false;
      if (entry.is_directory(ignored)) {
        fs::create_directory(copy / name);
        fs::permissions(copy / name, readable_by_all);
        waiting.push_back(name);
      } else if (entry.is_regular_file(ignored) && bytes + entry.file_size() > most_copied_bytes) {
        is_whole = false;
      } else if (entry.is_regular_file(ignored) && fs::copy_file(entry, copy / name, ignored)) {
        fs::permissions(copy / name, readable_by_all);
        bytes += entry.file_size();
      }
    }
  }
  return is_whole;
}

}  // namespace othorro::cli
