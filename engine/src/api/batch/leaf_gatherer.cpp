#include "api/batch/leaf_gatherer.hpp"

#include <algorithm>
#include <list>
#include <system_error>
#include <tuple>

#include "base/runtime/pacer.hpp"
#include "othorro/thread.hpp"

namespace othorro {
namespace {

/// Whether they have the same shape of board, the same player and the same side to move.
bool can_share_a_call(const Leaves& a, const Leaves& b) {
  const auto setting = [](const Leaves& each) {
    return std::tuple(each.size(), each.topology(), each.player(), each.to_move());
  };
  const std::uint64_t* const open = a.bitboards().open;
  return setting(a) == setting(b) && std::equal(open, open + a.stride() * a.stride() / 64, b.bitboards().open);
}

}  // namespace

void LeafGatherer::run(int threads, const Work& work) {
  {
    std::list<Thread> started;
    try {
      const std::scoped_lock lock(mutex_);
      for (; awake_ < threads; ++awake_) started.emplace_back([&] { work_on_thread(work); });
    } catch (const std::system_error&) {  // The system has no more threads to give, so the calls are smaller.
      if (started.empty()) return work(evaluation_);
    }
    serve();
  }
  if (failure_) std::rethrow_exception(failure_);
}

void LeafGatherer::work_on_thread(const Work& work) {
  keep_failure_of([&] { work([this](const Leaves& leaves, std::span<int> values) { ask(leaves, values); }); });
  const std::scoped_lock lock(mutex_);
  if (--awake_ == 0) all_asleep_.notify_one();
}

void LeafGatherer::ask(const Leaves& leaves, std::span<int> values) {
  Request request{leaves, values};
  std::future<void> answered = request.answer.get_future();
  {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(&request);
    if (--awake_ == 0) all_asleep_.notify_one();
  }
  answered.get();
}

void LeafGatherer::serve() {
  std::unique_lock lock(mutex_);
  while (all_asleep_.wait(lock, [this] { return awake_ == 0; }), !waiting_.empty()) {
    const std::vector<Request*> requests = take_largest_group();
    awake_ = static_cast<int>(requests.size());
    lock.unlock();
    if (!failure_) keep_failure_of([&] { evaluate(requests); });
    const bool has_failed = failure_ != nullptr;
    for (Request* request : requests) {
      std::promise<void> answer = std::move(request->answer);  // The request is gone as soon as it is answered.
      has_failed ? answer.set_exception(std::make_exception_ptr(Interrupted())) : answer.set_value();
    }
    lock.lock();
  }
}

std::vector<LeafGatherer::Request*> LeafGatherer::take_largest_group() {
  auto first = waiting_.begin(), end = first;
  for (auto next = waiting_.begin(); next != waiting_.end();) {
    const Leaves& like = (*next)->leaves;
    const auto rest =
        std::partition(next, waiting_.end(), [&](const Request* each) { return can_share_a_call(like, each->leaves); });
    if (rest - next > end - first) first = next, end = rest;
    next = rest;
  }
  std::vector<Request*> group(first, end);
  waiting_.erase(first, end);
  return group;
}

void LeafGatherer::evaluate(std::span<Request* const> requests) const {
  throw_if_stopped(stop_);
  const Leaves& first = requests.front()->leaves;
  const int words = first.stride() * first.stride() / 64;
  std::vector<std::uint64_t> black, white;
  for (const Request* request : requests) {
    const Leaves::Bitboards& boards = request->leaves.bitboards();
    black.insert(black.end(), boards.black, boards.black + boards.count * words);
    white.insert(white.end(), boards.white, boards.white + boards.count * words);
  }
  const int count = static_cast<int>(black.size()) / words;
  std::vector<int> values(count);
  evaluation_({first.size(),
               first.topology(),
               first.player(),
               first.to_move(),
               {count, first.stride(), black.data(), white.data(), first.bitboards().open}},
              values);
  auto next = values.begin();
  for (const Request* request : requests) {
    for (int& value : request->values) value = *next++;
  }
}

void LeafGatherer::keep_failure_of(const std::function<void()>& step) {
  try {
    step();
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    if (!failure_) failure_ = std::current_exception();
  }
}

}  // namespace othorro
