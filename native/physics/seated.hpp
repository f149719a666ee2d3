// A row for each body, stored in an order that can be changed. A district's rows can so lie side by side, and
// share no cache line with another core's. The order never shows in a result.
#pragma once

#include <utility>
#include <vector>

#include "base/threads.hpp"

namespace jounce::physics {

template <class Row>
class Seated {
 public:
  Row& operator[](int body) { return rows_[seat_of(body)]; }
  const Row& operator[](int body) const { return rows_[seat_of(body)]; }

  int seat_of(int body) const { return kHasThreads ? seats_[body] : body; }
  Row* by_seat() { return rows_.data(); }

  void emplace_back() {
    if constexpr (kHasThreads) seats_.push_back(static_cast<int>(rows_.size()));
    rows_.emplace_back();
  }
  // Gives each body its seat, of so many.
  void reseat(const std::vector<int>& seats, int count) {
    std::vector<Row> rows(count);
    for (std::size_t body = 0; body < seats.size(); ++body) rows[seats[body]] = rows_[seats_[body]];
    rows_ = std::move(rows);
    seats_ = seats;
  }
  const std::vector<int>& seats() const { return seats_; }

  // They are written in the order of the bodies.
  template <class Archive>
  void serialize(Archive& archive, std::size_t bodies) {
    while (rows_.size() < bodies) emplace_back();
    for (std::size_t body = 0; body < bodies; ++body) archive((*this)[static_cast<int>(body)]);
  }

 private:
  std::vector<Row> rows_;
  std::vector<int> seats_;
};

}  // namespace jounce::physics
