// A row for each body, stored in an order that can be changed. A district's rows can so lie side by side, and
// share no cache line with another core's. The order never shows in a result.
#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/threads.hpp"

namespace jounce::physics {

// A row's place, times 16. A processor finds a row of 16 to 128 bytes from that in the instruction that
// loads it.
enum class Seat : std::uint32_t {};
constexpr std::size_t kSeatStep = 16;

inline Seat seat_at(std::size_t place) { return static_cast<Seat>(place * kSeatStep); }

template <class Row>
Row& row_at(Row* rows, Seat seat) {
  static_assert(sizeof(Row) % kSeatStep == 0);
  using Byte = std::conditional_t<std::is_const_v<Row>, const char, char>;
  return *reinterpret_cast<Row*>(reinterpret_cast<Byte*>(rows) +
                                 static_cast<std::size_t>(seat) * (sizeof(Row) / kSeatStep));
}

template <class Row>
class Seated {
 public:
  Row& operator[](int body) { return row_at(rows_.data(), seat_of(body)); }
  const Row& operator[](int body) const { return row_at(rows_.data(), seat_of(body)); }

  Seat seat_of(int body) const { return kHasThreads ? seats_[body] : seat_at(body); }
  Row* by_seat() { return rows_.data(); }

  void emplace_back() {
    if constexpr (kHasThreads) seats_.push_back(seat_at(rows_.size()));
    rows_.emplace_back();
  }
  // Gives each body its seat, of so many.
  void reseat(const std::vector<Seat>& seats, int count) {
    std::vector<Row> rows(count);
    for (int body = 0; body < std::ssize(seats); ++body) row_at(rows.data(), seats[body]) = (*this)[body];
    rows_ = std::move(rows);
    seats_ = seats;
  }
  const std::vector<Seat>& seats() const { return seats_; }

  // They are written in the order of the bodies.
  template <class Archive>
  void serialize(Archive& archive, std::size_t bodies) {
    while (rows_.size() < bodies) emplace_back();
    for (std::size_t body = 0; body < bodies; ++body) archive((*this)[static_cast<int>(body)]);
  }

 private:
  std::vector<Row> rows_;
  std::vector<Seat> seats_;
};

}  // namespace jounce::physics
