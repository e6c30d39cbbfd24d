// othorro bench: the speed of this build on this machine, as a report to post or to keep as a baseline.
#include <algorithm>
#include <climits>
#include <nlohmann/json.hpp>

#include "commands/commands.hpp"

namespace othorro::cli {
namespace {

using SavedJson = nlohmann::ordered_json;

/// `is_kind` is a test such as &SavedJson::is_string, and `kind` says the same in words.
const SavedJson& saved_field(const SavedJson& object, const std::string& key, bool (SavedJson::*is_kind)() const,
                             std::string_view kind) {
  const auto field = object.find(key);
  if (field == object.end()) throw Error(fmt::format("the field '{}' is missing", key));
  if (!((*field).*is_kind)()) throw Error(fmt::format("the field '{}' must be {}", key, kind));
  return *field;
}

std::string saved_text(const SavedJson& object, const std::string& key) {
  return saved_field(object, key, &SavedJson::is_string, "text");
}

std::uint64_t saved_count(const SavedJson& object, const std::string& key) {
  return saved_field(object, key, &SavedJson::is_number_unsigned, "a whole number");
}

double saved_number(const SavedJson& object, const std::string& key) {
  return saved_field(object, key, &SavedJson::is_number, "a number");
}

BenchmarkRow saved_row(const SavedJson& saved, std::size_t number) try {
  BenchmarkRow row{saved_text(saved, "name"), saved_count(saved, "nodes"), saved_number(saved, "seconds")};
  if (row.seconds <= 0) throw Error("the field 'seconds' must be above 0");
  if (saved.contains("noise") && !saved["noise"].is_null()) row.noise = saved_number(saved, "noise");
  if (row.noise.value_or(0) < 0) throw Error("the field 'noise' must be 0 or more");
  return row;
} catch (const Error& error) {
  throw Error(fmt::format("row {}: {}", number, error.what()));
}

BenchmarkReport saved_report(const SavedJson& saved) {
  BenchmarkReport report;
  for (const SavedJson& row : saved_field(saved, "rows", &SavedJson::is_array, "a list")) {
    report.rows.push_back(saved_row(row, report.rows.size() + 1));
  }
  if (report.rows.empty()) throw Error("the field 'rows' is empty");
  report.signature = saved_text(saved, "signature");
  report.machine.version = saved_text(saved, "version");
  report.machine.cpu = saved_text(saved, "cpu");
  report.machine.compiler = saved_text(saved, "compiler");
  if (saved.contains("system")) report.machine.system = saved_text(saved, "system");
  if (saved.contains("rounds"))
    report.rounds = static_cast<int>(std::min<std::uint64_t>(saved_count(saved, "rounds"), INT_MAX));
  report.isa = saved_text(saved, "isa");
  report.threads = static_cast<int>(std::min<std::uint64_t>(saved_count(saved, "threads"), max_threads));
  return report;
}

std::vector<std::pair<std::string_view, std::string>> facts_of(const BenchmarkReport& report) {
  return {{"version", report.machine.version},         {"cpu", report.machine.cpu},
          {"compiler", report.machine.compiler},       {"kernels", report.isa},
          {"threads", std::to_string(report.threads)}, {"signature", report.signature}};
}

std::string describe_change(const std::optional<SpeedChange>& change) {
  if (!change) return "  not in the baseline";
  std::string text = fmt::format("  {:>6.2f}x", change->ratio);
  if (change->beyond_noise == true) {
    text += change->ratio > 1 ? styled(Style::green, " faster") : styled(Style::red, " slower");
  }
  return text + (change->nodes_differ ? " (other nodes)" : "");
}

std::string sum_up_changes(const BenchmarkReport& report, const BenchmarkReport& baseline) {
  int faster = 0;
  int slower = 0;
  int judged = 0;
  for (const BenchmarkRow& row : report.rows) {
    const std::optional<SpeedChange> change = speed_change(row, baseline);
    if (!change || !change->beyond_noise) continue;
    ++judged;
    if (*change->beyond_noise) ++(change->ratio > 1 ? faster : slower);
  }
  std::string text = fmt::format("Beside the baseline: {} faster, {} slower, {} within the noise.\n", faster, slower,
                                 judged - faster - slower);
  if (judged == 0) text = "No job has three rounds both here and in the baseline, so the noise is unknown.\n";
  if (report.signature != baseline.signature) text += "The signature differs: a node count or a value has changed.\n";
  return text;
}

std::string benchmark_as_text(const BenchmarkReport& report, const std::optional<BenchmarkReport>& baseline) {
  std::string text =
      fmt::format("othorro bench on {}, the median of {}\n", report.machine.system, counted(report.rounds, "round"));
  const auto facts = facts_of(report);
  const auto earlier_facts = facts_of(baseline.value_or(report));
  for (std::size_t index = 0; index < facts.size(); ++index) {
    const auto& [name, fact] = facts[index];
    const std::string& earlier = earlier_facts[index].second;
    text +=
        fmt::format("{:<10} {}{}\n", name, fact, fact == earlier ? "" : fmt::format(" (baseline: {:.80})", earlier));
  }

  constexpr std::string_view columns = "{:<24} {:>9} {:>8} {:>9} {:>5}{}";
  text += '\n';
  text +=
      styled(Style::bold, fmt::format(columns, "job", "nodes", "time", "rate", "noise", baseline ? "    speed" : ""));
  text += '\n';
  for (const BenchmarkRow& row : report.rows) {
    text += fmt::format(columns, row.name, row.nodes, format_time(row.seconds), format_rate(row.nodes, row.seconds),
                        row.noise ? fmt::format("{:.0f}%", 100 * *row.noise) : "-",
                        baseline ? describe_change(speed_change(row, *baseline)) : "");
    text += '\n';
  }
  return baseline ? text + '\n' + sum_up_changes(report, *baseline) : text;
}

Json benchmark_as_json(const BenchmarkReport& report, const std::optional<BenchmarkReport>& baseline) {
  Json rows = Json::array();
  for (const BenchmarkRow& row : report.rows) {
    Json entry;
    entry.set("name", row.name).set("nodes", row.nodes).set("seconds", row.seconds).set("noise", row.noise);
    if (baseline) entry.set("ratio", nullptr).set("beyond_noise", nullptr);
    if (const auto change = baseline ? speed_change(row, *baseline) : std::nullopt) {
      entry.set("ratio", change->ratio).set("beyond_noise", change->beyond_noise);
    }
    rows.append(entry);
  }
  Json json;
  json.set("signature", report.signature).set("version", report.machine.version).set("cpu", report.machine.cpu);
  json.set("system", report.machine.system).set("compiler", report.machine.compiler).set("isa", report.isa);
  json.set("threads", report.threads).set("rounds", report.rounds).set("rows", rows);
  return baseline ? json.set("baseline_signature", baseline->signature) : json;
}

/// Reads what `bench --json` saved. Anything else is an Error that names the flag, the file and the field.
BenchmarkReport read_benchmark(std::string_view flag, const std::string& path) {
  InputFile file(path);
  const auto refusal = [&](std::string_view cause) {
    return Error(fmt::format("{}: {} is not what bench --json saves: {}", flag, file.name(), cause));
  };
  try {
    return saved_report(SavedJson::parse(file.stream()));
  } catch (const SavedJson::parse_error& error) {
    throw refusal(fmt::format("it stops being JSON at byte {}", error.byte));
  } catch (const SavedJson::out_of_range&) {
    throw refusal("a number is too large");
  } catch (const Error& error) {
    throw refusal(error.what());
  }
}

class Bench : public CommandBase {
 public:
  [[nodiscard]] Help help() const override {
    return {"bench",
            "Measure this build on this machine",
            {"othorro bench", "othorro bench --json > before.json", "othorro bench --baseline before.json",
             "othorro bench --baseline before.json --from after.json"}};
  }

  void declare(Flags& flags) override {
    flags.text("--baseline FILE", baseline_path_, "Compare with the saved output of bench --json");
    flags.text("--from FILE", from_path_, "Measure nothing, and report another saved run instead");
    flags.seconds("--time SECONDS", seconds_,
                  fmt::format("Repeat the jobs for that long (default: {:g})", options_.time.count()));
    declare_isa(flags, engine_options_);
    flags.number("--threads N", options_.threads, 1, max_threads,
                 "For perft, the ordered search and the solver (default: 1)");
    declare_json(flags, json_);
  }

  Exit run() override {
    if (from_path_ && (seconds_ || engine_options_.isa || options_.threads != 1)) {
      throw Error("--from measures nothing, so it takes no --time, --isa or --threads");
    }
    const std::optional<BenchmarkReport> baseline =
        baseline_path_ ? std::optional(read_benchmark("--baseline", *baseline_path_)) : std::nullopt;
    const BenchmarkReport report = from_path_ ? read_benchmark("--from", *from_path_) : measure();
    if (json_) {
      print_json(benchmark_as_json(report, baseline));
    } else {
      print(benchmark_as_text(report, baseline));
    }
    return Exit::done;
  }

 private:
  [[nodiscard]] BenchmarkReport measure() const {
    Progress progress("measuring");
    BenchmarkOptions options = options_;
    options.isa = engine_options_.isa;
    options.time = seconds_.value_or(options.time);
    options.stop = interrupted;
    options.on_progress = [&](double share) { progress.show_share(share); };
    return run_benchmark(options);
  }

  BenchmarkOptions options_;
  std::optional<std::string> baseline_path_;
  std::optional<std::string> from_path_;
  std::optional<Seconds> seconds_;
};

}  // namespace

std::unique_ptr<Command> make_bench() { return std::make_unique<Bench>(); }

}  // namespace othorro::cli
