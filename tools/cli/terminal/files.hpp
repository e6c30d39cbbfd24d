// Reading and writing files. A failure is a std::system_error that names the file.
#pragma once

#include <array>
#include <istream>
#include <streambuf>
#include <string>
#include <string_view>

namespace othorro::cli {

/// A file, or standard input for "-". Ctrl-C during a wait for input throws Interrupted.
class InputFile : private std::streambuf {
 public:
  explicit InputFile(const std::string& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile() override;

  [[nodiscard]] std::istream& stream() { return stream_; }
  /// The path, or "standard input".
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  int_type underflow() override;

  std::string name_;
  int descriptor_;
  std::array<char, std::size_t{1} << 16> buffer_{};
  std::istream stream_{this};
};

/// Creates or replaces a file, so that after a crash it is either whole or as it was. A device or a pipe is simply
/// written to.
void write_file(const std::string& path, std::string_view text);

/// False, with errno set, on failure: EINTR if Ctrl-C was pressed and the reader is not reading.
bool write_all(int descriptor, std::string_view text);

}  // namespace othorro::cli
