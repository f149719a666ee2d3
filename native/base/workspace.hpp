// Working memory, which is made on first use. A copy of its owner does not need it, and makes its own.
#pragma once

#include <memory>

namespace jounce {

template <class T>
class Workspace {
 public:
  Workspace() = default;
  Workspace(const Workspace& /*other*/) {}
  Workspace& operator=(const Workspace& /*other*/) {
    value_.reset();
    return *this;
  }

  template <class... Arguments>
  T& get(Arguments&... arguments) {
    if (!value_) value_ = std::make_shared<T>(arguments...);
    return *value_;
  }

 private:
  std::shared_ptr<T> value_;  // Never shared: its deleter lets T be incomplete elsewhere.
};

}  // namespace jounce
