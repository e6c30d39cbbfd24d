// Many boards at once. All but their searches keep the GIL, so that threads cannot see a batch half way through a step.
#include "othorro/batch.hpp"

#include "bindings/module.hpp"
#include "bindings/options.hpp"
#include "othorro/labels.hpp"

namespace othorro::python {
namespace {

/// A batch that remembers where its boards began.
class Boards : public Batch {
 public:
  /// One start for all the boards, or one for each.
  Boards(std::vector<Position> starts, std::size_t count, const EngineOptions& options)
      : Batch(starts.size() == 1 ? Batch(starts.front(), count, options) : Batch(starts, options)),
        starts_(std::move(starts)) {}

  void reset(std::span<const std::size_t> boards) {
    if (starts_.size() == 1) return set(boards, starts_.front());
    for (const std::size_t& board : boards) set({&board, 1}, starts_.at(board));
  }

  [[nodiscard]] std::vector<Position> positions() const {
    std::vector<Position> all;
    all.reserve(count());
    for (std::size_t board = 0; board < count(); ++board) all.push_back(position(board));
    return all;
  }

  /// Sets each item to value_of(board).
  template <class Item, class ValueOf>
  void fill(const Array<Item>& array, const ValueOf& value_of) const {
    if (array.size() != count()) throw Error("expected an item for each board");
    Item* const items = array.data();
    for (std::size_t board = 0, end = count(); board < end; ++board) items[board] = value_of(board);
  }

 private:
  std::vector<Position> starts_;
};

void make_boards(Boards* place, const std::vector<RawPosition>& raw, std::size_t count, const RawEngine& engine) {
  std::vector<Position> starts;
  starts.reserve(raw.size());
  for (const RawPosition& start : raw) starts.push_back(from_raw(start));
  new (place) Boards(std::move(starts), count, engine_options(engine));
}

/// Searches each board to `depth`, or with none solves it.
void label(const Boards& boards, std::optional<int> depth, const RawSearch& how, bool any_best, bool first_best,
           const RawEngine& engine, const Function& progress, const Array<int>& values, const Array<int>& actions,
           const Array<std::uint64_t>& nodes, const Array<bool>& are_first) {
  LongCall call(progress);
  const std::vector<Position> positions = boards.positions();
  const SearchOptions search = search_options(how);
  const LabelOptions options{engine_options(engine), call.stop(), call.on_share(), any_best, first_best};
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
      .def("position", [](const Boards& boards, std::size_t board) { return to_raw(boards.position(board)); })
      .def("play", [](Boards& boards, const Array<const int>& actions) { boards.play(items_of(actions)); })
      .def("reset", [](Boards& boards, const Array<const std::size_t>& which) { boards.reset(items_of(which)); })
      .def("set",
           [](Boards& boards, std::size_t board, const RawPosition& raw) {
             boards.set({&board, 1}, from_raw(raw));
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
