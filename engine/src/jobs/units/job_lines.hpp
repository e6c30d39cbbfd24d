// Reads the values in a job's files: counts, scores and positions. Whatever is not as expected is an Error.
#pragma once

#include "jobs/units/sealed_text.hpp"
#include "othorro/position.hpp"

namespace othorro::jobs {

class JobLines : public SealedLines {
 public:
  using SealedLines::SealedLines;

  /// These two read the next line.
  int count(std::string_view key, int low, int high) { return static_cast<int>(number(key, low, high)); }
  /// It is that of the positions that follow.
  void read_topology();

  /// These two blame the line that was read last.
  [[nodiscard]] int to_score(std::string_view text, int most) const;
  [[nodiscard]] Position to_position(std::string_view text, const std::string& expected) const;

 private:
  Topology topology_ = Topology::torus;
};

/// Takes the last word off a line.
std::string_view take_last_word(std::string_view& line);

}  // namespace othorro::jobs
