#include "base/process/pipe.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "othorro/error.hpp"

namespace othorro {
namespace {

void close_end(int& descriptor) {
  if (descriptor >= 0) ::close(std::exchange(descriptor, -1));
}

/// Replaces a descriptor by a close-on-exec copy above 2. If the host has closed a standard stream, a pipe may get that
/// number, and setting up the child's streams would then overwrite it.
int above_standard_streams(int descriptor) {
  const int copy = ::fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  ::close(descriptor);
  return copy;
}

}  // namespace

Pipe::Pipe() {
  std::array<int, 2> ends{};
  // A child that another thread starts meanwhile must not inherit the pipe, or it would hold it open. macOS has no
  // pipe2, so there ProcessGroup starts its children with their standard streams alone.
#ifdef __APPLE__
  const bool is_open = ::pipe(ends.data()) == 0;
#else
  const bool is_open = ::pipe2(ends.data(), O_CLOEXEC) == 0;
#endif
  if (is_open) {
    reader_ = above_standard_streams(ends[0]);
    writer_ = above_standard_streams(ends[1]);
  }
  if (reader_ >= 0 && writer_ >= 0) return;
  const int error = errno;
  close_reader();
  close_writer();
  throw Error("cannot make a pipe: " + std::generic_category().message(error));
}

Pipe::~Pipe() {
  close_reader();
  close_writer();
}

void Pipe::close_reader() { close_end(reader_); }
void Pipe::close_writer() { close_end(writer_); }

bool Pipe::read_into(std::string& text) {
  pollfd waiting{reader_, POLLIN, 0};
  if (::poll(&waiting, 1, 0) <= 0) return false;

  std::array<char, 16384> block;  // Small enough for the stack of any thread.
  const ssize_t size = ::read(reader_, block.data(), block.size());
  if (size > 0) {
    text.append(block.data(), static_cast<std::size_t>(size));
  } else if (size == 0 || errno != EINTR) {
    close_reader();
  }
  return size > 0;
}

}  // namespace othorro
