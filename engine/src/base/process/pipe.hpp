// A pipe that closes itself, and that no child inherits by accident.
#pragma once

#include <string>

namespace othorro {

class Pipe {
 public:
  Pipe();
  ~Pipe();
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  /// Each end is -1 once it is closed, and poll() ignores that.
  [[nodiscard]] int reader() const { return reader_; }
  [[nodiscard]] int writer() const { return writer_; }
  void close_reader();
  void close_writer();

  /// Appends a block of what is waiting, and says whether there was any. At the end of the stream it closes the reader.
  bool read_into(std::string& text);

 private:
  int reader_ = -1;
  int writer_ = -1;
};

}  // namespace othorro
