// othorro search: the value and the best move, to a depth or in a time.
#include "commands/commands.hpp"

namespace othorro::cli {
namespace {

class Search : public CommandBase {
 public:
  [[nodiscard]] Help help() const override {
    return {"search",
            "Find the value and the best move",
            {"othorro search 10", "othorro search --time 2 --all-moves --moves c1c2",
             "othorro search 5 --algorithm minmax --backend reference", "othorro search 8 --order worst-first",
             "othorro search 14 --threads 2 --eval mobility=2,frontier=-1", "othorro search --selective --time 1"}};
  }

  void declare(Flags& flags) override {
    flags.text("DEPTH", depth_text_, "Plies to look ahead; with --time, the most");
    flags.seconds("--time SECONDS", seconds_, "Deepen until the time is up");
    declare_algorithm(flags, search_.algorithm, {Algorithm::minmax, Algorithm::alpha_beta, Algorithm::ordered},
                      "Default: ordered, or alpha-beta on the reference");
    flags.toggle("--selective", selective_,
                 "Look deeper, by the learned evaluation and ProbCut. The result is not exact");
    declare_order(flags, order_);
    declare_eval(flags, search_);
    flags.toggle("--all-moves", search_.all_moves, "Value every move");
    declare_whole_board(flags, search_.whole_board);
    positions_.declare(flags);
    declare_backend(flags, engine_options_);
    declare_isa(flags, engine_options_);
    flags.number("--threads N", search_.threads, 1, max_threads,
                 "For minmax and the ordered search (default: 1, so that node counts repeat)");
    declare_hash(flags, engine_options_);
    declare_json(flags, json_);
  }

  Exit run() override {
    if (depth_text_) depth_ = parse_number("DEPTH", *depth_text_, selective_ ? 1 : 0, max_depth);
    if (!depth_ && !seconds_) throw Error("search needs a DEPTH or --time SECONDS");
    apply_order(order_, search_);
    if (selective_) check_selective();
    Engine engine(engine_options_);
    return positions_.for_each(engine, [&](const Position& position) {
      if (selective_) {
        search_selectively(engine, position);
      } else {
        search(engine, position);
      }
      return Exit::done;
    });
  }

 private:
  [[nodiscard]] bool deepens() const { return seconds_ && depth_ != 0; }

  void search(const Engine& engine, const Position& position) const {
    const Stopwatch stopwatch;
    std::optional<SearchResult> deepest;
    SearchOptions options = search_;
    options.stop = interrupted;
    Progress progress(deepens() ? "searching" : fmt::format("searching to depth {}", depth_.value_or(0)));
    if (!deepens()) options.on_progress = [&](double share) { progress.show_share(share); };
    if (!depth_) progress.expect(seconds_->count());
    std::optional<int> smaller_board;
    options.on_smaller_board = [&](int size) { smaller_board = size; };
    options.on_depth = [&](const SearchResult& result) {
      if (!json_) print_row(engine, position, result, stopwatch.seconds() - result.ordering_seconds, !deepest);
      if (deepens()) progress.show_text(fmt::format("depth {}", result.depth + 1));
      deepest = result;
    };

    bool cut_short = false;
    try {
      if (deepens()) {
        deepest = engine.search_for(position, *seconds_, options, depth_.value_or(max_depth));
      } else {
        options.on_depth(engine.search(position, *depth_, options));
      }
    } catch (const Interrupted&) {
      if (!deepest) throw;
      cut_short = true;
    }
    print_result(position, *deepest, stopwatch.seconds() - deepest->ordering_seconds, cut_short, smaller_board);
    if (cut_short) throw Interrupted();
  }

  [[nodiscard]] std::string heading(const Engine& engine, const Position& position) const {
    const Algorithm algorithm = search_.algorithm.value_or(default_algorithm(engine_options_.backend));
    const bool threaded =
        algorithm != Algorithm::alpha_beta && engine_options_.backend == Backend::bitboard && search_.threads > 1;
    return fmt::format("{}; {} search{}, {}{}{}\n", describe(position), to_string(algorithm),
                       describe_variation(search_.order, search_.weights, search_.learned), describe_kernel(engine),
                       threaded ? fmt::format(", up to {} threads", search_.threads) : "",
                       deepens() ? "; nodes and time are cumulative" : "");
  }

  void print_row(const Engine& engine, const Position& position, const SearchResult& result, double seconds,
                 bool is_first) const {
    constexpr std::string_view row = "{:>5}  {:>6}  {:>14}  {:>9}  {}\n";
    if (is_first) {
      print_section(heading(engine, position));
      print(styled(Style::bold, fmt::format(row, "depth", "value", "nodes", "time", "line")));
    }
    print(fmt::format(row, result.depth, fmt::format("{:+}", result.value), result.nodes, format_time(seconds),
                      to_string(result.pv)));
  }

  void print_result(const Position& position, const SearchResult& result, double seconds, bool cut_short,
                    std::optional<int> smaller_board) const {
    if (!json_) {
      if (smaller_board) print("searched " + describe_smaller_board(*smaller_board) + '\n');
      return print(fmt::format("{}best move: {}, value {:+}\n", draw_values(position, result.moves),
                               styled(Style::bold, move_name(result.best_move)), result.value));
    }
    Json json = search_as_json(result).set("seconds", seconds);
    if (deepens()) json.set("cumulative", true);
    if (search_.all_moves) json.set("moves", values_as_json(result.moves));
    if (smaller_board) json.set("smallest_size", *smaller_board);
    if (cut_short) json.set("interrupted", true);
    print_about(position, json);
  }

  void check_selective() const {
    if (search_.algorithm) throw Error("--selective is a search of its own, so it takes no --algorithm or --order");
    if (search_.weights) throw Error("--selective always uses the learned evaluation, so it takes no other --eval");
    if (search_.threads > 1) throw Error("--selective runs on one thread");
  }

  void search_selectively(Engine& engine, const Position& position) const {
    const Stopwatch stopwatch;
    Progress progress("searching");
    if (!depth_) progress.expect(seconds_->count());
    std::optional<SelectiveResult> deepest;
    SelectiveOptions options{.depth = depth_, .lines = search_.all_moves ? every_line : 1, .stop = interrupted};
    options.time = seconds_;
    options.on_result = [&](const SelectiveResult& result) {
      if (!json_) print_selective_row(engine, position, result, stopwatch.seconds(), !deepest);
      deepest = result;
    };
    try {
      const SelectiveResult result = engine.search_selectively(position, options);
      print_selective_result(position, result, stopwatch.seconds(), false);
    } catch (const Interrupted&) {
      if (deepest) print_selective_result(position, *deepest, stopwatch.seconds(), true);
      throw;
    }
  }

  static void print_selective_row(const Engine& engine, const Position& position, const SelectiveResult& result,
                                  double seconds, bool is_first) {
    constexpr std::string_view row = "{:>5}  {:>10}  {:>6}  {:>14}  {:>9}  {}\n";
    if (is_first) {
      print_section(
          fmt::format("{}; selective search, {}; values are in eighths of a disc; nodes and time are cumulative\n",
                      describe(position), describe_kernel(engine)));
      print(styled(Style::bold, fmt::format(row, "depth", "confidence", "value", "nodes", "time", "line")));
    }
    print(fmt::format(row, result.depth, fmt::format("{}%", result.confidence), signed_text(result.value), result.nodes,
                      format_time(seconds), to_string(result.pv)));
  }

  void print_selective_result(const Position& position, const SelectiveResult& result, double seconds,
                              bool cut_short) const {
    if (!json_) {
      if (!result.best_move)
        return print(fmt::format("the game is over: value {:+}, in eighths of a disc\n", result.value));
      return print(fmt::format(
          "{}best move: {}, value {:+}{}\n", search_.all_moves ? draw_values(position, result.moves) : "",
          styled(Style::bold, move_name(result.best_move)), result.value, result.is_exact() ? "" : " (not exact)"));
    }
    Json json = selective_as_json(result).set("seconds", seconds).set("cumulative", true);
    if (search_.all_moves) json.set("moves", values_as_json(result.moves));
    if (cut_short) json.set("interrupted", true);
    print_about(position, json);
  }

  SearchOptions search_;
  std::optional<MoveOrder> order_;
  std::optional<std::string> depth_text_;  ///< Its range depends on --selective.
  std::optional<int> depth_;
  std::optional<Seconds> seconds_;
  bool selective_ = false;
};

}  // namespace

std::unique_ptr<Command> make_search() { return std::make_unique<Search>(); }

}  // namespace othorro::cli
