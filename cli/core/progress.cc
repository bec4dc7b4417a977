#include "cli/core/progress.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <utility>

#include "os/streams.h"

namespace hookgate {
namespace {

constexpr std::chrono::milliseconds kRedrawAfter{100};
constexpr size_t kBarWidth = 30;
constexpr size_t kSurelyLong = 1000;

}  // namespace

Progress::Progress(std::string label, size_t total)
    : label_(std::move(label)),
      total_(total),
      has_terminal_(IsTerminal(Stream::kStderr)),
      next_(std::chrono::steady_clock::now() + kRedrawAfter * (total < kSurelyLong ? 1 : 0)) {}

Progress::~Progress() {
  if (is_drawn_) WriteStderr("\r\x1b[K");
}

void Progress::Step(size_t count) {
  done_ = std::min(done_ + count, total_);
  if (!has_terminal_ || total_ == 0 || std::chrono::steady_clock::now() < next_) return;
  next_ = std::chrono::steady_clock::now() + kRedrawAfter;
  is_drawn_ = true;
  const size_t filled = kBarWidth * done_ / total_;
  WriteStderr(absl::StrCat("\r", label_, " [", std::string(filled, '#'),
                           std::string(kBarWidth - filled, ' '), "] ", done_, "/", total_));
}

}  // namespace hookgate
