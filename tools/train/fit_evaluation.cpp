// othorro_fit_evaluation FILE [GAMES]: trains the learned evaluation from random weights, and writes it to FILE.
//
// Each generation plays GAMES seeded games with the weights so far, and then learns from their positions. It leaves
// FILE.checkpoint, from which the same command goes on. The result is the same on any number of cores, resumed or not.
#include <fmt/format.h>

#include <cstring>
#include <fstream>

#include "base/runtime/pages.hpp"
#include "network.hpp"
#include "othorro/number.hpp"
#include "othorro/whole_file.hpp"

namespace othorro {
namespace {

constexpr int generations = 64;
constexpr int default_games = 30'000;
constexpr int epochs = 3;
constexpr float first_rate = 0.04F;

/// A deeper search is wasted on early weights.
constexpr int depth_in(int generation) { return generation < 4 ? 1 : generation < 44 ? 2 : generation < 60 ? 3 : 4; }

/// A checkpoint file is the bytes of this struct, in the machine's byte order.
struct Checkpoint {
  using Signature = std::array<char, 32>;
  static constexpr Signature this_version{"othorro training 1\n"};

  Signature signature = this_version;
  int games;
  int generations_done = 0;
  Network network{1};
};

class Trainer {
 public:
  Trainer(const std::string& path, int games) : path_(path), checkpoint_path_(path + ".checkpoint") {
    check_writable(path, ClassicNetwork::weight_count);
    new (state_.get()) Checkpoint{.games = games};
    if (std::filesystem::exists(checkpoint_path_)) resume(games);
    state().network.round_to(rounded());
  }

  void train() {
    for (int& done = state().generations_done; done < generations;) {
      const double error = learn(play(done), done);
      state().network.round_to(rounded());
      ++done;
      write_whole_file(checkpoint_path_, {reinterpret_cast<const char*>(&state()), sizeof(Checkpoint)});
      write_weights();
      fmt::print(stderr, "generation {} of {}: an error of {:.2f} discs against its labels\n", done, generations,
                 error);
    }
    write_weights();
  }

 private:
  Checkpoint& state() { return state_[0]; }
  std::span<std::uint8_t, ClassicNetwork::weight_count> rounded() {
    return std::span(rounded_).first<ClassicNetwork::weight_count>();
  }
  void write_weights() { write_whole_file(path_, {reinterpret_cast<const char*>(rounded_.data()), rounded_.size()}); }

  void resume(int games) {
    std::ifstream file(checkpoint_path_, std::ios::binary);
    file.read(reinterpret_cast<char*>(&state()), sizeof(Checkpoint));
    if (!file || file.peek() != EOF || state().signature != Checkpoint::this_version) {
      throw Error(checkpoint_path_ + " is not a whole checkpoint of version 1: remove it to start again");
    }
    if (state().games != games) {
      throw Error(fmt::format("{} is for {} games a generation, not {}", checkpoint_path_, state().games, games));
    }
  }

  std::vector<Example> play(int generation) {
    std::vector<std::vector<Example>> games(state().games);
    share_out(evaluation_, state().games, [&](SelfPlay& self_play, int game) {
      games[game] = self_play.play(Random(std::uint64_t(generation) << 32 | game).next(), depth_in(generation));
    });
    std::vector<Example> examples;
    for (const std::vector<Example>& game : games) examples.insert(examples.end(), game.begin(), game.end());
    return examples;
  }

  /// The rate falls to 0 over the whole run. Returns the root mean square error of the first epoch, whose examples are
  /// new to the network.
  double learn(std::vector<Example> examples, int generation) {
    Random random(generation);
    double first_error = 0;
    for (int epoch = 0; epoch < epochs; ++epoch) {
      for (std::size_t left = examples.size(); left > 1; --left)
        std::swap(examples[left - 1], examples[random.below(left)]);
      const float share_done = static_cast<float>(generation * epochs + epoch) / (generations * epochs);
      const double error = state().network.learn(evaluation_, examples, first_rate * (1 - share_done));
      if (epoch == 0) first_error = std::sqrt(error);
    }
    return first_error;
  }

  std::string path_;
  std::string checkpoint_path_;
  Pages<Checkpoint> state_ = make_pages<Checkpoint>(1);
  std::vector<std::uint8_t> rounded_ = std::vector<std::uint8_t>(ClassicNetwork::weight_count);
  ClassicNetwork evaluation_{rounded()};
};

}  // namespace
}  // namespace othorro

int main(int argc, char** argv) try {
  const std::optional<int> games = argc == 3 ? othorro::number_in(argv[2], 1, 1'000'000) : othorro::default_games;
  if (argc < 2 || argc > 3 || argv[1][0] == '-' || !games)
    throw othorro::Error("usage: othorro_fit_evaluation FILE [GAMES in a generation, 1 to 1000000]");
  std::make_unique<othorro::Trainer>(argv[1], *games)->train();
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
