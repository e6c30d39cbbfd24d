// A team's threads last from one job to the next.
#include "base/runtime/team.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <latch>
#include <stdexcept>

namespace othorro {
namespace {

TEST(Team, ThreadsRunEachJobOnceAndTogether) {
  Team team(4, {});
  std::vector<int> jobs_seen_by_thread(team.size());
  for (int job = 1; job <= 200; ++job) {
    std::latch everyone(team.size());
    team.run([&](int member) {
      thread_local int jobs_seen = 0;
      if (job == 1) jobs_seen = 0;
      everyone.arrive_and_wait();
      jobs_seen_by_thread[member] = ++jobs_seen;
    });
    ASSERT_EQ(jobs_seen_by_thread, std::vector<int>(team.size(), job));
  }
}

TEST(Team, ThreadsWakeAfterALongWait) {
  const auto doze = [] { std::this_thread::sleep_for(std::chrono::milliseconds(30)); };
  Team team(3, {});
  std::atomic<int> calls = 0;
  for (int slow = 0; slow < team.size(); ++slow) {
    team.run([&](int member) {
      if (member == slow) doze();
      ++calls;
    });
    EXPECT_EQ(calls, team.size() * (slow + 1));
    doze();
  }
}

TEST(Team, AThreadsFailureStopsThatJobAlone) {
  Team team(3, {});
  const StopCheck stop = team.stop_check();
  const auto fail_in_one = [&](int member) {
    if (member == 2) throw std::range_error("lost");
    while (!stop()) std::this_thread::yield();
  };
  EXPECT_THROW(team.run(fail_in_one), std::range_error);

  std::atomic<int> going = 0;
  team.run([&](int) { going += stop() ? 0 : 1; });
  EXPECT_EQ(going, team.size());
}

#ifdef __GLIBC__
TEST(Team, ItsThreadsHaveLargeStacksWhateverTheSystemsDefault) {
  pthread_attr_t usual, like_musl;
  pthread_getattr_default_np(&usual);
  pthread_attr_init(&like_musl);
  pthread_attr_setstacksize(&like_musl, std::size_t{128} << 10);
  pthread_setattr_default_np(&like_musl);
  std::size_t bytes = 0;
  Team(2, {}).run([&](int member) {
    if (member == 0) return;
    pthread_attr_t own;
    pthread_getattr_np(pthread_self(), &own);
    pthread_attr_getstacksize(&own, &bytes);
    pthread_attr_destroy(&own);
  });
  pthread_setattr_default_np(&usual);
  EXPECT_GE(bytes, std::size_t{8} << 20);
}
#endif

TEST(Team, TheCallerAsksTheStopCheckWhileItWaits) {
  std::atomic<bool> asked = false;
  Team team(2, [&, caller = std::this_thread::get_id()] {
    if (std::this_thread::get_id() == caller) asked = true;
    return asked.load();
  });
  team.run([&](int member) {
    while (member == 1 && !team.stop_check()()) std::this_thread::yield();
  });
  EXPECT_TRUE(asked);
}

}  // namespace
}  // namespace othorro
