#include "plain_solver.hpp"

#include <algorithm>

namespace othorro::testing {
namespace {

/// With so few empty squares, moves are not ordered and bounds are not kept.
constexpr int few_empties = 6;

}  // namespace

PlainSolver::PlainSolver(const Position& position)
    : size_(position.size()), is_flat_(position.topology() == Topology::flat) {
  for (int square = 0; square < size_ * size_; ++square) {
    const Cell cell = position.cells()[square];
    root_.mover.set(square, cell == disc(position.side()));
    root_.other.set(square, cell == disc(opponent(position.side())));
    if (cell != Cell::empty) continue;
    Hole& hole = holes_.emplace_back(Hole{square, {}});
    for (const auto& [down, right] : {std::pair{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}) {
      Ray& ray = hole.rays.emplace_back();
      for (int step = 1; step <= size_; ++step) {
        const int row = square / size_ + step * down;
        const int column = square % size_ + step * right;
        if (is_flat_ && (std::min(row, column) < 0 || std::max(row, column) >= size_)) break;
        ray.push_back((row + size_) % size_ * size_ + (column + size_) % size_);
      }
    }
  }
}

bool PlainSolver::reaches(int target) { return reaches(root_, static_cast<int>(holes_.size()), target); }

std::optional<Square> PlainSolver::first_move_reaching(int target) {
  for (const Hole& hole : holes_) {
    const std::optional<Board> child = play(root_, hole);
    if (child && !reaches(*child, static_cast<int>(holes_.size()) - 1, 1 - target)) {
      return Square{hole.square / size_, hole.square % size_};
    }
  }
  return std::nullopt;
}

std::size_t PlainSolver::Hash::operator()(const Board& board) const {
  return std::hash<Discs>()(board.mover) + 31 * std::hash<Discs>()(board.other);
}

std::optional<PlainSolver::Board> PlainSolver::play(const Board& board, const Hole& hole) {
  if (board.mover[hole.square] || board.other[hole.square]) return std::nullopt;
  Discs flips;
  for (const Ray& ray : hole.rays) {
    auto end = ray.begin();
    while (end != ray.end() && board.other[*end]) ++end;
    if (end == ray.end() || !(board.mover[*end] || *end == hole.square)) continue;
    for (auto square = ray.begin(); square != end; ++square) flips[*square] = true;
  }
  if (flips.none()) return std::nullopt;
  return Board{board.other ^ flips, (board.mover | flips).set(hole.square)};
}

int PlainSolver::count_moves(const Board& board) const {
  int count = 0;
  for (const Hole& hole : holes_) count += play(board, hole) ? 1 : 0;
  return count;
}

bool PlainSolver::reaches(const Board& board, int empties, int target) {
  if (empties <= few_empties) return search(board, empties, target);
  Bounds& bounds = known_[board];
  if (bounds.lower < target && target <= bounds.upper) {
    search(board, empties, target) ? bounds.lower = target : bounds.upper = target - 1;
  }
  return bounds.lower >= target;
}

bool PlainSolver::search(const Board& board, int empties, int target) {
  bool can_move = false;
  std::vector<std::pair<int, Board>> by_replies;
  for (const Hole& hole : holes_) {
    const std::optional<Board> child = play(board, hole);
    if (!child) continue;
    can_move = true;
    if (empties > few_empties) {
      by_replies.emplace_back(count_moves(*child), *child);
    } else if (!reaches(*child, empties - 1, 1 - target)) {
      return true;
    }
  }
  std::sort(by_replies.begin(), by_replies.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  for (const auto& [replies, child] : by_replies) {
    if (!reaches(child, empties - 1, 1 - target)) return true;
  }
  if (can_move) return false;

  const Board passed{board.other, board.mover};
  if (empties > 0 && count_moves(passed) > 0) return !reaches(passed, empties, 1 - target);
  const int lead = static_cast<int>(board.mover.count()) - static_cast<int>(board.other.count());
  const int empty_squares_won = !is_flat_ || lead == 0 ? 0 : lead > 0 ? empties : -empties;
  return lead + empty_squares_won >= target;
}

}  // namespace othorro::testing
