// How much code a build reads, and how much an edit saves.
#pragma once

#include <compare>
#include <cstdint>

namespace includelens {

/// A time is kept in whole microseconds, so that sums are exact in any order.
struct Seconds {
  std::int64_t microseconds = 0;

  double count() const { return static_cast<double>(microseconds) / 1e6; }
  explicit operator bool() const { return microseconds != 0; }
  auto operator<=>(const Seconds&) const = default;
  Seconds operator-() const { return {-microseconds}; }
  Seconds operator+(Seconds other) const { return {microseconds + other.microseconds}; }
  Seconds& operator+=(Seconds other) { return *this = *this + other; }
};

/// Every measure of the work that reading some code causes. All arithmetic on those measures is here.
struct Cost {
  std::int64_t codeBytes = 0;
  std::int64_t diskBytes = 0;
  Seconds seconds;  ///< An estimate of the front end's CPU time. It is zero until `measure` has run.

  bool operator==(const Cost&) const = default;
  Cost operator-() const { return {-codeBytes, -diskBytes, -seconds}; }
  Cost operator+(const Cost& other) const {
    return {codeBytes + other.codeBytes, diskBytes + other.diskBytes, seconds + other.seconds};
  }
  Cost& operator+=(const Cost& other) { return *this = *this + other; }
  Cost operator*(std::int64_t times) const {
    return {codeBytes * times, diskBytes * times, {seconds.microseconds * times}};
  }
  Cost operator/(std::int64_t parts) const {
    return {codeBytes / parts, diskBytes / parts, {seconds.microseconds / parts}};
  }
};

/// The cost of reading some files.
struct Size : Cost {
  std::int64_t files = 0;

  bool operator==(const Size&) const = default;
  Size operator-() const { return {Cost::operator-(), -files}; }
  Size& operator+=(const Size& other) { return *this = {*this + other, files + other.files}; }
};

/// The cost that an edit removes from the build.
struct Saving : Cost {
  std::int64_t units = 0;  ///< The number of units that lose at least one file.

  /// The saving in one unit that no longer reads `lost`.
  static Saving ofLosing(const Size& lost) { return {lost, lost.files > 0 ? 1 : 0}; }

  bool operator==(const Saving&) const = default;
  Saving operator-() const { return {Cost::operator-(), -units}; }
  Saving& operator+=(const Saving& other) { return *this = {*this + other, units + other.units}; }
};

inline Size operator-(const Size& whole, const Size& part) { return Size(whole) += -part; }

}  // namespace includelens
