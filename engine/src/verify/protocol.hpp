// The lines that are exchanged with another program.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "verify/question.hpp"

namespace othorro::verify {

/// "moves BOARD SIDE", "minmax BOARD SIDE DEPTH" or "alphabeta BOARD SIDE DEPTH".
std::string question_line(const Question& question);

struct Reply {
  /// With its moves wrapped, sorted and listed once.
  Answer answer;
  /// How many moves the program listed, repeats included.
  int listed = 0;
};

/// Nothing for "?". Nonsense is an Error that names the column and what was expected there.
std::optional<Reply> parse_reply(const Question& question, std::string_view line);

}  // namespace othorro::verify
