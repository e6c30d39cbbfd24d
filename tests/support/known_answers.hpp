// Reads the files of tests/data.
#pragma once

#include <fstream>
#include <iterator>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "othorro/reader.hpp"

namespace othorro::testing {

struct KnownAnswer {
  Position position;
  std::vector<std::string> fields;  ///< What follows the board and the side.
};

inline Position position(const std::string& text, Topology topology = Topology::torus) {
  return parse_position(text, topology).position;
}

inline std::vector<KnownAnswer> known_answers(const std::string& name) {
  std::ifstream file(OTHORRO_TEST_DATA "/" + name);
  std::vector<KnownAnswer> answers;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('%')) continue;
    std::istringstream words(line);
    std::string board, side;
    words >> board >> side;
    answers.push_back({position(board.append(" ").append(side)), {std::istream_iterator<std::string>(words), {}}});
  }
  if (answers.empty()) throw std::runtime_error("no answers in " + name);
  return answers;
}

}  // namespace othorro::testing
