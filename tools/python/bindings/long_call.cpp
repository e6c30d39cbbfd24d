#include "bindings/long_call.hpp"

#include <utility>

namespace othorro::python {
namespace {

constexpr std::chrono::milliseconds between_looks(50);
/// An evaluation may itself search. Each level takes far more of the stack than Python's own limit allows for.
constexpr int most_nested_calls = 16;

thread_local int nested_calls = 0;
thread_local bool runs_the_exit = false;
std::atomic<int> calls_under_way = 0;
std::atomic<bool> exiting = false;

[[noreturn]] void raise(PyObject* type, const char* message) {
  PyErr_SetString(type, message);
  throw nb::python_error();
}

}  // namespace

LongCall::LongCall(Function progress) : progress_(std::move(progress)), outlives_exit_(runs_the_exit) {
  if (nested_calls == most_nested_calls) raise(PyExc_RecursionError, "searches are nested too deeply");
  if (exiting && !outlives_exit_) raise_interruption();
  ++nested_calls;
  ++calls_under_way;
}

LongCall::~LongCall() {
  --nested_calls;
  --calls_under_way;
}

StopCheck LongCall::stop() {
  return [this] { return should_stop(); };
}

void LongCall::post(Json news) {
  if (!progress_) return;
  const std::scoped_lock lock(posting_);
  news_ = std::move(news);
}

std::function<void(double)> LongCall::on_share() {
  if (!progress_) return {};
  tells_shares_ = true;
  post(0.0);
  return [this](double share) { post(std::min(share, 1.0)); };
}

bool LongCall::should_stop() {
  if (stopped_ || (exiting && !outlives_exit_)) return true;
  if (std::this_thread::get_id() != caller_ || Clock::now() - last_look_ < between_looks) return false;
  const nb::gil_scoped_acquire gil;
  try {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    tell_news();
  } catch (...) {
    cause_ = std::current_exception();
    stopped_ = true;
  }
  last_look_ = Clock::now();
  return stopped_;
}

void LongCall::tell_news() {
  std::unique_lock lock(posting_);
  const std::optional<Json> news = std::exchange(news_, std::nullopt);
  lock.unlock();
  if (news && progress_) (*progress_)(json_to_python(*news));
}

void LongCall::finish() {
  if (cause_) raise_interruption();  // The work ended before it asked again.
  if (tells_shares_) post(1.0);
  tell_news();
}

void LongCall::raise_interruption() const {
  if (cause_) std::rethrow_exception(cause_);
  raise(PyExc_SystemExit, "the interpreter is exiting");
}

void LongCall::stop_all() {
  runs_the_exit = exiting = true;
  const nb::gil_scoped_release released;
  const Clock::time_point deadline = Clock::now() + std::chrono::seconds(2);
  while (calls_under_way > 0 && Clock::now() < deadline) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

}  // namespace othorro::python
