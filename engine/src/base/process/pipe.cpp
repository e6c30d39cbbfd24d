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

/// A host with a closed standard stream is handed its number, which setting up the child's streams would overwrite.
int above_standard_streams(int descriptor) {
  if (descriptor > STDERR_FILENO) return descriptor;
  const int copy = ::fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  ::close(descriptor);
  return copy;
}

}  // namespace

Pipe::Pipe() {
  std::array<int, 2> ends{};
  // Close-on-exec is set at once, or a child that another thread starts meanwhile would hold this pipe open.
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw Error("cannot make a pipe: " + std::generic_category().message(errno));
  }
  reader_ = above_standard_streams(ends[0]);
  writer_ = above_standard_streams(ends[1]);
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

  std::array<char, 65536> block;
  const ssize_t size = ::read(reader_, block.data(), block.size());
  if (size > 0) {
    text.append(block.data(), static_cast<std::size_t>(size));
  } else if (size == 0 || errno != EINTR) {
    close_reader();
  }
  return size > 0;
}

}  // namespace othorro
