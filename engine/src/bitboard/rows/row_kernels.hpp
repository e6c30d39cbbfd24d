// The kernels for boards above 8x8: a vector for each row, and a lane for each position.
#pragma once

#include "bitboard/endgame/batched_endgame.hpp"
#include "bitboard/rows/row_endgame.hpp"
#include "bitboard/rows/row_flips.hpp"
#include "bitboard/rows/row_grid.hpp"
#include "bitboard/rows/row_rules.hpp"
#include "bitboard/sliced/slicer.hpp"
#include "bitboard/sliced/sorting_slicer.hpp"

namespace othorro::OTHORRO_ISA {

template <int Stride, Topology Geometry>
class RowKernels final : public Kernels<Stride> {
  using Layout = RowLanes<Stride>;
  using Rules = RowRules<Stride, Geometry>;
  using Flips = RowFlips<Stride, Geometry>;
  using Row = typename Layout::Row;
  using Lanes = typename Layout::Lanes;
  using Rows = typename Layout::Rows;
  using Boards = typename Layout::Boards;
  static constexpr int width = Layout::width;

 public:
  RowKernels(const Shape<Stride>& shape, const EvaluationWeights& weights)
      : Kernels<Stride>(shape, weights, width), size_(shape.size) {}

  [[gnu::noinline]] static Bits<Stride> moves_of(const Shape<Stride>& shape, const Board<Stride>& board) {
    Boards boards;
    Rows moves;
    spread(shape.size, board, boards);
    find_moves(shape, boards.mover, boards.other, moves);
    return first_lane(shape.size, moves);
  }

  static Board<Stride> after_move(const Shape<Stride>& shape, const Board<Stride>& board, int square) {
    Boards boards;
    spread(shape.size, board, boards);
    Flips::play(shape.size, boards, Layout::all(square), boards);
    return {first_lane(shape.size, boards.mover), first_lane(shape.size, boards.other)};
  }

  [[nodiscard]] Bits<Stride> legal_moves(const Board<Stride>& board) const override {
    return moves_of(this->shape(), board);
  }

  [[nodiscard]] int evaluate(const Board<Stride>& board) const override {
    Boards boards;
    std::array<std::int64_t, width> values;
    spread(size_, board, boards);
    describe_vector(boards, 1, Detail::evaluation_only, {nullptr, nullptr, nullptr, values.data(), width}, 0);
    return static_cast<int>(values[0]);
  }

  int expand(const Board<Stride>& board, Bits<Stride>& moves, int wanted, Detail detail, const Nodes<Stride>& nodes,
             int at) const override {
    assert(moves.any() && nodes.has_room_to_run_over(at + std::min(wanted, moves.count())));
    Boards parents, children;
    spread(size_, board, parents);
    int taken = 0;
    do {
      std::array<Row, width> squares{};
      Row* next = squares.data();
      const int count = moves.take(width, [&](int square) { *next++ = static_cast<Row>(square); });
      Flips::play(size_, parents, load<Lanes>(squares.data()), children);
      write_nodes(children, count, detail, nodes, at + taken);
      taken += count;
    } while (taken < wanted && moves.any());
    return taken;
  }

  void describe(const Nodes<Stride>& nodes, int count, Detail detail) const override {
    assert(detail != Detail::boards && nodes.has_room_to_run_over(count));
    for (int first = 0; first < count; first += width) {
      Boards boards;
      gather(
          nodes, [&](int lane) { return std::min(first + lane, count - 1); }, boards);
      describe_vector(boards, std::min(count - first, width), detail, nodes, first);
    }
  }

  void play_moves(const Nodes<Stride>& nodes, std::span<const NodeMove> moves, Detail detail,
                  const Nodes<Stride>& children) const override {
    const int count = static_cast<int>(moves.size());
    assert(children.has_room_to_run_over(count));
    for (int first = 0; first < count; first += width) {
      const auto move_in = [&](int lane) { return moves[std::min(first + lane, count - 1)]; };
      std::array<Row, width> squares;
      for (int lane = 0; lane < width; ++lane) squares[lane] = move_in(lane).square & (Stride * Stride - 1);
      Boards boards;
      gather(
          nodes, [&](int lane) { return move_in(lane).node; }, boards);
      Flips::play(size_, boards, load<Lanes>(squares.data()), boards);
      write_nodes(boards, std::min(count - first, width), detail, children, first);
    }
  }

  [[nodiscard]] std::unique_ptr<Slicer<Stride>> make_slicer() const override {
    return std::unique_ptr<Slicer<Stride>>(new BitSlicer<Stride, Geometry>(this->shape(), this->weights()));
  }

  [[nodiscard]] std::unique_ptr<SortingSlicer> make_sorting_slicer(const SortingSlicer::Task& task) const override {
    return new_sorting_slicer(task);
  }

  [[nodiscard]] std::unique_ptr<Endgame<Stride>> make_endgame() const override {
    std::unique_ptr<EndgameLayout<Stride>> layout(new RowEndgame<Stride, Geometry>(this->shape()));
    return std::unique_ptr<Endgame<Stride>>(new BatchedEndgame<Stride>(this->shape(), std::move(layout)));
  }

 private:
  OTHORRO_INLINE static void spread(int size, const Board<Stride>& board, Boards& boards) {
    Layout::spread(size, board.mover, boards.mover);
    Layout::spread(size, board.other, boards.other);
  }

  OTHORRO_INLINE static Bits<Stride> first_lane(int size, const Rows& rows) {
    Bits<Stride> bits{};
    for (int row = 0; row < size; ++row) bits.add_to_row(row, rows[row][0]);
    return bits;
  }

  /// Puts the board of nodes[node_in(lane)] in each lane.
  template <class NodeIn>
  OTHORRO_INLINE void gather(const Nodes<Stride>& nodes, const NodeIn& node_in, Boards& boards) const {
    Layout::gather(
        size_, [&](int lane) { return &nodes.mover[node_in(lane)]; }, boards.mover);
    Layout::gather(
        size_, [&](int lane) { return &nodes.other[node_in(lane)]; }, boards.other);
  }

  [[gnu::noinline]] static void find_moves(const Shape<Stride>& shape, const Rows& mover, const Rows& other,
                                           Rows& moves) {
    Rules::legal_moves(
        shape.size, mover, other, [&](int row) { return Layout::row_of(shape.open, row); }, moves);
  }

  /// Writes a vector of nodes, from nodes[at] on.
  OTHORRO_INLINE void write_nodes(const Boards& boards, int count, Detail detail, const Nodes<Stride>& nodes,
                                  int at) const {
    if (gives_boards(detail)) {
      Layout::scatter(size_, boards.mover, nodes.mover + at);
      Layout::scatter(size_, boards.other, nodes.other + at);
    }
    if (detail != Detail::boards) describe_vector(boards, count, detail, nodes, at);
  }

  /// Writes all but their boards.
  [[gnu::noinline]] void describe_vector(const Boards& boards, int count, Detail detail, const Nodes<Stride>& nodes,
                                         int at) const {
    Rows moves, threats;  // The threats are the moves that the other side would have.
    if (gives_evaluation(detail)) {
      const auto open = [&](int row) { return Layout::row_of(this->shape().open, row); };
      Rules::legal_moves(size_, boards.mover, boards.other, open, moves, threats);
    } else {
      find_moves(this->shape(), boards.mover, boards.other, moves);
    }
    if (gives_boards(detail)) Layout::scatter(size_, moves, nodes.moves + at);
    std::array<std::int64_t, width> values{};
    if (gives_evaluation(detail)) add_evaluation(boards, count, moves, threats, values.data());
    if (!gives_evaluation(detail) || detail == Detail::ranking)
      Layout::add_weighted(values.data(), Layout::count(size_, moves), 1);
    std::copy(values.begin(), values.end(), nodes.value + at);
  }

  OTHORRO_INLINE void add_evaluation(const Boards& boards, int count, const Rows& moves, const Rows& threats,
                                     std::int64_t* values) const {
    const Rows& mover = boards.mover;
    const Rows& other = boards.other;
    if constexpr (Geometry == Topology::torus) {
      if (const Model* model = this->model()) {
        return TorusForecast<RowGrid<Stride>>::forecast(*model, RowGrid<Stride>(size_), mover, other, moves, threats,
                                                        count, values);
      }
    }
    const EvaluationWeights& weights = this->weights();
    if (weights == EvaluationWeights{}) {
      // A move is on an empty square, so a side's discs and its moves can be counted together.
      const Lanes lead = Layout::count(size_, [&](int row) { return mover[row] | moves[row]; }) -
                         Layout::count(size_, [&](int row) { return other[row] | threats[row]; });
      return Layout::add_weighted(values, lead, 1);
    }
    Layout::add_weighted(values, Layout::count(size_, moves) - Layout::count(size_, threats), weights.mobility);
    Layout::add_weighted(values, Layout::count(size_, mover) - Layout::count(size_, other), weights.material);
    if (weights.frontier == 0) return;

    Rows empty, frontier;
    Layout::fill(size_, empty,
                 [&](int row) { return and_neither(Layout::row_of(this->shape().open, row), mover[row], other[row]); });
    Rules::neighbours(size_, empty, frontier);
    const Lanes lead = Layout::count(size_, [&](int row) { return mover[row] & frontier[row]; }) -
                       Layout::count(size_, [&](int row) { return other[row] & frontier[row]; });
    Layout::add_weighted(values, lead, weights.frontier);
  }

  int size_;
};

}  // namespace othorro::OTHORRO_ISA
