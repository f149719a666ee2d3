// An engine or a script as bytes, for pickles and pages. They are written field by field, so they hold no
// padding or address, and are the same on every platform. Only the same version of Jounce reads them.
#pragma once

#include <cstring>
#include <map>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "base/fields.hpp"
#include "physics/world.hpp"

namespace jounce::engine {

// Writes or reads. A class with private state lists it in `serialize(archive)`.
template <bool kWrites>
class Archive {
 public:
  static constexpr bool kIsWriting = kWrites;

  std::vector<char> output;
  std::span<const char> input;
  bool is_damaged = false;

  template <class... Values>
  void operator()(Values&... values) {
    (transfer(values), ...);
  }

 private:
  template <class T>
  static constexpr bool kIsPacked =
      std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, physics::Eight> ||
      std::is_same_v<T, physics::Slot> || std::is_base_of_v<physics::Move, T>;

  template <class T>
  void transfer(T& value) {
    if constexpr (kIsPacked<T>) {
      bytes(&value, sizeof value);
    } else if constexpr (requires { value.serialize(*this); }) {
      value.serialize(*this);
    } else if constexpr (requires { std::begin(value); }) {
      for (auto& each : value) transfer(each);
    } else {
      std::apply(*this, fields_of(value));
    }
  }

  template <class T>
  void transfer(std::vector<T>& values) {
    const std::size_t size = number(values.size(), input.size());
    if constexpr (!kWrites) values = std::vector<T>(size);
    if constexpr (kIsPacked<T>) {
      if (size > 0) bytes(values.data(), size * sizeof(T));
    } else {
      for (T& value : values) transfer(value);
    }
  }

  template <class T>
  void transfer(std::optional<T>& value) {
    if (number(value.has_value(), 1) == 0) return;
    if constexpr (!kWrites) value = T{};
    transfer(*value);
  }

  template <class... Choices>
  void transfer(std::variant<Choices...>& value) {
    const std::size_t chosen = number(value.index(), sizeof...(Choices) - 1);
    if constexpr (!kWrites) {
      std::size_t index = 0;
      ((index++ == chosen ? void(value = Choices{}) : void()), ...);
    }
    std::visit(*this, value);
  }

  // What is shared stands once, where it is first met. 0 is null.
  template <class T>
  void transfer(std::shared_ptr<const T>& pointer) {
    std::size_t place = 0;
    if constexpr (kWrites) {
      if (pointer) place = places_.try_emplace(pointer.get(), shared_.size() + 1).first->second;
    }
    place = number(place, shared_.size() + 1);
    if (place > shared_.size()) {
      shared_.emplace_back();
      transfer_shared(pointer);
      shared_[place - 1] = pointer;
    }
    if constexpr (!kWrites)
      pointer = place > 0 ? std::static_pointer_cast<const T>(shared_[place - 1]) : nullptr;
  }

  template <class T>
  void transfer_shared(std::shared_ptr<const T>& pointer) {
    if constexpr (!kWrites) pointer = std::make_shared<T>();
    transfer(const_cast<T&>(*pointer));
  }

  void transfer_shared(std::shared_ptr<const physics::Shape>& shape) {
    physics::Blueprint blueprint = kWrites ? shape->blueprint : physics::Blueprint{};
    double scale = kWrites ? shape->scale : 1;
    (*this)(blueprint, scale);
    if (!kWrites && !is_damaged) shape = std::make_shared<physics::Shape>(std::move(blueprint), scale);
  }

  // Returns the one that it wrote, or the one that it read, which must be at most `most`.
  std::size_t number(std::size_t value, std::size_t most) {
    auto narrow = static_cast<std::uint32_t>(value);
    transfer(narrow);
    is_damaged |= !kWrites && narrow > most;
    return is_damaged ? 0 : narrow;
  }

  void bytes(void* data, std::size_t size) {
    if constexpr (kWrites) {
      output.insert(output.end(), static_cast<char*>(data), static_cast<char*>(data) + size);
    } else if (is_damaged |= size > input.size(); !is_damaged) {
      std::memcpy(data, input.data(), size);
      input = input.subspan(size);
    }
  }

  std::vector<std::shared_ptr<const void>> shared_;
  std::conditional_t<kWrites, std::map<const void*, std::size_t>, std::monostate> places_;
};

template <class T>
std::vector<char> save(const T& value) {
  Archive<true> archive;
  archive(const_cast<T&>(value));
  return std::move(archive.output);
}

// Into a value as it is first made. Returns false if the bytes are not those of such a value.
template <class T>
bool load(std::span<const char> bytes, T& value) {
  Archive<false> archive;
  archive.input = bytes;
  archive(value);
  return !archive.is_damaged && archive.input.empty();
}

}  // namespace jounce::engine
