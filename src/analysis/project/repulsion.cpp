#include "analysis/project/repulsion.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "runtime/simd.hpp"

namespace n2v {
namespace {

constexpr std::uint32_t leaf_size = 12;
constexpr std::uint32_t group_size = 64;

// A cell counts as one mass when its diagonal is under θ times its distance from the group's box.
constexpr float theta_squared = 0.5F;

// The kernel is nearly flat over short distances, so a cell this small is one mass even from inside.
constexpr float negligible_squared_diagonal = 0.01F;

// Between rebuilds the cells keep their points and only their boxes follow, which is slower but as exact.
constexpr std::size_t calls_per_rebuild = 4;

}  // namespace

// The masses that act on one group, applied whenever the buffer is full.
class Repulsion::Sources {
 public:
  Sources(std::span<const Point> targets, Vectors& forces) : targets_(targets), forces_(forces) {}

  void add(float x, float y, float mass) {
    x_[size_] = x;
    y_[size_] = y;
    mass_[size_] = mass;
    if (++size_ == capacity) apply();
  }

  // Returns the sum of q so far.
  double apply() {
    for (; size_ % 4 != 0; ++size_) x_[size_] = y_[size_] = mass_[size_] = 0;
    for (const Point& target : targets_) {
      simd::f32x4 sum{}, force_x{}, force_y{};
      for (std::size_t at = 0; at < size_; at += 4) {
        const simd::f32x4 dx = target.x - simd::load(&x_[at]);
        const simd::f32x4 dy = target.y - simd::load(&y_[at]);
        const simd::f32x4 q = 1.0F / (1.0F + dx * dx + dy * dy);
        const simd::f32x4 weighted = simd::load(&mass_[at]) * q;
        sum += weighted;
        force_x += weighted * q * dx;
        force_y += weighted * q * dy;
      }
      sum_ += simd::sum(sum);
      forces_.values[2 * target.row] += simd::sum(force_x);
      forces_.values[2 * target.row + 1] += simd::sum(force_y);
    }
    size_ = 0;
    return sum_;
  }

 private:
  static constexpr std::size_t capacity = 1024;

  std::span<const Point> targets_;
  Vectors& forces_;
  double sum_ = 0;
  std::size_t size_ = 0;
  std::array<float, capacity> x_, y_, mass_;
};

Repulsion::Repulsion(std::size_t count, Execution& execution) : execution_(execution), points_(count) {
  for (Row row = 0; row < count; ++row) points_[row].row = row;
}

Repulsion::Box Repulsion::bounds(std::span<const Point> points) {
  Box box{points[0].x, points[0].x, points[0].y, points[0].y};
  for (const Point& point : points) {
    box = {std::min(box.left, point.x), std::max(box.right, point.x), std::min(box.bottom, point.y),
           std::max(box.top, point.y)};
  }
  return box;
}

void Repulsion::split(std::uint32_t begin, std::uint32_t end, bool in_group) {
  const auto index = static_cast<std::uint32_t>(cells_.size());
  cells_.push_back({begin, end, 0, 0, 0, 0, {}});
  const auto points = std::span(points_).subspan(begin, end - begin);
  if (!in_group && points.size() <= group_size) {
    groups_.push_back(index);
    in_group = true;
  }
  if (points.size() > leaf_size) {
    const Box box = bounds(points);
    const bool wide = box.right - box.left > box.top - box.bottom;
    const float cut = wide ? (box.left + box.right) / 2 : (box.bottom + box.top) / 2;
    const auto above =
        std::ranges::partition(points, [&](const Point& p) { return (wide ? p.x : p.y) < cut; });
    // Points that coincide are halved as they lie.
    const std::uint32_t middle = end - (above.size() % points.size() == 0 ? points.size() / 2 : above.size());
    split(begin, middle, in_group);
    split(middle, end, in_group);
  }
  cells_[index].next = cells_.size();
}

void Repulsion::measure() {
  for (std::size_t index = cells_.size(); index-- > 0;) {
    Cell& cell = cells_[index];
    const float mass = cell.end - cell.begin;
    if (cell.next == index + 1) {
      const auto points = std::span(points_).subspan(cell.begin, cell.end - cell.begin);
      cell.box = bounds(points);
      cell.x = cell.y = 0;
      for (const Point& point : points) cell.x += point.x / mass, cell.y += point.y / mass;
    } else {
      const Cell& a = cells_[index + 1];
      const Cell& b = cells_[a.next];
      cell.box = {std::min(a.box.left, b.box.left), std::max(a.box.right, b.box.right),
                  std::min(a.box.bottom, b.box.bottom), std::max(a.box.top, b.box.top)};
      const float share = (b.end - b.begin) / mass;
      cell.x = a.x + share * (b.x - a.x);
      cell.y = a.y + share * (b.y - a.y);
    }
    const float width = cell.box.right - cell.box.left;
    const float height = cell.box.top - cell.box.bottom;
    cell.squared_diagonal = width * width + height * height;
  }
}

double Repulsion::repel(const Cell& group, Vectors& forces) const {
  Sources sources(std::span(points_).subspan(group.begin, group.end - group.begin), forces);
  const Box box = group.box;
  for (std::uint32_t index = 0; index < cells_.size();) {
    const Cell& cell = cells_[index];
    const float dx = cell.x - std::clamp(cell.x, box.left, box.right);
    const float dy = cell.y - std::clamp(cell.y, box.bottom, box.top);
    if (cell.squared_diagonal < theta_squared * (dx * dx + dy * dy) + negligible_squared_diagonal) {
      sources.add(cell.x, cell.y, cell.end - cell.begin);
      index = cell.next;
    } else if (cell.next == ++index) {
      for (std::uint32_t at = cell.begin; at < cell.end; ++at) sources.add(points_[at].x, points_[at].y, 1);
    }
  }
  // Each point met itself, with q = 1 and no force.
  return sources.apply() - (group.end - group.begin);
}

double Repulsion::compute(const Vectors& layout, Vectors& forces) {
  for (Point& point : points_) {
    point.x = layout.values[2 * point.row];
    point.y = layout.values[2 * point.row + 1];
  }
  if (calls_++ % calls_per_rebuild == 0) {
    cells_.clear();
    groups_.clear();
    split(0, points_.size(), false);
    sums_.resize(groups_.size());
  }
  measure();
  std::ranges::fill(forces.values, 0.0F);
  execution_.for_each(groups_.size(), [&](std::size_t group, unsigned) {
    sums_[group] = repel(cells_[groups_[group]], forces);
  });
  return std::accumulate(sums_.begin(), sums_.end(), 0.0);
}

}  // namespace n2v
