#include "terminal/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>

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

/// 0, or the error code.
int write_to(const std::string& path, int flags, std::string_view text) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666);
  if (descriptor < 0) return errno;
  const bool written = write_all(descriptor, text) && (fsync(descriptor) == 0 || errno == EINVAL);
  const int code = written ? 0 : errno;
  return close(descriptor) == 0 || code != 0 ? code : errno;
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
  struct stat status {};
  if (lstat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
    if (const int code = write_to(path, O_TRUNC, text); code != 0) fail(code, "write", path);
    return;
  }
  // A process id would not be unique among machines that share a folder.
  const std::string temporary = fmt::format("{}.{:08x}.tmp", path, std::random_device()());
  int code = write_to(temporary, O_EXCL, text);
  if (code == 0 && std::rename(temporary.c_str(), path.c_str()) != 0) code = errno;
  if (code == 0) return;
  unlink(temporary.c_str());
  fail(code, "write", path);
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
