// The kernels for boards of up to 8x8: a whole position in each lane of a vector.
#pragma once

#include "bitboard/endgame/batched_endgame.hpp"
#include "bitboard/sliced/slicer.hpp"
#include "bitboard/sliced/sorting_slicer.hpp"
#include "bitboard/word/word_endgame.hpp"
#include "bitboard/word/word_flips.hpp"
#include "bitboard/word/word_grid.hpp"
#include "bitboard/word/word_network.hpp"
#include "bitboard/word/word_rules.hpp"
#include "bitboard/word/word_symmetry.hpp"

namespace othorro::OTHORRO_ISA {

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
    // Lane 0 is the mover's, and lane 1 the other side's.
    const Word mover = board.mover.words[0], other = board.other.words[0];
    const Words moves = Rules::legal_moves(Words{mover, other}, Words{other, mover}, open());
    if (is_flat && model() != nullptr) return forecast(*model()->network, {mover, other, moves[0], moves[1]});
    return static_cast<int>(slower_evaluation(broadcast(mover), broadcast(other), moves, broadcast(moves[1]), 1)[0]);
  }

  int expand(const Board<8>& board, Bits<8>& moves, int wanted, Detail detail, const Nodes<8>& nodes,
             int at) const override {
    assert(moves.any() && nodes.has_room_to_run_over(at + std::min(wanted, moves.count())));
    if (detail == Detail::boards) return expand<Detail::boards>(board, moves, wanted, nodes, at);
    if (is_flat && detail == Detail::mobility) return expand<mobility_detail>(board, moves, wanted, nodes, at);
    if (!gives_evaluation(detail)) return expand<Detail::moves>(board, moves, wanted, nodes, at);
    return expand<Detail::evaluation>(board, moves, wanted, nodes, at, detail == Detail::ranking);
  }

  [[gnu::noinline]] void describe(const Nodes<8>& nodes, int count, Detail detail) const override {
    assert(detail != Detail::boards && nodes.has_room_to_run_over(count));
    if (is_flat && detail == Detail::mobility) return describe<mobility_detail>(nodes, count);
    if (!gives_evaluation(detail)) return describe<Detail::moves>(nodes, count);
    describe<Detail::evaluation>(nodes, count, detail == Detail::ranking);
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

  static constexpr bool is_flat = Geometry == Topology::flat;
  static constexpr Detail mobility_detail = is_flat ? Detail::mobility : Detail::moves;

  OTHORRO_INLINE static Words spread(Bits<8> bits) { return broadcast(bits.words[0]); }
  OTHORRO_INLINE static Boards spread(const Board<8>& board) { return {spread(board.mover), spread(board.other)}; }
  [[nodiscard]] OTHORRO_INLINE Words open() const { return spread(shape().open); }

  /// `threats` are the moves that the other side would have.
  [[nodiscard]] OTHORRO_INLINE Words weighted_sum(Words mover, Words other, Words moves, Words threats) const {
    const Words frontier = Rules::neighbours(and_neither(open(), mover, other));
    return (count_bits(moves) - count_bits(threats)) * static_cast<Word>(weights().mobility) +
           (count_bits(mover) - count_bits(other)) * static_cast<Word>(weights().material) +
           (count_bits(mover & frontier) - count_bits(other & frontier)) * static_cast<Word>(weights().frontier);
  }

  /// The model's forecast or the weighted sum, for the first `count` lanes.
  [[nodiscard, gnu::noinline]] Words slower_evaluation(Words mover, Words other, Words moves, Words threats,
                                                       int count) const {
    if (model() == nullptr) return weighted_sum(mover, other, moves, threats);
    std::array<std::int64_t, lanes> values{};
    if constexpr (is_flat) {
      for (int lane = 0; lane < count; ++lane) {
        values[lane] = forecast(*model()->network, {mover[lane], other[lane], moves[lane], threats[lane]});
      }
    } else if constexpr (N >= torus::trained_sizes.front()) {
      TorusForecast<WordGrid<N>>::forecast(*model(), {}, {mover}, {other}, {moves}, {threats}, count, values.data());
    }
    return load(values.data());
  }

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
    } else if constexpr (Wanted == Detail::mobility) {
      constexpr Word corners = 0x8100000000000081;
      const Words replies = Rules::legal_moves(mover, other, open());
      const Words potential = count_bits(Rules::neighbours(other) & and_neither(open(), mover, other));
      store(nodes.moves + at, replies);
      store(nodes.value + at,
            sum_bytes(count_in_bytes(replies) + count_in_bytes(replies & corners)) | potential << Mobility::shift);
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
      const Words value = is_weighted_ || model() != nullptr
                              ? slower_evaluation(mover, other, replies, threats, std::min(count, lanes))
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
  OTHORRO_INLINE void describe(const Nodes<8>& nodes, int count, bool ranking = false) const {
    for (int first = 0; first < count; first += lanes) {
      describe_vector<Wanted>(load_boards(nodes, first), count - first, nodes, first, ranking);
    }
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
