// othorro positions: a set of positions from random games, for an experiment.
#include "commands/commands.hpp"

namespace othorro::cli {
namespace {

class Positions : public CommandBase {
 public:
  [[nodiscard]] Help help() const override {
    return {"positions",
            "Make a set of positions from random games",
            {"othorro positions --count 50 --empties 30",
             "othorro positions --count 10 --empties 14 --flat --seed 2 --json"}};
  }

  void declare(Flags& flags) override {
    flags.number("--count N", count_, 1, max_random_positions, "How many different positions").required = true;
    flags.number("--empties N", empties_, 1, max_size * max_size, "The empty squares in each").required = true;
    flags.number("--size N", size_, min_size, max_size, "Games on NxN (default: 8)");
    flags.toggle("--flat", flat_, "Classic Othello: a board with edges");
    flags.number("--seed N", seed_, 0, ~std::uint64_t{0}, "Another seed gives other positions (default: 1)");
    declare_json(flags, json_);
  }

  Exit run() override {
    const Position start = Position::start(size_, flat_ ? Topology::flat : Topology::torus);
    int number = 0;
    for (const Position& position : random_positions(start, count_, empties_, seed_, interrupted)) {
      throw_if_interrupted();
      if (json_) {
        print_json(position_as_json(++number, position));
      } else {
        print(to_string(position) + (flat_ ? " flat\n" : "\n"));
      }
    }
    return Exit::done;
  }

 private:
  int count_ = 0;
  int empties_ = 0;
  int size_ = 8;
  bool flat_ = false;
  std::uint64_t seed_ = 1;
};

}  // namespace

std::unique_ptr<Command> make_positions() { return std::make_unique<Positions>(); }

}  // namespace othorro::cli
