#include "check/verify/worker_lines.hpp"

#include <algorithm>

#include "check/verify/answers.hpp"
#include "othorro/error.hpp"
#include "othorro/number.hpp"

namespace othorro {
namespace verify {
namespace {

// A line is a sequence of fields, each ended by a tab.

template <class... Numbers>
void put_numbers(std::string& line, Numbers... numbers) {
  (line.append(std::to_string(static_cast<int>(numbers))).push_back('\t'), ...);
}

void put_position(std::string& line, const Position& position) {
  put_numbers(line, position.size(), position.topology(), position.side());
  for (const Cell cell : position.cells()) line += static_cast<char>('0' + static_cast<int>(cell));
  line += '\t';
}

std::string_view take_text(std::string_view& line) {
  const std::string_view field = line.substr(0, line.find('\t'));
  if (field.size() == line.size()) throw Error("a line to or from a worker is cut short");
  line.remove_prefix(field.size() + 1);
  return field;
}

template <class Number = int>
Number take_number(std::string_view& line) {
  return static_cast<Number>(number_in<int>(take_text(line)).value());
}

Position take_position(std::string_view& line) {
  const int size = take_number(line);
  Position position(size, take_number<Topology>(line));
  position.set_side(take_number<Side>(line));
  const std::string_view digits = take_text(line).substr(0, position.cells().size());
  std::transform(digits.begin(), digits.end(), position.edit_cells().begin(),
                 [](char digit) { return static_cast<Cell>(digit - '0'); });
  return position;
}

}  // namespace

std::string request_line(Isa isa, const std::vector<Question>& questions) {
  std::string line;
  put_numbers(line, isa);
  for (const Question& question : questions) {
    put_position(line, question.position);
    put_numbers(line, question.check, question.depth, question.most_boards);
  }
  return line;
}

Answers parse_answers(std::string_view line, std::size_t count) {
  Answers answers;
  while (answers.size() < count) {
    Answer answer{std::string(take_text(line))};
    answer.children.resize(take_number(line));
    for (Child& child : answer.children) {
      child.move = {take_number(line), take_number(line)};
      if (take_number<bool>(line)) child.position = take_position(line);
    }
    answers.emplace_back(std::move(answer));
  }
  return answers;
}

}  // namespace verify

std::string answer_as_worker(std::string_view request, const std::function<void(const Position&)>& before_question) {
  using namespace verify;
  std::string reply;
  for (const auto isa = take_number<Isa>(request); !request.empty();) {
    const Question question{take_position(request), take_number<Check>(request), take_number(request),
                            take_number(request)};
    before_question(question.position);
    const Answer answer = ask_kernels(isa, question);
    reply.append(answer.text).push_back('\t');
    put_numbers(reply, answer.children.size());
    for (const auto& [move, position] : answer.children) {
      put_numbers(reply, move.row, move.column, position.has_value());
      if (position) put_position(reply, *position);
    }
  }
  return reply;
}

}  // namespace othorro
