// Seven kinds of random position. Games alone would seldom meet a ring, a long run or a pass.
#include <algorithm>
#include <array>
#include <random>
#include <utility>

#include "check/questions/samples.hpp"
#include "check/questions/variant.hpp"
#include "othorro/limits.hpp"

namespace othorro::verify {
namespace {

class Maker {
 public:
  Maker(std::seed_seq& seeds, int size, Topology topology, bool walls)
      : random_(seeds), size_(size), walls_(walls), position_(size, topology) {}

  Position make(int index) {
    position_.set_side(index == 0 || chance(50) ? Side::black : Side::white);
    const int area = size_ * size_;
    switch (index % board_kinds) {
      case 0: play_game(index == 0 ? 0 : below(2 * size_), 0); break;
      case 1: play_game(area, area / 4 + below(area / 2)); break;
      case 2:
        play_game(area, size_ <= 8 && index / board_kinds % 25 == 0 ? 11 + index / board_kinds % 2
                                                                    : 3 + below(size_ <= 16 ? 5 : 2));
        break;
      case 3: scatter_at_any_density(); break;
      case 4: draw_lines_on_empty_board(); break;
      case 5:
        draw_lines_on_full_board();
        if (index / board_kinds % 2 == 1) take_away_moves();
        break;
      default: draw_stripes();
    }
    return position_;
  }

 private:
  // The standard distributions differ from one library to another, and a seed must repeat a run anywhere.
  int below(int bound) { return static_cast<int>(random_() % static_cast<unsigned>(bound)); }
  bool chance(int percent) { return below(100) < percent; }
  Square any_square() { return {below(size_), below(size_)}; }
  [[nodiscard]] Cell own() const { return disc(position_.side()); }
  [[nodiscard]] Cell other() const { return disc(opponent(position_.side())); }

  /// Wraps on a flat board too.
  void put(int row, int column, Cell cell) {
    position_.set({(row % size_ + size_) % size_, (column % size_ + size_) % size_}, cell);
  }

  void add_walls() {
    for (int count = walls_ ? 1 + below(size_) : 0; count > 0; --count) position_.set(any_square(), Cell::wall);
  }

  void fill(int empty_percent, int own_percent) {
    for (int index = 0; index < size_ * size_; ++index) {
      put(index / size_, index, chance(empty_percent) ? Cell::empty : chance(own_percent) ? own() : other());
    }
  }

  void scatter(int empty_percent, int own_percent) {
    fill(empty_percent, own_percent);
    add_walls();
  }

  void scatter_at_any_density() {
    const int empty_percent = 10 + below(80);  // Drawn apart: compilers evaluate arguments in different orders.
    scatter(empty_percent, 10 + below(80));
  }

  /// Plays at random from the start, for `plies` or until `empties` squares are left.
  void play_game(int plies, int empties) {
    add_walls();
    const int corner = position_.topology() == Topology::flat ? size_ / 2 - 1 : 0;
    for (const int row : {0, 1}) {
      for (const int column : {0, 1}) put(corner + row, corner + column, row == column ? Cell::black : Cell::white);
    }
    std::vector<Square> free;
    for (int index = 0; index < size_ * size_; ++index) {
      if (position_.cells()[index] == Cell::empty) free.push_back({index / size_, index % size_});
    }
    for (int passes = 0; plies > 0 && std::ssize(free) > empties && passes < 2; --plies) {
      passes = play_turn(free) ? 0 : passes + 1;
    }
  }

  /// Tries the `free` squares in random order, which is far quicker than listing the moves. False for a pass.
  bool play_turn(std::vector<Square>& free) {
    for (int untried = static_cast<int>(free.size()); untried > 0; --untried) {
      Square& square = free[untried - 1];
      std::swap(square, free[below(untried)]);
      if (rules_.captures(position_, square) == 0) continue;
      position_ = rules_.play(position_, square);
      square = free.back();
      free.pop_back();
      return true;
    }
    position_ = passed(position_);
    return false;
  }

  /// Empties `center`, and draws on each line through it a ring, a ring with one flaw, a run, or nothing.
  void draw_lines(Square center, bool own_discs) {
    constexpr std::array<Square, 4> axes{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};
    for (const Square axis : axes) {
      const int way = chance(50) ? 1 : -1;
      const auto put_at = [&](int step, Cell cell) {
        put(center.row + way * step * axis.row, center.column + way * step * axis.column, cell);
      };
      const int shape = below(5);
      if (shape == 0) continue;
      const int end = chance(30) ? size_ - 1 : 1 + below(size_ - 1);
      for (int step = 1; step < (shape == 1 ? end : size_); ++step) put_at(step, other());
      if (shape <= 2) put_at(end, own_discs && chance(75) ? own() : Cell::empty);
    }
    position_.set(center, Cell::empty);
  }

  void draw_lines_on_empty_board() {
    const bool own_discs = chance(70);
    for (int count = 1 + below(2); count > 0; --count) draw_lines(any_square(), own_discs);
    add_walls();
  }

  /// Few moves, so that even the reference can look deep on a large board. One colour may prevail, which brings passes.
  void draw_lines_on_full_board() {
    constexpr std::array own_percents{3, 20, 50, 90};
    scatter(0, own_percents.at(below(own_percents.size())));
    for (int count = 2 + below(2); count > 0; --count) draw_lines(any_square(), true);
  }

  /// Leaves no opposing disc beside an empty square, so that the mover must pass.
  void take_away_moves() {
    for (int index = 0; index < size_ * size_; ++index) {
      if (position_.cells()[index] != Cell::empty) continue;
      for (int around = 0; around < 9; ++around) {
        const Square beside{(index / size_ + around / 3 + size_ - 1) % size_, (index + around % 3 + size_ - 1) % size_};
        if (position_.at(beside) == other()) position_.set(beside, own());
      }
    }
  }

  /// As many moves as a board can well hold: two squares in five.
  void draw_stripes() {
    const std::array stripes{Cell::empty, other(), own(), other(), Cell::empty};
    const bool by_row = chance(50);
    const int offset = below(stripes.size());
    for (int index = 0; index < size_ * size_; ++index) {
      const int stripe = chance(5) ? below(stripes.size()) : offset + (by_row ? index / size_ : index % size_);
      put(index / size_, index, stripes.at(stripe % stripes.size()));
    }
    add_walls();
  }

  std::mt19937 random_;
  int size_;
  bool walls_;
  Position position_;
  Variant rules_;
};

}  // namespace

Position random_position(std::uint64_t seed, int size, int index, Terrain terrain) {
  // Of four positions, one has walls and one is flat. Four is prime to board_kinds, so each kind gets its turn.
  const int turn = terrain == Terrain::mixed && index > 0 ? static_cast<int>((seed + size + index) % 4) : 0;
  const bool flat = topology_of(terrain) == Topology::flat || (turn == 3 && size <= max_flat_size);
  const bool walls = turn == 1 || (flat && terrain != Terrain::plain_flat && index % 3 == 2);
  std::seed_seq seeds{seed, seed >> 32, static_cast<std::uint64_t>(size), static_cast<std::uint64_t>(index)};
  return Maker(seeds, size, flat ? Topology::flat : Topology::torus, walls).make(index);
}

}  // namespace othorro::verify
