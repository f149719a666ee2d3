#include "engine/lines.hpp"

namespace jounce::engine {
namespace {

Vec64 unit_or(Vec64 vector, Vec64 otherwise) {
  return length(vector) > 0 ? divided(vector, length(vector)) : otherwise;
}

// A parabola of about its length, hanging with gravity.
std::vector<Vec64> rope(Vec64 start, Vec64 end, double rope_length, Vec64 gravity) {
  constexpr int kStretches = 16;
  const double span = std::min(length(end - start), rope_length);
  const Vec64 sag = unit_or(gravity, {0, 1}) * std::sqrt((rope_length - span) * (rope_length + span / 2) / 4);
  std::vector<Vec64> points;
  for (int i = 0; i <= kStretches; ++i) {
    const double along = static_cast<double>(i) / kStretches;
    points.push_back(start + (end - start) * along + sag * (4 * along * (1 - along)));
  }
  return points;
}

// A zigzag with straight ends.
std::vector<Vec64> spring(Vec64 start, Vec64 end, double width) {
  constexpr int kPeaks = 14;
  constexpr double kStraight = 0.1;  // Of its length, at each end.
  const Vec64 side = perp(unit_or(end - start, {})) * (3 + 2 * width);
  std::vector<Vec64> points{start, start + (end - start) * kStraight};
  for (int i = 0; i < kPeaks; ++i) {
    const double along = kStraight + (1 - 2 * kStraight) * (i + 0.5) / kPeaks;
    points.push_back(start + (end - start) * along + (i % 2 == 0 ? side : -side));
  }
  points.push_back(start + (end - start) * (1 - kStraight));
  points.push_back(end);
  return points;
}

std::vector<Vec64> shape_of(const physics::World& world, const physics::JointSettings& joint, double width,
                            double lag) {
  const Vec64 start = appearance_of(world, joint.a, lag).to_scene(joint.anchor_a + joint.bends[0]);
  const Vec64 end = joint.b != 0
                        ? appearance_of(world, joint.b, lag).to_scene(joint.anchor_b + joint.bends[1])
                        : joint.anchor_b;
  if (joint.type == physics::JointType::kRope) return rope(start, end, joint.length, world.gravity);
  if (joint.type == physics::JointType::kPulley) {  // What is slack sags between the two.
    const auto [first, second] = joint.pulleys;
    const double slack = joint.length - length(start - first) - joint.ratio * length(end - second);
    constexpr double kTaut = 0.5;  // In px. Less slack would already show.
    std::vector<Vec64> points =
        rope(first, second, length(second - first) + std::max(slack - kTaut, 0.0), world.gravity);
    points.insert(points.begin(), start);
    points.push_back(end);
    return points;
  }
  if (joint.type == physics::JointType::kSpring) return spring(start, end, width);
  return {start, end};
}

}  // namespace

std::vector<Stroke> draw_lines(const Cast& cast, const Roster<Stroke>& strokes, double lag) {
  std::vector<Stroke> lines;
  for (Stroke line : strokes.all) {
    if (const Tie* tie = cast.ties.find(line.id)) {
      line.points = shape_of(cast.world, cast.world.joints[tie->slot].settings, line.width, lag);
    }
    if (line.points.size() >= (line.is_dotted ? 1 : 2)) lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace jounce::engine
