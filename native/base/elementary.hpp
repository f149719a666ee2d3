// Elementary functions that give the same bits on every platform, as those of <cmath> do not. They use only
// operations whose results IEEE 754 fixes. Zeros, infinities and NaN give what C's functions give.
#pragma once

namespace jounce::elementary {

struct CosSin {
  double cos, sin;
};

// Within 1 ulp up to 10⁷ radians either way. Beyond that, they are those of an angle within 2 ulp of the one
// given. Both together cost no more than one.
CosSin cos_sin(double radians);
double cos(double radians);
double sin(double radians);

// Within 3 ulp, over the same range.
double tan(double radians);

// From -π to π, within 2 ulp.
double atan2(double y, double x);

// Within 1 ulp.
double exp(double x);

// exp(x) - 1, within 2 ulp even near 0.
double expm1(double x);

// The natural logarithm, within 2 ulp.
double log(double x);

}  // namespace jounce::elementary
