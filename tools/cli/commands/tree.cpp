// othorro tree: the tree that a search visits, and the branches that it cuts off.
#include "report/tree.hpp"

#include "commands/commands.hpp"

namespace othorro::cli {
namespace {

class Tree : public CommandBase {
 public:
  [[nodiscard]] Help help() const override {
    return {"tree",
            "Show the tree that alpha-beta visits, and what it cuts off",
            {"othorro tree 2", "othorro tree 3 --order best-first --dot | dot -Tsvg -o tree.svg",
             "othorro tree 2 --algorithm minmax --moves c1 --json"}};
  }

  void declare(Flags& flags) override {
    flags.number("DEPTH", depth_, 0, max_depth, "Plies to look ahead").required = true;
    declare_algorithm(flags, search_.algorithm, {Algorithm::minmax, Algorithm::alpha_beta}, "Default: alpha-beta");
    declare_order(flags, order_);
    declare_eval(flags, search_);
    positions_.declare(flags);
    declare_backend(flags, engine_options_);
    declare_isa(flags, engine_options_);
    declare_one_thread(flags);
    declare_json(flags, json_);
    flags.toggle("--dot", dot_, "Print a graph for Graphviz");
  }

  Exit run() override {
    if (json_ && dot_) throw Error("give --json or --dot, not both");
    apply_order(order_, search_);
    search_.stop = interrupted;
    const Engine engine(engine_options_);
    return positions_.for_each(engine, [&](const Position& position) {
      const SearchTree tree = grow(engine, position);
      if (json_) {
        print_about(position, tree_as_json(tree));
      } else {
        print_section(dot_ ? tree_as_dot(position, search_, tree) : tree_as_text(position, search_, tree, styled));
      }
      return Exit::done;
    });
  }

 private:
  [[nodiscard]] SearchTree grow(const Engine& engine, const Position& position) const {
    const Progress progress("searching");
    return search_tree(engine, position, depth_, search_);
  }

  SearchOptions search_{.algorithm = Algorithm::alpha_beta};
  std::optional<MoveOrder> order_;
  int depth_ = 0;
  bool dot_ = false;
};

}  // namespace

std::unique_ptr<Command> make_tree() { return std::make_unique<Tree>(); }

}  // namespace othorro::cli
