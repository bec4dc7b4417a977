#ifndef HOOKGATE_BASE_RESULT_H_
#define HOOKGATE_BASE_RESULT_H_

#include <string>
#include <utility>

namespace hookgate {

// Why something failed, in words for the user.
struct Error {
  std::string message;
};

// A value, or the Error that took its place.
template <typename T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)), ok_(true) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return ok_; }
  T& operator*() { return value_; }
  const T& operator*() const { return value_; }
  T* operator->() { return &value_; }
  const T* operator->() const { return &value_; }
  const Error& error() const { return error_; }

 private:
  T value_{};
  Error error_;
  bool ok_ = false;
};

}  // namespace hookgate

#endif  // HOOKGATE_BASE_RESULT_H_
