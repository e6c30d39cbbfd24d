// The kernels for boards of up to 8x8: a whole position in each lane of a vector.
#pragma once

#include "bitboard/endgame/batched_endgame.hpp"
#include "bitboard/sliced/slicer.hpp"
#include "bitboard/sliced/sorting_slicer.hpp"
#include "bitboard/word/word_endgame.hpp"
#include "bitboard/word/word_flips.hpp"
#include "bitboard/word/word_forecast.hpp"
#include "bitboard/word/word_rules.hpp"
#include "bitboard/word/word_symmetry.hpp"

namespace othorro::OTHORRO_ISA {

/// The learned evaluation of the first `count` lanes.
[[gnu::noinline]] inline Words forecast(const LearnedEvaluation& evaluation, Words mover, Words other, Words moves,
                                        Words threats, int count) {
  std::array<Word, lanes> values{};
  for (int lane = 0; lane < count; ++lane) {
    values[lane] = forecast(evaluation, {mover[lane], other[lane], moves[lane], threats[lane]});
  }
  return load(values.data());
}

template <int N, Topology Geometry>
class WordKernels final : public Kernels<8> {
 public:
  WordKernels(const Shape<8>& shape, const EvaluationWeights& weights)
      : Kernels(shape, weights, lanes), is_weighted_(weights != EvaluationWeights{}) {}

  [[gnu::noinline]] static Bits<8> moves_of(const Shape<8>& shape, const Board<8>& board) {
    return {Rules::legal_moves(spread(board.mover), spread(board.other), spread(shape.open))[0]};
  }

  static Board<8> after_move(const Shape<8>& /*shape*/, const Board<8>& board, int square) {
    const Boards after = Flips::play(spread(board), broadcast(square));
    return {{after.mover[0]}, {after.other[0]}};
  }

  [[nodiscard]] Bits<8> legal_moves(const Board<8>& board) const override { return moves_of(shape(), board); }

  [[nodiscard]] int evaluate(const Board<8>& board) const override {
    const Words moves = spread(legal_moves(board));
    const Words threats = spread(legal_moves(board.passed()));
    const Words mover = spread(board.mover);
    const Words other = spread(board.other);
    return static_cast<int>(is_learned() ? forecast(*learned(), mover, other, moves, threats, 1)[0]
                                         : weighted_sum(mover, other, moves, threats)[0]);
  }

  int expand(const Board<8>& board, Bits<8>& moves, int wanted, Detail detail, const Nodes<8>& nodes,
             int at) const override {
    assert(moves.any() && nodes.has_room_to_run_over(at + std::min(wanted, moves.count())));
    if (detail == Detail::boards) return expand<Detail::boards>(board, moves, wanted, nodes, at);
    if (!gives_evaluation(detail)) return expand<Detail::moves>(board, moves, wanted, nodes, at);
    return expand<Detail::evaluation>(board, moves, wanted, nodes, at, detail == Detail::ranking);
  }

  [[gnu::noinline]] void describe(const Nodes<8>& nodes, int count, Detail detail) const override {
    assert(detail != Detail::boards && nodes.has_room_to_run_over(count));
    for (int first = 0; !gives_evaluation(detail) && first < count; first += lanes) {
      describe_vector<Detail::moves>(load_boards(nodes, first), count - first, nodes, first, false);
    }
    for (int first = 0; gives_evaluation(detail) && first < count; first += lanes) {
      describe_vector<Detail::evaluation>(load_boards(nodes, first), count - first, nodes, first,
                                          detail == Detail::ranking);
    }
  }

  void play_moves(const Nodes<8>& nodes, std::span<const NodeMove> moves, Detail detail,
                  const Nodes<8>& children) const override {
    const int count = static_cast<int>(moves.size());
    assert(children.has_room_to_run_over(count));
    for (int first = 0; first < count; first += lanes) {
      Words mover{}, other{}, square{};
#pragma GCC unroll 8
      for (int lane = 0; lane < lanes; ++lane) {
        const NodeMove move = moves[std::min(first + lane, count - 1)];
        mover[lane] = nodes.mover[move.node].words[0];
        other[lane] = nodes.other[move.node].words[0];
        square[lane] = move.square;
      }
      store_boards(Flips::play({mover, other}, square & 63), children, first);
    }
    if (detail != Detail::boards) describe(children, count, detail);
  }

  /// It does not pay below 7x7, where weights tie too often, or with two lanes, which are no quicker than scalar code.
  bool turn_alike(const Nodes<8>& nodes, int count) const override {
    assert(shape().is_symmetric() && nodes.has_room_to_run_over(count));
    constexpr bool is_quicker = Geometry == Topology::torus && N >= 7 && lanes > 2;
    if constexpr (is_quicker) {
      for (int at = 0; at < count; at += lanes)
        store_boards(WordSymmetry<N>::turned(load_boards(nodes, at)), nodes, at);
    }
    return is_quicker;
  }

  [[nodiscard]] std::unique_ptr<Slicer<8>> make_slicer() const override {
    return std::unique_ptr<Slicer<8>>(new BitSlicer<8, Geometry>(shape(), weights()));
  }

  [[nodiscard]] std::unique_ptr<SortingSlicer> make_sorting_slicer(const SortingSlicer::Task& task) const override {
    return new_sorting_slicer(task);
  }

  [[nodiscard]] std::unique_ptr<Endgame<8>> make_endgame() const override {
    std::unique_ptr<EndgameLayout<8>> layout(new WordEndgame<N, Geometry>(shape()));
    return std::unique_ptr<Endgame<8>>(new BatchedEndgame<8>(shape(), std::move(layout)));
  }

 private:
  using Rules = WordRules<N, Geometry>;
  using Flips = WordFlips<N, Geometry>;
  using Boards = typename Flips::Boards;

  OTHORRO_INLINE static Words spread(Bits<8> bits) { return broadcast(bits.words[0]); }
  OTHORRO_INLINE static Boards spread(const Board<8>& board) { return {spread(board.mover), spread(board.other)}; }
  [[nodiscard]] OTHORRO_INLINE Words open() const { return spread(shape().open); }

  /// `threats` are the moves that the other side would have.
  [[nodiscard, gnu::noinline, gnu::cold]] Words weighted_sum(Words mover, Words other, Words moves,
                                                             Words threats) const {
    const Words frontier = Rules::neighbours(and_neither(open(), mover, other));
    return (count_bits(moves) - count_bits(threats)) * static_cast<Word>(weights().mobility) +
           (count_bits(mover) - count_bits(other)) * static_cast<Word>(weights().material) +
           (count_bits(mover & frontier) - count_bits(other & frontier)) * static_cast<Word>(weights().frontier);
  }

  [[nodiscard]] OTHORRO_INLINE bool is_learned() const { return Geometry == Topology::flat && learned() != nullptr; }

  template <std::size_t... Lane>
  OTHORRO_INLINE static Words swap_halves(Words x, std::index_sequence<Lane...>) {
    return __builtin_shufflevector(x, x, (Lane ^ lanes / 2)...);
  }
  OTHORRO_INLINE static Words swap_halves(Words x) { return swap_halves(x, std::make_index_sequence<lanes>()); }

  OTHORRO_INLINE static Boards load_boards(const Nodes<8>& nodes, int at) {
    return {load(nodes.mover + at), load(nodes.other + at)};
  }
  OTHORRO_INLINE static void store_boards(const Boards& boards, const Nodes<8>& nodes, int at) {
    store(nodes.mover + at, boards.mover);
    store(nodes.other + at, boards.other);
  }

  /// Writes the moves and values of a vector of nodes. `count` lanes are in use, or all of them if it exceeds `lanes`.
  template <Detail Wanted>
  OTHORRO_INLINE void describe_vector(const Boards& boards, int count, const Nodes<8>& nodes, int at,
                                      bool ranking) const {
    const auto [mover, other] = boards;
    if constexpr (Wanted == Detail::moves) {
      const Words replies = Rules::legal_moves(mover, other, open());
      store(nodes.moves + at, replies);
      store(nodes.value + at, count_bits(replies));
    } else if constexpr (Wanted == Detail::evaluation) {
      Words replies, threats;
      if (N == 8 && count <= lanes / 2) {  // The idle half of the vector finds the other side's moves.
        const auto is_first_half = Words(lane_numbers() < lanes / 2);
        replies = Rules::legal_moves(select(is_first_half, mover, swap_halves(other)),
                                     select(is_first_half, other, swap_halves(mover)), open());
        threats = swap_halves(replies);
      } else {
        replies = Rules::legal_moves(mover, other, open());
        threats = Rules::legal_moves(other, mover, open());
      }
      // A move is on an empty square, so a side's discs and its moves can be counted together.
      const Words value = is_learned()   ? forecast(*learned(), mover, other, replies, threats, std::min(count, lanes))
                          : is_weighted_ ? weighted_sum(mover, other, replies, threats)
                                         : count_bits(mover | replies) - count_bits(other | threats);
      store(nodes.moves + at, replies);
      store(nodes.value + at, ranking ? value + count_bits(replies) : value);
    }
  }

  /// Most calls of expand() make one vector. If this were inlined in its loop, all the constants would go on the stack.
  template <Detail Wanted>
  [[gnu::noinline]] Word expand_vector(const Board<8>& parent, Word moves, int count, const Nodes<8>& nodes, int at,
                                       bool ranking) const {
    const Boards children = Flips::play(spread(parent), take_squares<N>(moves));
    store_boards(children, nodes, at);
    describe_vector<Wanted>(children, count, nodes, at, ranking);
    return moves;
  }

  template <Detail Wanted>
  OTHORRO_INLINE int expand(const Board<8>& parent, Bits<8>& moves, int wanted, const Nodes<8>& nodes, int at,
                            bool ranking = false) const {
    Word left = moves.words[0];
    const int available = std::popcount(left);
    int taken = 0;
    do {
      left = expand_vector<Wanted>(parent, left, available - taken, nodes, at + taken, ranking);
      taken += lanes;
    } while (taken < std::min(wanted, available));
    moves.words[0] = left;
    return std::min(taken, available);
  }

  bool is_weighted_;
};

}  // namespace othorro::OTHORRO_ISA
