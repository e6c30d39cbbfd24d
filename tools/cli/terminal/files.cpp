#include "terminal/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <tuple>
#include <utility>

#include "othorro/error.hpp"
#include "othorro/whole_file.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {
namespace {

[[noreturn]] void fail(int code, std::string_view action, const std::string& name) {
  throw std::system_error(code, std::generic_category(), fmt::format("cannot {} {}", action, name));
}

/// Waits briefly, since Ctrl-C may come just before the wait, or go to another thread.
bool is_ready(int descriptor, short event) {
  constexpr int milliseconds = 100;
  pollfd request{descriptor, event, 0};
  return poll(&request, 1, milliseconds) > 0;
}

}  // namespace

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "standard input" : path),
      descriptor_(path == "-" ? STDIN_FILENO : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ >= 0) return;
  throw_if_interrupted();
  fail(errno, "read", name_);
}

InputFile::~InputFile() {
  if (descriptor_ != STDIN_FILENO) close(descriptor_);
}

InputFile::int_type InputFile::underflow() {
  for (;;) {
    throw_if_interrupted();
    if (!is_ready(descriptor_, POLLIN)) continue;
    const ssize_t count = read(descriptor_, buffer_.data(), buffer_.size());
    if (count == 0) return traits_type::eof();
    if (count > 0) {
      setg(buffer_.data(), buffer_.data(), buffer_.data() + count);
      return traits_type::to_int_type(buffer_[0]);
    }
    if (errno != EINTR && errno != EAGAIN) fail(errno, "read", name_);
  }
}

void write_file(const std::string& path, std::string_view text) {
  try {
    write_whole_file(path, text);
  } catch (const std::system_error&) {
    throw_if_interrupted();  // In a wait for a pipe's reader
    throw;
  }
  remove_temporaries(path);
}

bool would_overwrite(const std::string& output, const std::string& input) {
  namespace fs = std::filesystem;
  std::error_code missing;
  // A job reads files that it has yet to write, in a folder that may not exist yet, so these go by name.
  const auto resolved = [&](const fs::path& path) {
    return fs::weakly_canonical(fs::absolute(path, missing), missing);
  };
  const fs::path target = resolved(output), extension = target.extension();
  const bool is_job_file = extension == ".unit" || extension == ".result" || extension == ".outline";
  if (is_job_file && target == resolved(input / target.filename())) return true;

  struct stat written {
  }, read{};
  if (stat(output.c_str(), &written) != 0 || !S_ISREG(written.st_mode)) return false;
  if ((input == "-" ? fstat(STDIN_FILENO, &read) : stat(input.c_str(), &read)) != 0) return false;
  return written.st_dev == read.st_dev && written.st_ino == read.st_ino;
}

RecordFile::RecordFile(std::string path) : path_(std::move(path)) {
  struct stat status {};
  const bool read_only = stat(path_.c_str(), &status) == 0 && (status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0;
  if (read_only) fail(EACCES, "write", path_);  // open() would let root through.
  descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (descriptor_ >= 0) return;
  throw_if_interrupted();
  fail(errno, "write", path_);
}

RecordFile::~RecordFile() { close(descriptor_); }

void RecordFile::append(std::string_view record) {
  if (!std::exchange(has_record_, true)) std::ignore = ftruncate(descriptor_, 0);  // A pipe has nothing to empty.
  const off_t end = lseek(descriptor_, 0, SEEK_END);
  if (write_all(descriptor_, record)) return;
  const int code = errno;
  std::ignore = ftruncate(descriptor_, end);  // What went into a pipe cannot be taken back.
  if (code == EINTR) throw Interrupted();
  fail(code, "write", path_);
}

void reserve_standard_streams() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // open() takes the lowest free number. In the wrong direction, so that using the stream still fails.
    if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

bool write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    if (interrupted() && !is_ready(descriptor, POLLOUT)) {
      errno = EINTR;
      return false;
    }
    const ssize_t count = write(descriptor, text.data(), text.size());
    if (count >= 0) {
      text.remove_prefix(count);
    } else if (errno == EAGAIN) {
      is_ready(descriptor, POLLOUT);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

}  // namespace othorro::cli
