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

/// Creates or replaces a file, whole or not at all, and clears away what a killed run left of it. A read-only file is
/// refused.
void write_file(const std::string& path, std::string_view text);

/// Whether writing to `output` would destroy `input`, by whatever names or links the two are given. The input may be
/// "-" for standard input, or the folder of a job.
bool would_overwrite(const std::string& output, const std::string& input);

/// A file that grows a record at a time, and holds only whole records even when the disk fills.
class RecordFile {
 public:
  /// A file that exists keeps its contents until the first record replaces them. A read-only one is refused.
  explicit RecordFile(std::string path);
  RecordFile(const RecordFile&) = delete;
  RecordFile& operator=(const RecordFile&) = delete;
  ~RecordFile();

  /// Nothing is buffered.
  void append(std::string_view record);

 private:
  std::string path_;
  int descriptor_ = -1;
  bool has_record_ = false;
};

/// Call it first: if standard output is closed, the next file to be opened would take its place, and get its text.
void reserve_standard_streams();

/// False, with errno set, on failure: EINTR if Ctrl-C was pressed and the reader is not reading.
bool write_all(int descriptor, std::string_view text);

}  // namespace othorro::cli
