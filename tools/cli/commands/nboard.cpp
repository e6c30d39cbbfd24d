// othorro nboard: the NBoard server, on the standard streams.
#include "commands/commands.hpp"

namespace othorro::cli {
namespace {

class NBoard : public CommandBase {
 public:
  [[nodiscard]] Help help() const override {
    return {"nboard",
            "Speak the NBoard protocol, for classic Othello, on standard input and output",
            {"othorro nboard --time 5", R"(printf 'nboard 2\nset depth 16\nmove F5\nhint 2\ngo\n' | othorro nboard)"}};
  }

  void declare(Flags& flags) override {
    flags.seconds("--time SECONDS", options_.time,
                  "The longest that a move may take, whatever the depth and the clock allow");
    flags.toggle("--flat", is_flat_, "It changes nothing: the board is always the flat 8x8 one");
    declare_isa(flags, options_.engine);
    flags.number("--threads N", options_.engine.threads, 1, max_threads, "Threads for the solver (default: 1)");
    declare_hash(flags, options_.engine);
  }

  Exit run() override {
    NBoardServer server([](const std::string& line) { print(line + '\n'); }, options_);
    InputFile input("-");
    LineReader lines(input.stream());
    for (bool goes_on = true; goes_on;) {
      try {
        const std::optional<std::string> line = lines.next();
        goes_on = line && server.receive(*line);
      } catch (const Error& long_line) {
        print(std::string("status ") + long_line.what() + '\n');
      }
    }
    server.finish();
    return Exit::done;
  }

 private:
  NBoardOptions options_{.stop = interrupted};
  bool is_flat_ = false;
};

}  // namespace

std::unique_ptr<Command> make_nboard() { return std::make_unique<NBoard>(); }

}  // namespace othorro::cli
