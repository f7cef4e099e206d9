#pragma once

#include "runtime/simd.hpp"

namespace n2v {

// The repulsion of distant masses near one spot, as a Taylor series to the second order. With d the offset
// from a mass m and q = 1 / (1 + |d|²), the potential is Σ m q and the force is F = Σ m q² d.
template <class Number>
struct Expansion {
  Number potential{};
  Number x{}, y{};                    // F
  Number xx{}, xy{}, yy{};            // Its first derivatives, which are symmetric.
  Number xxx{}, xxy{}, xyy{}, yyy{};  // Its second derivatives.

  void add_mass(Number dx, Number dy, Number mass) {
    const Number q = 1.0F / (1.0F + dx * dx + dy * dy);
    const Number q2 = mass * q * q;
    // Products are taken with q d, which is at most ½, so that far masses cannot overflow.
    const Number qx = q * dx, qy = q * dy;
    potential += mass * q;
    x += q2 * dx;
    y += q2 * dy;
    xx += q2 * (1.0F - 4.0F * qx * dx);
    xy += q2 * (-4.0F * qx * dy);
    yy += q2 * (1.0F - 4.0F * qy * dy);
    xxx += q2 * qx * (24.0F * qx * dx - 12.0F);
    xxy += q2 * qy * (24.0F * qx * dx - 4.0F);
    xyy += q2 * qx * (24.0F * qy * dy - 4.0F);
    yyy += q2 * qy * (24.0F * qy * dy - 12.0F);
  }

  void add_lanes(const Expansion<simd::f32x4>& lanes) {
    potential += simd::sum(lanes.potential);
    x += simd::sum(lanes.x);
    y += simd::sum(lanes.y);
    xx += simd::sum(lanes.xx);
    xy += simd::sum(lanes.xy);
    yy += simd::sum(lanes.yy);
    xxx += simd::sum(lanes.xxx);
    xxy += simd::sum(lanes.xxy);
    xyy += simd::sum(lanes.xyy);
    yyy += simd::sum(lanes.yyy);
  }

  // The same series around the spot that is (u, v) further on.
  [[nodiscard]] Expansion moved(float u, float v) const {
    Expansion to = *this;
    to.xx += xxx * u + xxy * v;
    to.xy += xxy * u + xyy * v;
    to.yy += xyy * u + yyy * v;
    // By the trapezoid rule. The potential's gradient is −2 F.
    to.x += ((xx + to.xx) * u + (xy + to.xy) * v) / 2;
    to.y += ((xy + to.xy) * u + (yy + to.yy) * v) / 2;
    to.potential -= (x + to.x) * u + (y + to.y) * v;
    return to;
  }
};

}  // namespace n2v
