#include "jobs/checker/steps.hpp"

#include <algorithm>
#include <limits>
#include <queue>
#include <utility>

#include "othorro/notation.hpp"
#include "othorro/reference.hpp"

namespace othorro::proof {
namespace {

std::string with_sign(int score) { return (score > 0 ? "+" : "") + std::to_string(score); }

/// One of the 8n² symmetries of a torus.
struct Image {
  int first_row;
  int first_column;
  int down;   ///< 1, or n - 1 to go up.
  int right;  ///< Likewise.
  bool is_transposed;

  [[nodiscard]] char at(const std::string& board, int size, int square) const {
    const int row = (first_row + square / size * down) % size;
    const int column = (first_column + square % size * right) % size;
    return board[is_transposed ? column * size + row : row * size + column];
  }
};

/// The same text for all the positions that one line stands for: the first of their images, in the order of strings.
std::string key_of(const Position& position) {
  const std::string board = board_string(position);
  std::string least = board;
  const int size = position.size();
  const int squares = size * size;
  const bool has_images = position.topology() == Topology::torus && position.count(Cell::wall) == 0;
  for (int symmetry = 0; has_images && symmetry < 8 * squares; ++symmetry) {
    const Image image{symmetry / 8 / size, symmetry / 8 % size, (symmetry & 1) != 0 ? size - 1 : 1,
                      (symmetry & 2) != 0 ? size - 1 : 1, (symmetry & 4) != 0};
    int square = 0;
    while (square < squares && image.at(board, size, square) == least[square]) ++square;
    if (square == squares || image.at(board, size, square) > least[square]) continue;
    for (; square < squares; ++square) least[square] = image.at(board, size, square);
  }
  return least + to_string(position.side());
}

bool has_move(const Position& position, Side side) {
  return !reference::legal_moves(reference::to_board(position), side).empty();
}

bool is_over(const Position& position) { return !has_move(position, Side::black) && !has_move(position, Side::white); }

/// Of a game that is not over.
std::vector<std::pair<Move, Position>> children_of(const Position& position) {
  const reference::Board board = reference::to_board(position);
  const auto after = [&](const reference::Board& next) {
    return reference::to_position(next, opponent(position.side()), position.topology());
  };
  std::vector<std::pair<Move, Position>> children;
  for (const Square move : reference::legal_moves(board, position.side())) {
    children.emplace_back(move, after(reference::play_move(board, position.side(), move)));
  }
  if (children.empty()) children.emplace_back(Move::pass(), after(board));
  return children;
}

}  // namespace

std::string at_least(int score) { return "at least " + with_sign(score); }
std::string at_most(int score) { return "at most " + with_sign(score); }

std::optional<std::string> Claims::add(const Line& line) {
  if (line.bounds.lower > line.bounds.upper) return "its lower bound is above its upper one";
  const int most = line.position.size() * line.position.size();
  if (line.bounds.lower > most || line.bounds.upper < -most) return "no score on its board lies between its bounds";
  Entry& entry = entries_.try_emplace(key_of(line.position), Entry{line.bounds}).first->second;
  entry.lines.push_back(line.number);
  entry.bounds = {std::max(entry.bounds.lower, line.bounds.lower), std::min(entry.bounds.upper, line.bounds.upper)};
  if (entry.bounds.lower <= entry.bounds.upper) return std::nullopt;
  return "it contradicts the earlier claims about its position, from line " + std::to_string(entry.lines.front()) +
         " on";
}

// No step can rest on itself: a move adds a disc, and a pass is followed by a move.
std::optional<std::string> Claims::check(const Line& line) {
  const auto [lower, upper] = line.bounds;
  if (is_over(line.position)) {
    const int score = final_score(line.position);
    if (score >= lower && score <= upper) return std::nullopt;
    return "the game is over, with a score of " + with_sign(score);
  }
  if (line.is_leaf) return std::nullopt;

  Entry& entry = entries_.at(key_of(line.position));
  bool reaches_lower = false;
  for (const auto& [move, child] : children_of(line.position)) {
    const Known known = find(child);
    if (known.entry != nullptr) entry.children.push_back(known.entry);
    reaches_lower = reaches_lower || -known.bounds.upper >= lower;
    if (-known.bounds.lower <= upper) continue;
    const std::string start = "it claims " + at_most(upper) + ", but " + to_string(move);
    if (known.entry != nullptr) {
      return start + " may score " + with_sign(-known.bounds.lower) + " by line " +
             std::to_string(known.entry->lines.front());
    }
    return start + (is_over(child) ? " ends the game at " + with_sign(-known.bounds.lower) : " has no line");
  }
  if (reaches_lower) return std::nullopt;
  return "it claims " + at_least(lower) + ", but no move is shown to score that";
}

std::optional<std::string> Claims::check_against_children(const Line& leaf) const {
  if (is_over(leaf.position)) return std::nullopt;
  Bounds shown{std::numeric_limits<int>::min(), std::numeric_limits<int>::min()};
  for (const auto& [move, child] : children_of(leaf.position)) {
    const Bounds reply = find(child).bounds;
    shown = {std::max(shown.lower, -reply.upper), std::max(shown.upper, -reply.lower)};
  }
  const auto [lower, upper] = leaf.bounds;
  if (shown.upper < lower)
    return "it claims " + at_least(lower) + ", but by the other lines its moves score " + at_most(shown.upper);
  if (shown.lower > upper)
    return "it claims " + at_most(upper) + ", but by the other lines a move scores " + at_least(shown.lower);
  return std::nullopt;
}

// A breadth-first search.
std::map<std::uint64_t, int> Claims::distances_from(const Line& first) const {
  std::map<std::uint64_t, int> distances;
  std::queue<std::pair<const Entry*, int>> queue;
  for (queue.emplace(&entries_.at(key_of(first.position)), 0); !queue.empty(); queue.pop()) {
    const auto [entry, distance] = queue.front();
    if (distances.contains(entry->lines.front())) continue;
    for (const std::uint64_t line : entry->lines) distances[line] = distance;
    for (const Entry* child : entry->children) queue.emplace(child, distance + 1);
  }
  return distances;
}

Claims::Known Claims::find(const Position& position) const {
  if (is_over(position)) return {{final_score(position), final_score(position)}};
  const int most = position.size() * position.size();
  const auto entry = entries_.find(key_of(position));
  if (entry == entries_.end()) return {{-most, most}};
  const Bounds claimed = entry->second.bounds;
  return {{std::max(claimed.lower, -most), std::min(claimed.upper, most)}, &entry->second};
}

}  // namespace othorro::proof
