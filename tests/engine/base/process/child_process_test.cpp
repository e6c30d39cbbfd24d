// ChildProcess against real shell commands that behave, crash, hang and flood.
#include "base/process/child_process.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <fstream>
#include <thread>

#include "base/runtime/team.hpp"

namespace othorro {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using Kind = ProcessError::Kind;

Deadline ample() { return Deadline(30s); }

template <class Action>
void expect_failure(Kind kind, const std::string& message, Action action) {
  try {
    action();
    ADD_FAILURE() << "no failure: " << message;
  } catch (const ProcessError& error) {
    EXPECT_EQ(error.kind(), kind);
    EXPECT_THAT(error.what(), HasSubstr(message));
  }
}

bool dies(const std::string& pid) {
  for (const Deadline deadline(10s); !deadline.passed(); std::this_thread::sleep_for(1ms)) {
    std::string stat;
    if (!std::getline(std::ifstream("/proc/" + pid + "/stat"), stat) || stat.find(") Z") != stat.npos) return true;
  }
  return false;
}

TEST(ChildProcess, ExchangesLines) {
  ChildProcess child("cat");
  child.write_line("one\r\n\ntwo", ample());
  EXPECT_EQ(child.read_line(ample()), "one");
  EXPECT_EQ(child.read_line(ample()), "");
  EXPECT_TRUE(child.has_unread_output());
  EXPECT_EQ(child.read_line(ample()), "two");
  EXPECT_FALSE(child.has_unread_output());
}

TEST(ChildProcess, ReadsWhatWasWrittenBeforeACrashThenQuotesItsErrors) {
  ChildProcess child("echo last; printf 'bad\\n\\033news\\n' >&2; exit 3");
  EXPECT_EQ(child.read_line(ample()), "last");
  expect_failure(Kind::crash, "exited with status 3, saying \"bad ?news\"", [&] { child.read_line(ample()); });
}

TEST(ChildProcess, NamesEachWayToCrash) {
  expect_failure(Kind::crash, "signal 9", [] { ChildProcess("kill -KILL $$").read_line(ample()); });
  expect_failure(Kind::crash, "not found", [] { ChildProcess("./no-such-program").read_line(ample()); });
  expect_failure(Kind::crash, "status 0", [] { ChildProcess("sleep 100 & exit").read_line(ample()); });
  expect_failure(Kind::crash, "closed its output", [] { ChildProcess("exec sleep 100 >&-").read_line(ample()); });
}

TEST(ChildProcess, WritingToADeadProgramIsACrashAndNoSignal) {
  expect_failure(Kind::crash, "status 0", [] { ChildProcess("true").write_line(std::string(1 << 21, 'x'), ample()); });
}

TEST(ChildProcess, NamesEachWayToHang) {
  expect_failure(Kind::hang, "no answer within 0.05 s", [] { ChildProcess("sleep 100").read_line(Deadline(50ms)); });
  expect_failure(Kind::hang, "no answer", [] { ChildProcess("yes >&2").read_line(Deadline(50ms)); });
  expect_failure(Kind::hang, "did not read",
                 [] { ChildProcess("sleep 100").write_line(std::string(1 << 21, 'x'), Deadline(50ms)); });
  expect_failure(Kind::hang, "within", [] {
    ChildProcess child("yes");
    for (const Deadline deadline(50ms);;) child.read_line(deadline);
  });
}

TEST(ChildProcess, ALongLineIsAFlood) {
  expect_failure(Kind::flood, "1048576 bytes", [] { ChildProcess("cat /dev/zero").read_line(ample()); });
  expect_failure(Kind::flood, "4 bytes", [] { ChildProcess("echo 12345").read_line(ample(), 4); });
  EXPECT_EQ(ChildProcess("echo 1234").read_line(ample(), 4), "1234");
}

TEST(ChildProcess, StopsWhenAsked) {
  EXPECT_THROW(ChildProcess("sleep 100", [] { return true; }).read_line(ample()), Interrupted);
}

TEST(ChildProcess, LeavesNoDescendantBehind) {
  for (const std::string wrapper : {"", "timeout 100", "setsid"}) {
    const std::string command = "trap '' TERM; " + wrapper + " sh -c 'echo $$; exec sleep 100' & wait";
    const std::string pid = ChildProcess(command).read_line(ample());
    EXPECT_TRUE(dies(pid)) << command;
  }
}

TEST(ChildProcess, DiesWithAKilledHost) {
  Pipe report;
  const auto host = [&] {
    ChildProcess child("sleep 100 & echo $!; wait");
    const std::string pid = child.read_line(ample());
    if (::write(report.writer(), pid.data(), pid.size()) > 0) std::raise(SIGKILL);
  };
  EXPECT_EXIT(host(), testing::KilledBySignal(SIGKILL), "");
  std::string pid;
  ASSERT_TRUE(report.read_into(pid));
  EXPECT_TRUE(dies(pid));
}

TEST(ChildProcess, ThreadsKeepTheirProgramsApart) {
  Team(4, {}).run([](int member) {
    const std::string name = std::to_string(member);
    for (int round = 0; round < 5; ++round) {
      ChildProcess child("head -n 1");
      child.write_line(name, ample());
      EXPECT_EQ(child.read_line(ample()), name);
      expect_failure(Kind::crash, "status 0", [&] { child.read_line(ample()); });
    }
  });
}

TEST(ChildProcess, APauseOfTheHostIsNotTheProgramsTime) {
  // The program freezes its host for longer than the deadline, and answers only once the host goes on.
  const auto host = [] {
    ChildProcess child("read -r line; kill -STOP $PPID; sleep 1.2; kill -CONT $PPID; sleep 0.05; echo awake");
    const Deadline deadline(1s);
    child.write_line("go", deadline);
    return child.read_line(deadline) == "awake" && deadline.passed();
  };
  EXPECT_EXIT(std::_Exit(host() ? 0 : 1), testing::ExitedWithCode(0), "");
}

TEST(ChildProcess, LetsAProgramFinishThoughItWritesMeanwhile) {
  const std::string saved = testing::TempDir() + "saved-" + std::to_string(getpid());
  ChildProcess("cat; sleep 0.2; head -c 300000 /dev/zero; echo whole >" + saved).let_finish(30s);
  std::string text;
  std::ifstream(saved) >> text;
  std::remove(saved.c_str());
  EXPECT_EQ(text, "whole");
}

TEST(ChildProcess, KillsAProgramThatWillNotFinish) {
  std::optional<ChildProcess> child("echo $$; exec sleep 1000");
  const std::string pid = child->read_line(ample());
  child->let_finish(50ms);
  child.reset();
  EXPECT_TRUE(dies(pid));
}

}  // namespace
}  // namespace othorro
