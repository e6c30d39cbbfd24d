// Minmax, with an evaluation that takes many boards at once.
//
// Nothing is pruned, so the order of the work is free: each ply is a buffer of positions, which the kernels fill from
// many parents. A weighted sum has its last plies done in bit slices. Any other evaluation gets a full buffer of
// leaves. On several threads, each takes a share of the first ply that has enough positions.
#pragma once

#include <cmath>
#include <mutex>

#include "base/runtime/team.hpp"
#include "bitboard/sorters.hpp"
#include "search/alpha_beta.hpp"

namespace othorro {

template <int Stride>
class Minmax final : public AlphaBeta<Stride> {
  using Base = AlphaBeta<Stride>;

 public:
  Minmax(Evaluator<Stride> evaluator, const Position& position, const SearchOptions& options)
      : Base(std::move(evaluator), position, options, true),
        sorters_(
            this->kernels_, SortingSlicer::Walk::minmax, options.whole_board,
            [this](std::span<const std::int64_t> values, const std::uint64_t* tags) { raise_tagged(values, tags); },
            options.stop),
        position_(position) {}

 private:
  /// Positions with the same depth to go, and the turn that leads to each from the ply above.
  struct Ply {
    explicit Ply(int size) : capacity(size), nodes(size), turns(new NodeMove[size]) {}

    int capacity;
    NodeArray<Stride> nodes;
    std::unique_ptr<NodeMove[]> turns;
    int count = 0;
  };

  /// Each thread gets about so many positions of the ply that is shared, so that they finish close together.
  static constexpr int positions_for_a_thread = 32;

  /// The lowest plies fill the slices many times over, so that few are part empty. Large boards must save memory.
  [[nodiscard]] int capacity_at(int depth) const {
    const int least = this->options_.threads > 1 ? 4096 : 64;
    if (Stride <= 16) return depth <= 3 ? 4096 : least;
    return std::max(depth <= 1 ? max_sliced_positions : 0, least);
  }

  /// Makes empty plies for `count` positions with that depth to go, and for those below them.
  void make_plies(int count, int depth) {
    plies_.clear();
    for (int left = 0; left <= depth; ++left) plies_.emplace_back(left < depth ? capacity_at(left) : count);
  }

  void value_moves(int depth) override {
    auto& moves = this->root_moves_;
    make_plies(static_cast<int>(moves.size()), depth - 1);
    whole_depth_ = depth;
    Ply& top = plies_.back();
    for (const auto& move : moves) top.nodes.set_board(top.count++, move.board);
    resolve(depth - 1);
    this->report_progress(moves.size());
    int smallest = sorters_.smallest_size();
    for (const auto& member : members_) smallest = std::min(smallest, member->sorters_.smallest_size());
    if (smallest < position_.size() && this->options_.on_smaller_board) this->options_.on_smaller_board(smallest);
    auto* best = &moves.front();
    for (int at = 0; at < top.count; ++at) {
      moves[at].value = -static_cast<Score>(top.nodes.value[at]);
      if (moves[at].value > best->value) best = &moves[at];
    }

    // The buffers keep no lines. Alpha-beta finds this one for a small part of the work, which is not counted.
    const std::uint64_t counted = this->nodes_ + 1;
    if (depth > 1) this->value_move(*best, depth, best->value - 1);
    this->nodes_ = counted;
  }

  [[nodiscard]] int ply_at(int depth) const { return whole_depth_ - depth; }

  /// Sets the value of each position in a ply. The plies below it are empty.
  void resolve(int depth) {
    Ply& ply = plies_[depth];
    if (is_for_sharing(depth)) return share(depth);
    this->nodes_ += ply.count;
    this->pacer_.advance(ply.count);
    if (depth == 0) return this->evaluator_.evaluate(ply.nodes, ply.count, ply_at(0));

    const bool slices = this->evaluator_.traits().is_sliced && ply.count >= min_sliced_positions;
    if (slices && depth == 1) return slice_last_ply(ply);
    this->kernels_.describe(ply.nodes, ply.count, Detail::moves);
    settle_without_turns(depth, slices && depth == 2);

    for (int at = 0; at < ply.count; ++at) {
      for (bool more = ply.nodes.value[at] == -infinity; more;) {
        more = add_turns(depth, at);
        if (plies_[depth - 1].count == plies_[depth - 1].capacity) back_up(depth);
      }
      if (&ply == &plies_.back()) this->report_progress(at);
    }
    back_up(depth);
  }

  /// A ply is shared once it is large or near the leaves, unless the work under it is less than that of waking a
  /// thread.
  [[nodiscard]] bool is_for_sharing(int depth) const {
    const int threads = this->options_.threads, count = plies_[depth].count;
    if (threads == 1 || depth == 0 || (count < positions_for_a_thread * threads && depth > 2)) return false;
    return count * growth(depth) * position_.size() * position_.size() >
           (this->evaluator_.traits().may_be_slow ? 1e4 : 1e7);
  }

  /// About how many positions lie so many plies under one.
  [[nodiscard]] double growth(int plies) const {
    return std::pow(static_cast<double>(std::max<std::size_t>(this->root_moves_.size(), 4)), plies);
  }

  /// Guided self-scheduling: the threads take ever smaller parts of the ply, and each resolves its own.
  [[gnu::noinline]] void share(int depth) {
    if (!team_) start_team();
    const Ply& ply = plies_[depth];
    std::mutex taking;
    int taken = 0;
    // A part should fill the slices several times, unless that leaves a thread idle.
    const int threads = team_->size();
    const double for_slices = std::min(4.0 * max_sliced_positions / growth(depth - 2), ply.count / (4.0 * threads));
    const int least = std::max(ply.count / (positions_for_a_thread * threads), static_cast<int>(for_slices)) + 1;
    const auto take_part = [&] {
      const std::scoped_lock lock(taking);
      const int left = ply.count - taken, part = std::min(left, std::max(left / (2 * threads), least));
      return std::pair(std::exchange(taken, taken + part), part);
    };
    team_->run([&](int number) {
      Minmax& member = *members_[number];
      member.whole_depth_ = whole_depth_;
      member.make_plies(ply.count, depth);
      Ply& part = member.plies_.back();
      for (int first = 0; std::tie(first, part.count) = take_part(), part.count > 0;) {
        for (int at = 0; at < part.count; ++at) part.nodes.set_board(at, ply.nodes.board(first + at));
        member.resolve(depth);
        std::copy_n(part.nodes.value, part.count, ply.nodes.value + first);
      }
    });
    for (const auto& member : members_) this->nodes_ += std::exchange(member->nodes_, 0);
  }

  void start_team() {
    team_.emplace(this->options_.threads, this->options_.stop);
    const SearchOptions alone{.stop = team_->stop_check(), .whole_board = this->options_.whole_board};
    while (std::ssize(members_) < team_->size())
      members_.push_back(std::make_unique<Minmax>(this->evaluator_, position_, alone));
  }

  /// Plays the turns that wait in the ply below, and empties it into the values of their parents.
  void back_up(int depth) {
    Ply& next = plies_[depth - 1];
    if (next.count == 0) return;
    play_turns(this->kernels_, plies_[depth].nodes, std::span(next.turns.get(), next.count), next.nodes);
    resolve(depth - 1);
    raise_parents(plies_[depth], next, -1);
  }

  /// Empties `children`. Their values count for their parents with that sign.
  static void raise_parents(const Ply& parents, Ply& children, int sign) {
    const int count = std::exchange(children.count, 0);
    for (int at = 0; at < count; ++at) {
      std::int64_t& value = parents.nodes.value[children.turns[at].node];
      value = std::max(value, sign * children.nodes.value[at]);
    }
  }

  // The rest are kept out of the recursion, whose frames would otherwise hold their boards.

  /// Values the finished games of a ply, and if it `sorts`, the positions that a sorting slicer takes. A position's tag
  /// is its place in the ply. The others get -infinity. The buffer of leaves is free to gather the finished games.
  [[gnu::noinline]] void settle_without_turns(int depth, bool sorts) {
    Ply& ply = plies_[depth];
    Ply& ends = plies_[0];
    for (int at = 0; at < ply.count;) {
      for (; at < ply.count && ends.count < ends.capacity; ++at) {
        const auto move_count = static_cast<int>(std::exchange(ply.nodes.value[at], -infinity));
        if (move_count == 0 && !this->kernels_.legal_moves(ply.nodes.board(at).passed()).any()) {
          ends.nodes.set_board(ends.count, ply.nodes.board(at));
          ends.turns[ends.count++] = {at, pass_index};
        } else if (sorts) {
          sorters_.add(ply.nodes, at, move_count, at);
        }
      }
      this->evaluator_.evaluate(ends.nodes, ends.count, ply_at(depth));
      raise_parents(ply, ends, 1);
    }
    if (sorts) this->nodes_ += sorters_.flush();
  }

  /// Adds as many of a node's turns as the ply below has room for, and tells whether any are left.
  [[gnu::noinline]] bool add_turns(int depth, int at) {
    Bits<Stride>& moves = plies_[depth].nodes.moves[at];
    Ply& next = plies_[depth - 1];
    NodeMove* turn = &next.turns[next.count];
    if (!moves.any()) *turn++ = {at, pass_index};
    moves.take(next.capacity - next.count, [&](int square) { *turn++ = {at, square}; });
    next.count = static_cast<int>(turn - next.turns.get());
    return moves.any();
  }

  [[gnu::noinline]] void slice_last_ply(const Ply& ply) {
    if (!slicer_) slicer_ = this->kernels_.make_slicer();
    this->nodes_ += slicer_->best_children(ply.nodes, ply.count, this->options_.stop);
  }

  void raise_tagged(std::span<const std::int64_t> children, const std::uint64_t* parent) {
    std::int64_t* const values = plies_[2].nodes.value;
    for (const std::int64_t child : children) values[*parent] = std::max(values[*parent], -child), ++parent;
  }

  /// By the depth that their positions have to go.
  std::vector<Ply> plies_;
  std::unique_ptr<Slicer<Stride>> slicer_;
  Sorters<Stride> sorters_;
  Position position_;
  int whole_depth_ = 0;
  /// On several threads, each has a search of its own.
  std::vector<std::unique_ptr<Minmax>> members_;
  std::optional<Team> team_;
};

}  // namespace othorro
