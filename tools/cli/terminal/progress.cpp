#include "terminal/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "terminal/output.hpp"

namespace othorro::cli {

Progress::Progress(std::string label) : label_(std::move(label)) {}

Progress::~Progress() { show_status(""); }

bool Progress::is_due() {
  const double now = stopwatch_.seconds();
  if (now < next_drawing_) return false;
  next_drawing_ = now + 0.1;
  return true;
}

void Progress::show_share(double share) {
  if (!is_due()) return;
  constexpr int width = 30;
  share = std::clamp(share, 0.0, 1.0);
  const std::string filled(static_cast<std::size_t>(share * width), '=');
  const std::string left = share > 0 ? format_time(stopwatch_.seconds() * (1 - share) / share) : "?";
  show_status(fmt::format("{} [{:<{}}] {:.0f}%, {} left", label_, filled, width, share * 100, left));
}

void Progress::show_text(std::string_view text) {
  if (is_due()) show_status(fmt::format("{}: {}, {}", label_, text, format_time(stopwatch_.seconds())));
}

}  // namespace othorro::cli
