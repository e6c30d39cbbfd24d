// othorro play: a person against a player, in the terminal.
#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

#include "commands/commands.hpp"
#include "othorro/words.hpp"
#include "render/coaching.hpp"
#include "report/last_move.hpp"

namespace othorro::cli {
namespace {

/// No shell has seen a path that is typed at the prompt, so this expands "~/game" and "~user/game". wordexp() would
/// also split words and expand wildcards.
std::string expand_tilde(const std::string& path) {
  if (!path.starts_with('~')) return path;
  const std::size_t slash = std::min(path.find('/'), path.size());
  const std::string user = path.substr(1, slash - 1);
  if (const char* home = std::getenv("HOME"); user.empty() && home != nullptr) return home + path.substr(slash);
  const passwd* account = user.empty() ? getpwuid(getuid()) : getpwnam(user.c_str());
  return account == nullptr ? path : account->pw_dir + path.substr(slash);
}

void save_game(const std::string& path, const SavedGame& saved) {
  const std::string file = expand_tilde(path);
  if (std::filesystem::is_regular_file(file) && !may_save_over(InputFile(file).stream())) {
    throw Error(file + " exists and is not a game that was saved here: choose another name");
  }
  write_file(file, to_string(saved));
}

/// What the file does not say is as in `current`, so a bare move list will do.
SavedGame load_game(const Engine& engine, const std::string& path, const SavedGame& current) {
  InputFile file(expand_tilde(path));
  return within(file.name(), [&] { return read_saved_game(engine, file.stream(), current); });
}

constexpr const char* default_opponent = "best:1";

constexpr std::string_view instructions =
    "  a square, such as c1   play there; the legal moves are marked ?\n"
    "  hint                   ask the engine for a move, and who is winning\n"
    "  undo                   take back your last move\n"
    "  board, moves           show the board again, or the moves so far\n"
    "  save PATH, load PATH   write the game to a file, or go on with a saved one\n"
    "  rules                  explain the game, with wrapping and rings\n"
    "  help, quit\n";

EngineOptions on_bitboards(EngineOptions options) {
  options.backend = Backend::bitboard;
  return options;
}

/// One game, from the first board to `quit` or the end of input.
class InteractiveGame {
 public:
  InteractiveGame(const Engine& engine, const SavedGame& saved, const PlayerOptions& options)
      : engine_(engine),
        options_(options),
        game_(saved.start),
        adviser_(std::chrono::milliseconds(500), on_bitboards(options.engine)) {
    take_up(saved);
  }

  void run() {
    print(describe_sides() + " Type rules or help.\n" + describe_prospects());
    try {
      while (!finished_) {
        if (std::exchange(changed_, false)) advance();
        ask();
      }
    } catch (...) {
      leave();
      throw;
    }
    leave();
  }

 private:
  [[nodiscard]] const Position& position() const { return game_.position(); }
  [[nodiscard]] bool is_over() const { return engine_.status(position()) == Status::over; }

  [[nodiscard]] SavedGame as_saved() const { return {game_.start(), game_.moves(), person_, opponent_->name()}; }

  /// An opponent that cannot be made, or cannot play on the board, is an Error, and changes nothing.
  void take_up(const SavedGame& saved) {
    const bool stays = !saved.opponent || (opponent_ && opponent_->name() == *saved.opponent);
    std::unique_ptr<Player> newcomer = stays ? nullptr : make_player(*saved.opponent, options_);
    (stays ? opponent_ : newcomer)->check_board(saved.start);
    if (!stays) opponent_ = std::move(newcomer);
    game_ = Game(saved.start);
    for (const Move move : saved.moves) game_.play(engine_, move);
    person_ = saved.person;
    changed_ = true;
  }

  [[nodiscard]] std::string describe_sides() const {
    return fmt::format("You play {} against {} on the {}.", side_name(person_), opponent_->name(),
                       describe_board(game_.start()));
  }

  [[nodiscard]] std::string describe_prospects() const {
    if (is_over()) return {};
    const bool passes = engine_.status(position()) == Status::pass;
    return explain_last_move(passes ? engine_.play(position(), Move::pass()) : position(), person_);
  }

  /// Plays on until the person has a choice or the game is over, and shows where that is.
  void advance() {
    for (Status status; (status = engine_.status(position())) != Status::over;) {
      if (status == Status::play && position().side() == person_) break;
      game_.play(engine_, status == Status::pass ? Move::pass() : opponents_move());
      print(describe_last_move(game_) + ".\n");
    }
    show();
  }

  Move opponents_move() {
    const Progress progress("thinking");
    return within(opponent_->name(), [&] { return opponent_->choose(game_, {.stop = interrupted}); });
  }

  void show() const {
    Marks marks{.legal_moves = engine_.legal_moves(position())};
    std::string score = describe_discs(position());
    if (const std::optional<LastMove> last = find_last_move(engine_, game_)) {
      marks.highlights = {last->square};
      marks.flipped = last->flips;
      score = fmt::format("{}\n{}; last move {}", describe_flips(*last), score, to_string(last->square));
    }
    const std::string next =
        is_over() ? fmt::format("The game is over: {}. Type undo, save PATH or quit.", describe(winner(position())))
                  : "Legal moves: " + to_string(engine_.turns(position()));
    print(fmt::format("\n{}{}\n{}\n", draw_board(position(), marks), score, next));
  }

  void ask() {
    print(styled(Style::bold, is_over() ? "> " : side_name(person_) + "> "));
    try {
      const std::optional<std::string> line = read_line();
      finished_ = !line;
      if (line) obey(std::string(text::trimmed(*line)));
    } catch (const Error& error) {
      complain(error.what());
    }
  }

  std::optional<std::string> read_line() {
    std::optional<std::string> line = lines_.next();
    if (line && isatty(STDIN_FILENO) == 0) print("\n");  // A terminal has echoed one.
    return line;
  }

  void obey(const std::string& line) {
    const std::string word = text::lower(line.substr(0, line.find_first_of(" \t")));
    const std::string rest(text::trimmed(line.substr(word.size())));

    if (word.empty()) return;
    if (word == "help" || word == "?") return print(instructions);
    if (word == "rules") return print(explain_rules(position().topology()));
    if (word == "hint") return hint();
    if (word == "undo") return undo();
    if (word == "board") return show();
    if (word == "moves") return print_moves();
    if (word == "save" || word == "load") return use_file(word, rest);
    finished_ = word == "quit" || word == "exit" || word == "q";
    if (!finished_) play(line);
  }

  void play(const std::string& text) {
    std::optional<Move> move;
    try {
      move = parse_move(text, position());
    } catch (const Error& error) {
      const std::string message = error.what();  // Its line and column are of no use at a prompt.
      if (looks_like_square(text)) throw Error("that is not a move" + message.substr(message.find(':')));
      complain("that is neither a move nor a command");
      return print(fmt::format("Type one of these:\n{}", instructions));
    }
    game_.play(engine_, *move);
    changed_ = true;
  }

  /// "z9" or "(1,", but not "hello" or "go 2".
  static bool looks_like_square(const std::string& text) {
    const std::size_t digit = text.find_first_of("0123456789");
    return text.starts_with('(') || digit == 1 || digit == 2;
  }

  void hint() {
    if (is_over()) throw Error("the game is over");
    const Progress progress("thinking");
    print(explain_advice(adviser_.advise(game_, {.stop = interrupted}), position()));
  }

  void undo() {
    const std::vector<Move>& moves = game_.moves();
    for (std::size_t ply = moves.size(); ply-- > 0;) {
      const bool by_person = (ply % 2 == 0) == (game_.start().side() == person_);
      if (!by_person || moves[ply].is_pass()) continue;
      print(fmt::format("Took back {}.\n", to_string({moves.begin() + ply, moves.end()})));
      game_.rewind(engine_, ply);
      changed_ = true;
      return;
    }
    throw Error("you have no move to undo");
  }

  void use_file(const std::string& action, const std::string& path) {
    if (path.empty() || path == "-") throw Error(fmt::format("name a file, as in: {} game.txt", action));
    const std::string failure = action == "save" ? "not saved: " : "not loaded: ";
    try {
      if (action == "save") {
        save_game(path, as_saved());
        return print(fmt::format("Saved in {}. To go on later, give that file to othorro play --resume.\n", path));
      }
      take_up(load_game(engine_, path, as_saved()));
      print(fmt::format("Loaded. {}\n{}", describe_sides(), describe_prospects()));
    } catch (const Error& error) {
      throw Error(failure + error.what());
    } catch (const std::system_error& error) {
      throw Error(failure + error.what());
    }
  }

  /// Makes a sentence of `message`, which must therefore not start with a path or other text of the user's.
  static void complain(std::string message) {
    message[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(message[0])));
    print(styled(Style::red, message + '.') + '\n');
  }

  void print_moves() const {
    print(fmt::format("Moves: {}\n", game_.moves().empty() ? "none" : to_string(game_.moves())));
  }

  /// However the game ends, its moves are not lost.
  void leave() const {
    print("\n");
    print_moves();
  }

  const Engine& engine_;
  PlayerOptions options_;
  Game game_;
  Side person_ = Side::black;
  std::unique_ptr<Player> opponent_;
  Adviser adviser_;
  InputFile input_{"-"};
  LineReader lines_{input_.stream()};
  bool changed_ = true;
  bool finished_ = false;
};

class Play : public CommandBase {
 public:
  [[nodiscard]] Help help() const override {
    return {"play",
            "Play against the engine in the terminal",
            {"othorro play", "othorro play --size 6 --colour white --opponent ordered:2",
             "othorro play --resume game.txt"}};
  }

  void declare(Flags& flags) override {
    flags.choice("--colour", person_, {{"black", Side::black}, {"white", Side::white}}, "Your discs (default: black)");
    flags.text("--opponent PLAYER", opponent_,
               fmt::format("{} (default: a saved game's, or {})", player_names, default_opponent));
    flags.text("--resume PATH", resume_path_, "Go on with a saved game");
    positions_.declare(flags);
    players_.declare_with_threads(flags);
  }

  Exit run() override {
    if (resume_path_ && positions_.moves_on()) throw Error("--resume takes no --moves or --ply; --file does");
    const Engine engine(players_.engine());
    const Game given = positions_.only_game(engine);
    SavedGame saved{given.start(), given.moves(), Side::black, default_opponent};
    if (resume_path_) saved = load_game(engine, *resume_path_, saved);
    saved.person = person_.value_or(saved.person);
    if (opponent_) saved.opponent = opponent_;
    InteractiveGame(engine, saved, players_.for_one_of(2)).run();
    return Exit::done;
  }

 private:
  PlayerFlags players_;
  std::optional<Side> person_;
  std::optional<std::string> opponent_;
  std::optional<std::string> resume_path_;
};

}  // namespace

std::unique_ptr<Command> make_play() { return std::make_unique<Play>(); }

}  // namespace othorro::cli
