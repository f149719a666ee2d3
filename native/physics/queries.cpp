#include "physics/queries.hpp"

#include "base/sort.hpp"
#include "physics/one_way.hpp"

namespace jounce::physics {
namespace {

struct Crossing {
  float fraction = 2;
  Vec normal{};
};

Vec to_local(Vec64 centre, Vec turn, Vec point) { return unrotate(turn, narrow(widen(point) - centre)); }

// Where on a body a point was before the last step.
Vec former_local(const World& world, int index, Vec point) {
  const Body& body = world.bodies[index];
  const float turned = static_cast<float>((body.degrees - body.previous_degrees) * kRadian);
  const Vec local = to_local(body.previous_centre, rotate(world.poses[index].turn, turn_of(-turned)), point);
  if (body.look_changed_at != world.steps - 1 || body.previous_scale <= 0) return local;
  const Shape& shape = *world.shapes[index];  // It has grown about its origin.
  const auto growth = static_cast<float>(body.settings.scale / body.previous_scale - 1);
  return local + (local + narrow(shape.blueprint.centroid * shape.scale)) * growth;
}

Hit hit_at(const World& world, int body, float fraction, Vec local, Vec normal) {
  const Vec turn = world.poses[body].turn, arm = rotate(turn, local);
  return {body, fraction, narrow(world.bodies[body].centre + widen(arm)), rotate(turn, normal),
          world.velocities[body].at(arm)};
}

Crossing enter_circle(const Piece& piece, Vec from, Vec along) {
  const Vec64 start = widen(from - piece.vertex(0)), way = widen(along);
  const double outside = dot(start, start) - double{piece.radius} * piece.radius, toward = -dot(start, way);
  const double discriminant = toward * toward - dot(way, way) * outside;
  if (outside < 0 || toward <= 0 || discriminant < 0) return {};
  const double fraction = outside / (toward + std::sqrt(discriminant));
  return {static_cast<float>(fraction), narrow(direction(start + way * fraction))};
}

// Neighbouring edges judge their shared vertex by the same sum, so nothing slips between them.
Crossing enter_polygon(const Piece& piece, Vec from, Vec along) {
  for (int i = 0; i < piece.count; ++i) {
    const float height = dot(piece.normal(i), from - piece.vertex(i)), sinking = -dot(piece.normal(i), along);
    if (piece.is_seam(i) || height < 0 || sinking <= 0 || height > sinking) continue;
    if (cross(along, piece.vertex(i) - from) * cross(along, piece.vertex(piece.next(i)) - from) <= 0) {
      return {height / sinking, piece.normal(i)};
    }
  }
  return {};
}

Crossing enter(const Shape& shape, Vec from, Vec to) {
  if (shape.is_wall())
    return from.y <= 0 && to.y > 0 ? Crossing{from.y / (from.y - to.y), {0, -1}} : Crossing{};
  Crossing first;
  shape.pieces_in(Box{from, from}.joined({to, to}), [&](const Piece& piece) {
    const Crossing crossing = (piece.count == 1 ? enter_circle : enter_polygon)(piece, from, to - from);
    if (crossing.fraction < first.fraction) first = crossing;
  });
  return first;
}

std::optional<Hit> first_hit(const World& world, Vec from, Vec to, Layers hits, bool since_last_step) {
  std::optional<Hit> first;
  world.grid.query(Box{from, from}.joined({to, to}), [&](int index) {
    if (!stops(world, index, hits)) return;
    const Body& body = world.bodies[index];
    const Vec turn = world.poses[index].turn;
    const Vec start = since_last_step ? former_local(world, index, from) : to_local(body.centre, turn, from);
    const Vec end = to_local(body.centre, turn, to);
    const Crossing crossing = enter(*world.shapes[index], start, end);
    if (crossing.fraction > 1 || (first && first->fraction <= crossing.fraction)) return;
    if (is_one_way(body.settings) && dot(rotate(turn, crossing.normal), solid_side(world, index)) <= 0)
      return;
    first =
        hit_at(world, index, crossing.fraction, start + (end - start) * crossing.fraction, crossing.normal);
  });
  return first;
}

bool contains(const Shape& shape, Vec point) {
  if (shape.is_wall()) return point.y > 0;
  bool inside = false;
  shape.pieces_in({point, point},
                  [&](const Piece& piece) { inside |= nearest(piece, point).distance <= 1e-5f; });
  return inside;
}

}  // namespace

bool stops(const World& world, int body, Layers hits) {
  const BodySettings& settings = world.bodies[body].settings;
  return settings.solid && !settings.sensor && !settings.is(Staging::kUnseen) &&
         ((settings.layer & hits) != 0 || world.shapes[body]->is_wall());
}

std::optional<Hit> cast_ray(const World& world, Vec from, Vec to, Layers hits) {
  return first_hit(world, from, to, hits, false);
}

std::optional<Hit> sweep_point(const World& world, Vec from, Vec to, Layers hits) {
  return first_hit(world, from, to, hits, true);
}

Vec carried_by(const World& world, int body, Vec point) {
  return hit_at(world, body, 0, former_local(world, body, point), {}).point;
}

std::pair<Hit, float> nearest_on(const World& world, int body, Vec point, float within) {
  const Shape& shape = *world.shapes[body];
  const Vec local = to_local(world.bodies[body].centre, world.poses[body].turn, point);
  if (shape.is_wall()) return {hit_at(world, body, 0, {local.x, 0}, {0, -1}), -local.y};
  const bool inside = contains(shape, local);
  float least = kFar;
  Vec place = local, normal{1, 0};
  const auto consider = [&](Vec candidate, Vec outward) {
    const float distance = length(candidate - local);
    if (distance >= least) return;
    least = distance, place = candidate;
    normal = distance < 1e-3f ? outward : direction(inside ? candidate - local : local - candidate);
  };
  shape.pieces_in(Box{local, local}.grown(inside ? shape.radius : within), [&](const Piece& piece) {
    if (piece.count == 1) {
      const Vec outward = direction(local - piece.vertex(0));
      return consider(piece.vertex(0) + outward * piece.radius, outward);
    }
    for (int i = 0; i < piece.count; ++i) {
      if (piece.is_seam(i)) continue;
      const Vec edge = piece.vertex(piece.next(i)) - piece.vertex(i);
      const float share = dot(local - piece.vertex(i), edge) / (dot(edge, edge) + 1e-20f);
      consider(piece.vertex(i) + edge * std::clamp(share, 0.0f, 1.0f), piece.normal(i));
    }
  });
  return {hit_at(world, body, 0, place, normal), inside ? -least : least};
}

std::vector<std::pair<Hit, float>> bodies_near(const World& world, Vec point, float within) {
  std::vector<int> slots;
  world.grid.query(Box{point, point}.grown(within), [&](int body) { slots.push_back(body); });
  sort_numbers(slots);
  std::vector<std::pair<Hit, float>> found;
  for (const int body : slots) {
    if (const auto nearest = nearest_on(world, body, point, within); nearest.second <= within)
      found.push_back(nearest);
  }
  return found;
}

std::optional<Hit> way_out(const World& world, Vec point, Layers hits) {
  std::optional<Hit> found;
  world.grid.query({point, point}, [&](int body) {
    if (found || !stops(world, body, hits) || is_one_way(world.bodies[body].settings)) return;
    if (contains(*world.shapes[body], to_local(world.bodies[body].centre, world.poses[body].turn, point))) {
      found = nearest_on(world, body, point, 0).first;
    }
  });
  return found;
}

}  // namespace jounce::physics
