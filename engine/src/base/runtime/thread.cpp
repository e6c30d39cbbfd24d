#include "othorro/thread.hpp"

#include <system_error>
#include <utility>

namespace othorro {

Thread::Thread(std::function<void()> work) : work_(std::move(work)) {
  const auto run = [](void* self) noexcept -> void* {
    static_cast<Thread*>(self)->work_();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::size_t{8} << 20);
  const int error = pthread_create(&handle_, &attributes, run, this);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a thread");
}

}  // namespace othorro
