// Many boards at once. All but their searches keep the GIL, so that threads cannot see a batch half way through a step.
#include "othorro/batch.hpp"

#include "bindings/module.hpp"
#include "bindings/options.hpp"
#include "othorro/labels.hpp"

namespace othorro::python {
namespace {

std::vector<Position> positions_of(const Batch& batch) {
  std::vector<Position> all;
  all.reserve(batch.count());
  for (std::size_t board = 0; board < batch.count(); ++board) all.push_back(batch.position(board));
  return all;
}

/// A batch that remembers where its boards began.
class Boards : public Batch {
 public:
  /// `starts` has one board for all, or one for each.
  Boards(Batch boards, Batch starts) : Batch(std::move(boards)), starts_(std::move(starts)) {}

  /// Those boards, which begin where they stand.
  [[nodiscard]] Boards take(std::span<const std::size_t> boards) const { return {select(boards), select(boards)}; }

  void reset(std::span<const std::size_t> boards) {
    if (starts_.count() == 1) return set(boards, starts_.position(0));
    for (const std::size_t& board : boards) set({&board, 1}, starts_.position(board));
  }

  [[nodiscard]] std::vector<Position> positions() const { return positions_of(*this); }
  [[nodiscard]] std::vector<Position> starts() const { return positions_of(starts_); }

  /// Sets each item to value_of(board).
  template <class Item, class ValueOf>
  void fill(const Array<Item>& array, const ValueOf& value_of) const {
    if (array.size() != count()) throw Error("expected an item for each board");
    Item* const items = array.data();
    for (std::size_t board = 0, end = count(); board < end; ++board) items[board] = value_of(board);
  }

 private:
  Batch starts_;
};

void make_boards(Boards* place, const std::vector<Position>& starts, std::size_t count, const RawEngine& engine) {
  const EngineOptions options = engine_options(engine);
  new (place) Boards(starts.size() == 1 ? Batch(starts.front(), count, options) : Batch(starts, options),
                     Batch(starts, options));
}

/// `cells` has a Cell for each square of each board, and `sides` is true where White is to move.
void set_cells(Boards& boards, const Array<const std::uint8_t>& cells, const Array<const bool>& sides) {
  Position position = boards.position(0);
  const std::size_t area = position.cells().size();
  if (cells.size() != boards.count() * area || sides.size() != boards.count())
    throw Error("expected a side and cells for each board");
  for (std::size_t board = 0; board < boards.count(); ++board) {
    std::copy_n(reinterpret_cast<const Cell*>(cells.data()) + board * area, area, position.edit_cells().begin());
    position.set_side(sides.data()[board] ? Side::white : Side::black);
    boards.set({&board, 1}, position);
  }
}

/// Searches each board to `depth`, or with none solves it.
void label(const Boards& boards, std::optional<int> depth, const RawSearch& how, bool any_best, bool first_best,
           const RawEngine& engine, const Function& progress, const Array<int>& values, const Array<int>& actions,
           const Array<std::uint64_t>& nodes, const Array<bool>& are_first) {
  LongCall call(progress);
  const std::vector<Position> positions = boards.positions();
  const SearchOptions search = search_options(how);
  const LabelOptions options{engine_options(engine), call.stop(), call.on_share(), any_best, first_best, true};
  const std::vector<Label> labels =
      call.run([&] { return depth ? search_each(positions, *depth, search, options) : solve_each(positions, options); },
               gil_for(search, options.engine.threads));

  boards.fill(values, [&](std::size_t board) { return labels[board].value; });
  boards.fill(are_first, [&](std::size_t board) { return labels[board].first_best; });
  boards.fill(nodes, [&](std::size_t board) { return labels[board].nodes; });
  boards.fill(actions, [&](std::size_t board) {
    const Move move = labels[board].best_move.value_or(Move::pass());
    return move.is_pass() ? boards.pass_action() : move.square().row * boards.size() + move.square().column;
  });
}

}  // namespace

void bind_batch(nb::module_& module) {
  using Bytes = Array<std::uint8_t>;
  nb::class_<Boards>(module, "Boards")
      .def("__init__", make_boards)
      .def("position", [](const Boards& boards, std::size_t board) { return boards.position(board); })
      .def("positions", &Boards::positions)
      .def("starts", &Boards::starts)
      .def("take",
           [](const Boards& boards, const Array<const std::size_t>& which) { return boards.take(items_of(which)); })
      .def("set_cells", set_cells)
      .def("play", [](Boards& boards, const Array<const int>& actions) { boards.play(items_of(actions)); })
      .def("reset", [](Boards& boards, const Array<const std::size_t>& which) { boards.reset(items_of(which)); })
      .def("set",
           [](Boards& boards, std::size_t board, const Position& position) {
             boards.set({&board, 1}, position);
           })
      .def("write_discs", [](const Boards& boards, const Bytes& discs) { boards.write_discs(items_of(discs)); })
      .def("write_legal_actions",
           [](const Boards& boards, const Bytes& masks) { boards.write_legal_actions(items_of(masks)); })
      .def("write_random_actions",
           [](const Boards& boards, std::uint64_t seed, const Array<int>& actions) {
             boards.write_random_actions(seed, items_of(actions));
           })
      .def("write_sides",
           [](const Boards& boards, const Array<std::int8_t>& sides) {
             boards.fill(sides, [all = boards.sides()](std::size_t board) { return all[board] == Side::white; });
           })
      .def("write_endings",
           [](const Boards& boards, const Array<bool>& over) {
             boards.fill(over, [all = boards.statuses()](std::size_t board) { return all[board] == Status::over; });
           })
      .def("write_scores",
           [](const Boards& boards, const Array<int>& scores) {
             boards.fill(scores, [&](std::size_t board) {
               return boards.statuses()[board] == Status::over ? boards.final_score(board) : 0;
             });
           })
      .def("label", label);
}

}  // namespace othorro::python
