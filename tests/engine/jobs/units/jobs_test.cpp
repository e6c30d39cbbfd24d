#include "othorro/jobs.hpp"

#include <atomic>
#include <iterator>
#include <thread>

#include "othorro/whole_file.hpp"
#include "support/scratch_folder.hpp"

namespace othorro::jobs {
namespace {

class Jobs : public ScratchFolder {
 protected:
  Split split(const Plan& plan) { return split_perft(engine, Position::start(8), plan, folder); }
  [[nodiscard]] auto files() const { return std::distance(std::filesystem::directory_iterator(folder), {}); }

  Engine engine;
};

TEST_F(Jobs, WorkingOffWhatIsPendingGivesThePerft) {
  const Job job = split({.depth = 7, .at = 3, .units = 3}).job;
  const Collection before = collect(folder);
  EXPECT_EQ(before.job, job);
  EXPECT_EQ(before.pending.size(), 3U);
  EXPECT_THROW(total_leaves(before), Error);
  for (const Pending& pending : before.pending) {
    EXPECT_TRUE(work(engine, pending.unit).counted);
    EXPECT_FALSE(work(engine, pending.unit).counted);
  }
  EXPECT_EQ(total_leaves(collect(folder)), 55180U);
}

TEST_F(Jobs, AJobHasTheIdThatFormat1GaveIt) {
  const Job sample = collect(OTHORRO_TEST_DATA "/job-format-1").job;
  EXPECT_EQ(split_perft(engine, Position::start(4), sample.plan, folder).job, sample);
}

TEST_F(Jobs, ABadPlanWritesNothing) {
  for (const Plan plan : {Plan{-1, 0, 1}, Plan{max_depth + 1, 0, 1}, Plan{3, 4, 1}, Plan{3, -1, 1}, Plan{3, 1, 0},
                          Plan{3, 1, max_units + 1}}) {
    EXPECT_THROW(split(plan), Error);
  }
  EXPECT_EQ(files(), 0);
}

TEST_F(Jobs, StoppedWorkLeavesNoFile) {
  split({.depth = 30, .at = 1, .units = 1});
  EXPECT_THROW(work(engine, folder / "1.unit", {.stop = [] { return true; }}), Interrupted);
  EXPECT_EQ(files(), 1);
}

TEST_F(Jobs, ACountOutlivesItsFolder) {
  split({.depth = 7, .at = 1, .units = 1});
  const Work done =
      work(engine, folder / "1.unit", {.on_progress = [&](double) { std::filesystem::remove_all(folder); }});
  EXPECT_EQ(done.result.leaves, 55180U);
  EXPECT_TRUE(done.write_failure.starts_with("cannot write")) << done.write_failure;
}

TEST_F(Jobs, TheResultsSettleWhoseFolderItIs) {
  const Job job = split({.depth = 3, .at = 1, .units = 2}).job;
  work(engine, folder / "2.unit");
  std::filesystem::remove(folder / "1.unit");
  std::filesystem::copy_file(OTHORRO_TEST_DATA "/job-format-1/1.unit", folder / "1.unit");
  const Collection found = collect(folder);
  EXPECT_EQ(found.job, job);
  EXPECT_EQ(found.foreign, std::vector{folder / "1.unit"});
}

TEST_F(Jobs, AWriterSurvivesTheRemovalOfItsTemporary) {
  const Path path = folder / "file";
  std::atomic<bool> written = false;
  std::thread writer([&] {
    for (int round = 0; round < 100; ++round) EXPECT_NO_THROW(write_whole_file(path, "whole"));
    written = true;
  });
  for (int removals = 0; removals < 20 && !written;) {
    remove_temporaries(folder, [&](const Path&) {
      ++removals;
      return true;
    });
  }
  writer.join();
  EXPECT_EQ(std::filesystem::file_size(path), 5U);
  EXPECT_EQ(files(), 1);
}

}  // namespace
}  // namespace othorro::jobs
