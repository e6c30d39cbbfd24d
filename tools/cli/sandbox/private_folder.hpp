// The copy of its own folder that a solution runs in.
#pragma once

#include <filesystem>
#include <vector>

namespace othorro::cli {

/// Copies `solution` to the new folder `copy`, with what lies beside it and below, but for the paths in `hidden`, under
/// any name. Returns false if some of that had to be left out: there was too much, or the folder holds the user's home.
bool copy_own_folder(const std::filesystem::path& solution, const std::vector<std::filesystem::path>& hidden,
                     const std::filesystem::path& copy);

/// Empty if there is none.
std::filesystem::path home_folder();
/// Both paths must be canonical.
bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace othorro::cli
