#include "analysis/project/repulsion.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "runtime/simd.hpp"

namespace n2v {
namespace {

// The most points in a cell that is not split, and in a cell whose points share one list of near masses.
constexpr std::uint32_t leaf_size = 8;
constexpr std::uint32_t group_size = 32;

// A thread's task has at most this many points, and a series is handed down to cells this many times smaller.
constexpr std::uint32_t region_size = 800;
constexpr std::uint32_t fan_out = 4;

// A small layout gets smaller regions, so that it still has enough for every thread.
constexpr std::uint32_t fewest_regions = 32;

// A cell counts as one mass when its diagonal is under θ times its distance from the targets' box. A larger θ
// weakens the repulsion, and costs more trustworthiness than the same time in iterations buys.
constexpr float theta_squared = 0.35F;

// The kernel is nearly flat over short distances, so a cell this small is one mass even from inside.
constexpr float negligible_squared_diagonal = 0.05F;

// A mass at distance d acts through the series when the targets' squared diagonal is under
// reach × (d² + softening). The series converges within √(d² + 1) of their centre.
constexpr float series_reach = 0.8F;
constexpr float series_softening = 0.3F;

// Between rebuilds the cells keep their points and only their boxes follow, which is slower but as exact. The
// tree is rebuilt when the typical leaf's area has grown by 2 to this power.
constexpr double most_loosening = 0.35;

// Within 0.09 of log₂, from a float's bits.
float rough_log2(float value) { return std::bit_cast<std::int32_t>(value) * 0x1p-23F - 127; }

// Gathers masses, and calls apply(masses) when it is full and on `flush`. Their number is then a multiple
// of 4.
template <class Apply>
class Masses {
 public:
  explicit Masses(Apply apply) : apply_(apply) {}

  void add(float x, float y, float mass) {
    x_[size_] = x;
    y_[size_] = y;
    mass_[size_] = mass;
    if (++size_ == capacity) flush();
  }

  void flush() {
    for (; size_ % 4 != 0; ++size_) x_[size_] = y_[size_] = mass_[size_] = 0;
    apply_(*this);
    size_ = 0;
  }

  // Calls visit(dx, dy, mass) for four masses at a time, with the offsets from them to (x, y).
  template <class Visit>
  void seen_from(float x, float y, Visit visit) const {
    for (std::size_t at = 0; at < size_; at += 4)
      visit(x - simd::load(&x_[at]), y - simd::load(&y_[at]), simd::load(&mass_[at]));
  }

 private:
  static constexpr std::size_t capacity = 256;

  Apply apply_;
  std::size_t size_ = 0;
  std::array<float, capacity> x_, y_, mass_;
};

// Masses that are added to a series around (x, y).
auto masses_for(Expansion<float>& series, float x, float y) {
  return Masses([&series, x, y](const auto& masses) {
    Expansion<simd::f32x4> lanes;
    masses.seen_from(x, y,
                     [&](simd::f32x4 dx, simd::f32x4 dy, simd::f32x4 mass) { lanes.add_mass(dx, dy, mass); });
    series.add_lanes(lanes);
  });
}

simd::f32x4 sides_of(float x, float y) { return simd::f32x4{x, -x, y, -y}; }

bool is_one_mass(const auto& source, const auto& targets) {
  const simd::f32x4 gaps = simd::max(targets.box - sides_of(source.x, source.y), simd::f32x4{});
  return source.squared_diagonal < theta_squared * simd::sum(gaps * gaps) + negligible_squared_diagonal;
}

bool is_far(const auto& source, const auto& targets) {
  const float dx = source.x - targets.x, dy = source.y - targets.y;
  return targets.squared_diagonal < series_reach * (dx * dx + dy * dy + series_softening);
}

}  // namespace

Repulsion::Repulsion(std::size_t count, Execution& execution)
    : execution_(execution), points_(count), pending_(execution.threads()) {
  for (Row row = 0; row < count; ++row) points_[row].row = row;
}

Repulsion::Box Repulsion::bounds(std::span<const Point> points) {
  Box box = sides_of(points[0].x, points[0].y);
  for (const Point& point : points) box = simd::min(box, sides_of(point.x, point.y));
  return box;
}

void Repulsion::read_points(std::span<Point> points, const Vectors& layout) {
  for (Point& point : points) {
    point.x = layout.values[2 * point.row];
    point.y = layout.values[2 * point.row + 1];
  }
}

void Repulsion::split(std::uint32_t begin, std::uint32_t end, bool in_region) {
  const auto index = static_cast<std::uint32_t>(cells_.size());
  cells_.push_back({{}, begin, end, 0, 0, 0, 0});
  const auto points = std::span(points_).subspan(begin, end - begin);
  if (!in_region &&
      points.size() <= std::clamp<std::size_t>(points_.size() / fewest_regions, group_size, region_size)) {
    regions_.push_back(index);
    in_region = true;
  }
  if (points.size() > leaf_size) {
    const Box box = bounds(points);
    const bool wide = box[0] + box[1] < box[2] + box[3];
    const float cut = (wide ? box[0] - box[1] : box[2] - box[3]) / 2;
    // A partition without branches, since the side of a point is hard to predict.
    std::size_t below = 0;
    for (Point& point : points) {
      const bool is_below = (wide ? point.x : point.y) < cut;
      std::swap(point, points[below]);
      below += is_below;
    }
    // Points that coincide are halved as they lie.
    const std::uint32_t middle = begin + (below % points.size() == 0 ? points.size() / 2 : below);
    split(begin, middle, in_region);
    split(middle, end, in_region);
  }
  cells_[index].next = cells_.size();
  if (!in_region) trunk_.push_back(index);
}

// Its children must have been measured.
void Repulsion::measure(std::uint32_t index) {
  Cell& cell = cells_[index];
  const float inverse_mass = 1.0F / cell.size();
  if (cell.next == index + 1) {
    const auto points = std::span(points_).subspan(cell.begin, cell.size());
    cell.box = bounds(points);
    float x = 0, y = 0;
    for (const Point& point : points) x += point.x, y += point.y;
    cell.x = x * inverse_mass;
    cell.y = y * inverse_mass;
  } else {
    const Cell& a = cells_[index + 1];
    const Cell& b = cells_[a.next];
    cell.box = simd::min(a.box, b.box);
    const float share = b.size() * inverse_mass;
    cell.x = a.x + share * (b.x - a.x);
    cell.y = a.y + share * (b.y - a.y);
  }
  const float width = -(cell.box[0] + cell.box[1]);
  const float height = -(cell.box[2] + cell.box[3]);
  cell.squared_diagonal = width * width + height * height;
}

// Sets the forces on a group's points, from `far` and the subtrees of `sources`. Returns their sum of q.
double Repulsion::repel_group(const Cell& group, Expansion<float> far, std::span<const std::uint32_t> sources,
                              Vectors& forces) const {
  const auto targets = std::span(points_).subspan(group.begin, group.size());
  std::array<simd::f32x4, group_size> near{};  // For each target: the force, and the potential.
  auto distant = masses_for(far, group.x, group.y);
  Masses nearby([&](const auto& masses) {
    for (std::size_t at = 0; at < targets.size(); ++at) {
      simd::f32x4 potential{}, x{}, y{};
      masses.seen_from(targets[at].x, targets[at].y, [&](simd::f32x4 dx, simd::f32x4 dy, simd::f32x4 mass) {
        const simd::f32x4 q = 1.0F / (1.0F + dx * dx + dy * dy);
        const simd::f32x4 weighted = mass * q;
        potential += weighted;
        x += weighted * q * dx;
        y += weighted * q * dy;
      });
      near[at] += simd::sum_each(x, y, potential, simd::f32x4{});
    }
  });
  for (const std::uint32_t root : sources) {
    for (std::uint32_t index = root, end = cells_[root].next; index < end;) {
      const Cell& cell = cells_[index];
      if (is_one_mass(cell, group)) {
        if (is_far(cell, group)) {
          distant.add(cell.x, cell.y, cell.size());
        } else {
          nearby.add(cell.x, cell.y, cell.size());
        }
        index = cell.next;
      } else if (cell.next == ++index) {
        for (std::uint32_t at = cell.begin; at < cell.end; ++at) nearby.add(points_[at].x, points_[at].y, 1);
      }
    }
  }
  distant.flush();
  nearby.flush();
  double sum = 0;
  for (std::size_t at = 0; at < targets.size(); ++at) {
    const Expansion<float> here = far.moved(targets[at].x - group.x, targets[at].y - group.y);
    forces.values[2 * targets[at].row] = here.x + near[at][0];
    forces.values[2 * targets[at].row + 1] = here.y + near[at][1];
    // Each point met itself, with q = 1 and no force.
    sum += here.potential + near[at][2] - 1.0;
  }
  return sum;
}

// Likewise for a cell of any size, whose sources are those of `pending` from `first` on.
double Repulsion::repel(std::uint32_t target, Expansion<float> far, std::vector<std::uint32_t>& pending,
                        std::size_t first, Vectors& forces) const {
  const Cell& targets = cells_[target];
  if (targets.size() <= group_size)
    return repel_group(targets, far, std::span(pending).subspan(first), forces);

  const std::size_t last = pending.size();
  auto distant = masses_for(far, targets.x, targets.y);
  for (std::size_t at = first; at < last; ++at) {
    for (std::uint32_t index = pending[at], end = cells_[index].next; index < end;) {
      const Cell& cell = cells_[index];
      const bool whole = is_one_mass(cell, targets);
      if (whole && is_far(cell, targets)) {
        distant.add(cell.x, cell.y, cell.size());
      } else if (whole || cell.next == index + 1 || 4 * cell.squared_diagonal < targets.squared_diagonal) {
        // It is for the smaller cells inside to judge, as is any that is under half the targets' width.
        pending.push_back(index);
      } else {
        ++index;
        continue;
      }
      index = cell.next;
    }
  }
  distant.flush();

  double sum = 0;
  for (std::uint32_t index = target + 1; index < targets.next;) {
    const Cell& part = cells_[index];
    if (part.size() > std::max(group_size, targets.size() / fan_out)) {
      ++index;
      continue;
    }
    sum += repel(index, far.moved(part.x - targets.x, part.y - targets.y), pending, last, forces);
    index = part.next;
  }
  pending.resize(last);
  return sum;
}

// Moves the cells' boxes and centres to where their points now are. Returns how loose the leaves are: the
// mean logarithm of their squared diagonals, which the few sparse ones cannot sway.
double Repulsion::follow(const Vectors& layout) {
  execution_.for_each(regions_.size(), [&](std::size_t region, unsigned) {
    const std::uint32_t top = regions_[region];
    read_points(std::span(points_).subspan(cells_[top].begin, cells_[top].size()), layout);
    float sum = 0;
    for (std::uint32_t index = cells_[top].next; index-- > top;) {
      measure(index);
      const Cell& cell = cells_[index];
      if (cell.next == index + 1)
        sum += cell.size() * rough_log2(cell.squared_diagonal + negligible_squared_diagonal);
    }
    sums_[region] = sum;
  });
  for (const std::uint32_t index : trunk_) measure(index);
  return std::accumulate(sums_.begin(), sums_.end(), 0.0) / points_.size();
}

void Repulsion::rebuild(const Vectors& layout) {
  cells_.clear();
  regions_.clear();
  trunk_.clear();
  split(0, points_.size(), false);
  sums_.resize(regions_.size());
  looseness_ = follow(layout);
}

double Repulsion::compute(const Vectors& layout, Vectors& forces) {
  if (cells_.empty()) read_points(points_, layout);
  if (cells_.empty() || follow(layout) > looseness_ + most_loosening) rebuild(layout);
  execution_.for_each(regions_.size(), [&](std::size_t region, unsigned thread) {
    std::vector<std::uint32_t>& pending = pending_[thread].cells;
    pending.assign(1, 0);
    sums_[region] = repel(regions_[region], {}, pending, 0, forces);
  });
  return std::accumulate(sums_.begin(), sums_.end(), 0.0);
}

}  // namespace n2v
