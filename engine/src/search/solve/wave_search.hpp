// The solver's middle plies: an alpha-beta that follows many lines at once, so that their endings fill the batches.
//
// Depth first, the batches would get one ending at a time, and most lanes would idle. So this search keeps its tree.
// Each wave walks it, takes every live line down to its next ending, and settles those endings together.
//
//              root                 A move starts while earlier ones are still open, if those will probably all fail.
//          /    |    \    .         Here a, b and c look bad, so they run side by side, and d waits.
//         a     b     c     d
//         |     |    / \            The first reply should refute a move, so it runs alone. Under c it has failed: the
//         a1    b1  c1  c2          next is tried, and no move after c goes on until c is settled.
#pragma once

#include <functional>

#include "search/solve/candidates.hpp"
#include "search/solve/endings.hpp"

namespace othorro {

template <int Stride>
class WaveSearch {
 public:
  /// It adds its nodes to `nodes`.
  WaveSearch(const Kernels<Stride>& kernels, int endgame_empties, ScoreTable<Stride> table,
             Candidates<Stride>& candidates, Endings<Stride>& endings, std::uint64_t& nodes)
      : kernels_(kernels),
        endgame_empties_(endgame_empties),
        table_(table),
        candidates_(candidates),
        endings_(endings),
        nodes_(nodes) {}

  static constexpr std::size_t bytes() { return sizeof(Memory); }

  /// `hint` is the move to try first. After each wave it gives up, with no result, if `is_needless`.
  [[gnu::noinline]] std::optional<ScoreBound> search(const Board<Stride>& board, const TargetQuestion& question,
                                                     int hint, const std::function<bool()>& is_needless) {
    assert(question.empties > endgame_empties_ && question.empties <= max_wave_empties<Stride>);
    reset(question);
    Node root;
    root.start(board, {.hash = board.hash()});
    open(root, question, hint);
    while (!advance(root, question)) {
      for (Queue& queue : memory_->queues) settle(queue);
      ++wave_;
      if (is_needless()) return std::nullopt;
    }
    return ScoreBound{root.bound, root.best_square};
  }

 private:
  /// In percent. A move waits while the open moves before it are more likely than this to reach the target.
  static constexpr int most_waste = 15;
  /// Once this many nodes are open, only the first line goes on. It may still open a move and a pass for each empty
  /// square.
  static constexpr int most_open = Stride == 8 ? 1024 : 256;

  enum class State : std::uint8_t { fresh, open, queued, settled };
  struct Node;
  using Children = std::array<Node, max_wave_empties<Stride>>;

  struct Node {
    Board<Stride> board;
    Word hash;
    State state;
    /// These four are copied from the node's Candidate.
    bool expected;
    bool is_hopeless;
    std::uint8_t chance;
    std::uint16_t square;
    /// Open: its children, of which those before `first` have all failed.
    std::uint8_t first;
    std::uint8_t count;
    bool passes;
    Children* children;
    /// Queued: its slot in the queue, and the wave that will settle it.
    std::uint8_t slot;
    int wave;
    /// Settled: its ScoreBound. Open: the best bound so far.
    int bound;
    int best_square;

    void start(const Board<Stride>& after, const Candidate& move) {
      board = after;
      hash = move.hash;
      state = State::fresh;
      expected = move.reply_expected;
      is_hopeless = move.reply_is_hopeless;
      chance = static_cast<std::uint8_t>(move.chance);
      square = static_cast<std::uint16_t>(move.square);
    }
  };
  static_assert(std::is_trivial_v<Node>, "making room for nodes must not touch it");

  /// The endings of a wave that share a target. There are two queues, since a pass changes the side to move.
  struct Queue {
    TargetQuestion question;
    int count;
    int expected_count;
    std::array<Board<Stride>, max_endgame_batch> boards;
    std::array<Word, max_endgame_batch> hashes;
    std::array<int, max_endgame_batch> bounds;
    /// By hash, the slot where an equal board may be. Two orders of the same moves often come in one wave.
    std::array<std::uint8_t, 4 * max_endgame_batch> slots{};
  };

  /// Room for the worst case. The system allocates only the pages that are touched.
  struct Memory {
    std::array<Queue, 2> queues;
    std::array<Children, most_open + 2 * max_wave_empties<Stride>> families;
  };

  /// Clears all the state, since the last search may have been interrupted.
  void reset(const TargetQuestion& question) {
    if (!memory_) memory_.reset(new Memory);
    for (const int target : {question.target, 1 - question.target}) {
      Queue& queue = queue_for(target);
      queue.question = {endgame_empties_, target, false};
      queue.count = queue.expected_count = 0;
    }
    free_.clear();
    families_used_ = wave_ = 0;
  }

  /// Of two targets that add up to 1, one is even.
  Queue& queue_for(int target) { return memory_->queues[target & 1]; }

  [[nodiscard]] bool is_crowded() const {
    return memory_->queues[0].count == max_endgame_batch || memory_->queues[1].count == max_endgame_batch ||
           families_used_ - std::ssize(free_) >= most_open;
  }

  /// Takes a node as far as it can go in this wave. These functions return whether it is settled.
  bool advance(Node& node, const TargetQuestion& question) {
    if (node.state == State::queued && node.wave == wave_)
      return accept(node, queue_for(question.target).bounds[node.slot]);
    if (node.state == State::fresh || node.state == State::queued) {  // A line that waited has missed its wave.
      ++nodes_;
      const auto known = table_.find(node.board, node.hash, question.target);
      if (known.bound) return accept(node, *known.bound);
      if (question.empties == endgame_empties_) return enqueue(node, question);
      if (open(node, question, known.move)) return true;
    }
    return node.state == State::settled || advance_children(node, question);
  }

  bool advance_children(Node& node, const TargetQuestion& question) {
    bool waiting = false;
    int waste = 0;
    for (int at = node.first; at < node.count && !(waiting && (waste > most_waste || is_crowded())); ++at) {
      Node& child = (*node.children)[at];
      if (!advance(child,
                   node.passes ? question.after_pass() : question.after_move(child.expected, child.is_hopeless))) {
        waiting = true;
        const bool has_stumbled = child.state == State::open && child.first > 0;
        waste += has_stumbled ? 100 : child.chance;
        continue;
      }
      const int bound = -child.bound;
      if (bound >= question.target) return finish(node, question, {bound, child.square});
      node.bound = std::max(node.bound, bound);
      if (!waiting) node.first = at + 1;
    }
    return !waiting && finish(node, question, {node.bound});
  }

  /// Lists a node's children, unless that settles it.
  [[gnu::noinline]] bool open(Node& node, const TargetQuestion& question, int hint) {
    const Bits<Stride> moves = kernels_.legal_moves(node.board);
    if (!moves.any()) {
      const Board<Stride> passed = node.board.passed();
      if (!kernels_.legal_moves(passed).any())
        return finish(node, question, {kernels_.shape().final_score(node.board)});
      make_room(node, 1, true).front().start(passed, {.hash = passed.hash(), .square = Record::no_move});
      return false;
    }
    const auto [list, cutoff] = candidates_.list(node.board, moves, question, hint);
    if (cutoff) return finish(node, question, *cutoff);
    Node* child = make_room(node, list.size(), false).data();
    for (const Candidate& move : list) child++->start(candidates_.after(move), move);
    return false;
  }

  Children& make_room(Node& node, std::size_t count, bool passes) {
    if (free_.empty()) free_.push_back(&memory_->families.at(families_used_++));
    node.children = free_.back();
    free_.pop_back();
    node.state = State::open;
    node.first = 0;
    node.count = static_cast<std::uint8_t>(count);
    node.passes = passes;
    node.bound = -kernels_.shape().open_count;
    return *node.children;
  }

  bool enqueue(Node& node, const TargetQuestion& question) {
    Queue& queue = queue_for(question.target);
    std::uint8_t& slot = queue.slots[node.hash % queue.slots.size()];
    if (slot >= queue.count || queue.boards[slot] != node.board) {
      assert(queue.count < max_endgame_batch);
      slot = static_cast<std::uint8_t>(queue.count++);
      queue.boards[slot] = node.board;
      queue.hashes[slot] = node.hash;
      queue.expected_count += question.expected ? 1 : 0;
    }
    node.state = State::queued;
    node.slot = slot;
    node.wave = wave_ + 1;
    return false;
  }

  void settle(Queue& queue) {
    if (queue.count == 0) return;
    queue.question.expected = 2 * queue.expected_count > queue.count;
    endings_.settle(std::span(queue.boards).first(queue.count), queue.question, queue.bounds.data());
    for (int at = 0; at < queue.count; ++at) {
      table_.store(queue.boards[at], queue.hashes[at], queue.question, {queue.bounds[at]});
    }
    queue.count = queue.expected_count = 0;
  }

  static bool accept(Node& node, int bound) {
    node.state = State::settled;
    node.bound = bound;
    return true;
  }

  bool finish(Node& node, const TargetQuestion& question, ScoreBound result) {
    release(node);
    table_.store(node.board, node.hash, question, result);
    node.best_square = result.square;
    return accept(node, result.bound);
  }

  void release(const Node& node) {
    if (node.state != State::open) return;
    for (int at = node.first; at < node.count; ++at) release((*node.children)[at]);
    free_.push_back(node.children);
  }

  const Kernels<Stride>& kernels_;
  int endgame_empties_;
  ScoreTable<Stride> table_;
  Candidates<Stride>& candidates_;
  Endings<Stride>& endings_;
  std::uint64_t& nodes_;
  std::unique_ptr<Memory> memory_;
  std::vector<Children*> free_;
  int families_used_ = 0;
  int wave_ = 0;
};

}  // namespace othorro
