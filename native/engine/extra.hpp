// What only the full engine has. A page that needs none of it carries the plain engine, which is smaller.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>

namespace jounce::engine {

// The two differ only in this constant, by which the linker leaves out all that the plain one cannot reach.
extern const bool kIsFull;

// An optional value that is never there in the plain engine, so that no code for a T is either.
template <class T>
class Extra {
 public:
  Extra() = default;
  explicit Extra(T value) : value_(std::make_shared<T>(std::move(value))) {}
  Extra(const Extra& other) : value_(other ? std::make_shared<T>(*other) : nullptr) {}
  Extra(Extra&&) noexcept = default;
  Extra& operator=(Extra other) noexcept {
    value_.swap(other.value_);
    return *this;
  }

  explicit operator bool() const { return kIsFull && value_ != nullptr; }
  T& operator*() { return *value_; }
  const T& operator*() const { return *value_; }
  T* operator->() { return value_.get(); }
  const T* operator->() const { return value_.get(); }
  // It is made if it is not there.
  T& made() {
    if (value_ == nullptr) value_ = std::make_shared<T>();
    return *value_;
  }

  template <class Archive>
  void serialize(Archive& archive) {
    std::uint8_t is_there = value_ != nullptr;
    archive(is_there);
    if (kIsFull && is_there != 0) archive(made());
  }

 private:
  std::shared_ptr<T> value_;  // Never shared: its deleter keeps T's destructor out of the plain engine.
};

}  // namespace jounce::engine
