// Writes a file whole or not at all. A failure is a std::system_error that names the file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string_view>

namespace othorro {

/// Creates or replaces a file, so that after a crash it is either whole or as it was: the text goes to
/// `PATH.xxxxxxxx.tmp`, which is then renamed. A file keeps its permissions, and a read-only one is refused, even for
/// root. A link, a device or a pipe is simply written to.
void write_whole_file(const std::filesystem::path& path, std::string_view text);

/// Fails as write_whole_file would with so many bytes, and changes nothing: for use before long work.
void check_writable(const std::filesystem::path& path, std::size_t bytes);

/// Removes, where it can, the temporary files that killed writers left in `folder`, for each file whose name `chosen`
/// accepts. A writer that is still alive just starts again.
void remove_temporaries(const std::filesystem::path& folder,
                        const std::function<bool(const std::filesystem::path& name)>& chosen);
/// The same for one file.
void remove_temporaries(const std::filesystem::path& file);

}  // namespace othorro
