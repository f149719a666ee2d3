// What jounce/_page/engine.js calls. Each instance of the module plays one script. A function that has more
// than one number to give leaves them in a list of doubles, and returns its length.
#include "engine/archive.hpp"
#include "page/visit.hpp"
#include "particles/portrait.hpp"

#define JOUNCE_EXPORT(name) __attribute__((export_name(#name))) auto jounce_##name

namespace {

using namespace jounce;
using engine::Actor;
using engine::Id;
using engine::Trigger;
using physics::Vec64;

// The arrays of one swarm's portrait.
struct Sitting {
  std::vector<std::uint32_t> serials, colors;
  std::vector<physics::Vec> positions, tails;
  std::vector<float> sizes, angles;
};

struct Page {
  std::vector<char> input;
  std::optional<page::Visit> visit;
  std::vector<double> numbers;
  std::vector<page::Collision> collisions;
  std::vector<Sitting> sittings;
  engine::Extra<std::vector<engine::LiquidPortrait>> liquids;
};

Page& the_page() {
  static Page* const page = new Page;
  return *page;
}
page::Visit& visit() { return *the_page().visit; }
engine::Engine& running() { return visit().show.engine; }

// Fills the list of numbers.
class Answer {
 public:
  Answer() { numbers_.clear(); }

  template <class... Values>
  Answer& operator()(Values... values) {
    (add(values), ...);
    return *this;
  }
  int length() const { return static_cast<int>(numbers_.size()); }

 private:
  void add(Vec64 vector) { (*this)(vector.x, vector.y); }
  void add(const page::Sighting& body) {
    (*this)(body.id, body.look, body.position, body.degrees, body.velocity);
  }
  template <class T>
  void add(T* address) {
    add(reinterpret_cast<std::uintptr_t>(address));
  }
  template <class T>
  void add(T number) {
    numbers_.push_back(static_cast<double>(number));
  }

  std::vector<double>& numbers_ = the_page().numbers;
};

void draw_lines(Answer& answer, double lag) {
  std::vector<engine::Stroke> lines = engine::draw_lines(running().cast, running().strokes, lag);
  running().marks.draw(running().cast, lag, lines);
  answer(lines.size());
  for (const engine::Stroke& line : lines) {
    answer(line.is_in_front, line.color, line.width, line.is_dotted, line.points.size());
    for (const Vec64 point : line.points) answer(point);
  }
}

// As jounce/_frames/staging.py does. Each glyph is a look, a pose and a guise.
void draw_labels(Answer& answer, const engine::View& view, double lag) {
  const engine::Cast& cast = running().cast;
  for (const bool is_on_screen : {false, true}) {
    for (const engine::Label& label : running().labels.all) {
      if (label.is_on_screen != is_on_screen) continue;
      Vec64 position = label.position;
      if (is_on_screen) position = view.centre + engine::divided(position - cast.size * 0.5, view.zoom);
      if (const Actor* actor = cast.actors.find(label.body))
        position += engine::appearance_of(cast.world, actor->slot, lag).origin;
      const double scale = is_on_screen ? label.scale / view.zoom : label.scale;
      const auto channel = [&](int index) { return (label.color >> (8 * index) & 255) / 255.0; };
      for (const engine::Glyph& glyph : label.glyphs) {
        answer(glyph.look, position + glyph.offset * scale, 0, scale, channel(3));
        for (int index = 0; index < 3; ++index) answer(glyph.is_tinted ? channel(index) : 0);
        answer(glyph.is_tinted, Vec64{});
      }
    }
  }
  answer(-1);
}

void draw_liquids(Answer& answer, double lag) {
  if (running().liquids) {
    for (const engine::LiquidPortrait& each : the_page().liquids.made() = running().liquids->portraits(lag)) {
      answer(each.positions.size(), each.liquid.z_order, each.drop_size, each.positions.data(),
             each.colors.data());
    }
  }
  answer(0);
}

// For each soft body: how many nodes it has, its place among the actors, and its bends.
void draw_bends(Answer& answer, const std::vector<const Actor*>& actors, double lag) {
  for (std::size_t row = 0; running().jellies && row < actors.size(); ++row) {
    std::vector<physics::Vec> bends;
    running().jellies->add_bends(actors[row]->slot, lag, bends);
    if (!bends.empty()) answer(bends.size(), row);
    for (const physics::Vec bend : bends) answer(widen(bend));
  }
  answer(0);
}

void draw_particles(Answer& answer, double lag) {
  const std::vector<particles::Swarm>& swarms = running().emitters.swarms;
  const double step = running().cast.world.step_time;
  the_page().sittings.resize(swarms.size());
  for (std::size_t i = 0; i < swarms.size(); ++i) {
    const particles::Swarm& swarm = swarms[i];
    if (swarm.count == 0) continue;
    const int look = visit().script.particle_looks[swarm.traits->number];
    const auto room = [&](auto& column, bool is_needed = true) {
      column.resize(is_needed ? swarm.count : 0);
      return is_needed ? column.data() : nullptr;
    };
    Sitting& sitting = the_page().sittings[i];
    const particles::Portrait portrait{room(sitting.serials),
                                       room(sitting.positions),
                                       room(sitting.sizes),
                                       room(sitting.colors),
                                       room(sitting.tails, swarm.traits->streak > 0),
                                       room(sitting.angles, look >= 0)};
    portray(swarm, static_cast<float>(step), static_cast<float>(lag * step), portrait, 1);
    answer(swarm.count, look, swarm.traits->glows, portrait.positions, portrait.sizes, portrait.colors,
           portrait.tails, portrait.angles);
  }
}

}  // namespace

JOUNCE_EXPORT(numbers)() { return the_page().numbers.data(); }

// Room for the script's bytes.
JOUNCE_EXPORT(reserve)(int bytes) {
  the_page().input.resize(bytes);
  return the_page().input.data();
}

JOUNCE_EXPORT(open)(int press, int move, int release) {
  engine::Script script{};
  if (!engine::load(std::exchange(the_page().input, {}), script)) return false;
  script.start.revive();
  the_page().visit.emplace(std::move(script), page::PointerWords{press, move, release});
  return true;
}

JOUNCE_EXPORT(step)(bool wants_collisions) {
  visit().step(wants_collisions ? &the_page().collisions : nullptr);
}

JOUNCE_EXPORT(restart)() { visit().restart(); }
JOUNCE_EXPORT(remember)() { visit().remember(); }
JOUNCE_EXPORT(rewind)() { visit().rewind(); }
JOUNCE_EXPORT(is_at_rest)() { return visit().show.is_at_rest(); }

JOUNCE_EXPORT(status)() {
  const engine::Cast& cast = running().cast;
  return Answer()(cast.time(), cast.step_rate, cast.size, visit().level_gravity()).length();
}

JOUNCE_EXPORT(resize)(double width, double height) { visit().resize({width, height}); }
JOUNCE_EXPORT(set_gravity)(double x, double y) { visit().set_level_gravity({x, y}); }
JOUNCE_EXPORT(tilt)(double x, double y) { visit().tilt({x, y}); }

JOUNCE_EXPORT(push)(double id, double x, double y) {
  if (const physics::Body* body = running().cast.body(static_cast<Id>(id)))
    visit().show.edit({engine::edits::SetVelocity{body->id, body->velocity + Vec64{x, y}, {}}});
}

JOUNCE_EXPORT(body_near)(double x, double y, double reach) {
  Answer answer;
  if (const Actor* actor = visit().body_near({x, y}, reach))
    answer(actor->id, actor->look, visit().pick({x, y}, reach).has_value());
  return answer.length();
}

JOUNCE_EXPORT(is_wet)(double x, double y, double reach) {
  const auto is_near = [&](const liquid::Drop& drop) {
    return length(widen(drop.position) - Vec64{x, y}) < reach;
  };
  return running().liquids && std::ranges::any_of(running().liquids->pool.drops(), is_near);
}

JOUNCE_EXPORT(press)(int pointer, double x, double y, double reach) {
  return static_cast<double>(visit().press(pointer, {x, y}, reach));
}
JOUNCE_EXPORT(move)(int pointer, double x, double y) { visit().move(pointer, {x, y}); }
JOUNCE_EXPORT(release)(int pointer) { visit().release(pointer); }

JOUNCE_EXPORT(click)(double x, double y, double id) {
  visit().show.hear(Trigger::kClick, {Vec64{x, y}, static_cast<Id>(id)});
}
JOUNCE_EXPORT(key)(int word) { visit().show.hear(Trigger::kKey, {{}, 0, word}); }
JOUNCE_EXPORT(type)(int word) { visit().show.hear(Trigger::kText, {{}, 0, word}); }

JOUNCE_EXPORT(take_collisions)() {
  Answer answer;
  for (const page::Collision& each : std::exchange(the_page().collisions, {}))
    answer(each.a, each.b, widen(each.point), each.speed);
  return answer.length();
}

JOUNCE_EXPORT(bodies)() {
  Answer answer;
  for (const Actor& actor : running().cast.actors.all) answer(page::sighting_of(running().cast, actor.id));
  return answer.length();
}

JOUNCE_EXPORT(particles)() {
  Answer answer;
  for (const particles::Swarm& swarm : running().emitters.swarms) {
    for (int i = 0; i < swarm.count; ++i) answer(widen(swarm.position(i)));
  }
  return answer.length();
}

JOUNCE_EXPORT(draw)(double lag) {
  const engine::Cast& cast = running().cast;
  visit().lag = lag;
  const auto [centre, zoom] = running().camera.view(cast, cast.time() - lag / cast.step_rate);
  Answer answer;
  answer(cast.size, running().background, running().backdrop, centre, zoom, cast.actors.all.size());
  const std::vector<const Actor*> actors = visit().back_to_front();
  for (const Actor* actor : actors) answer(actor->id);
  for (const Actor* actor : actors) answer(actor->z_order);
  for (const Actor* actor : actors) answer(actor->look);
  for (const Actor* actor : actors) {
    const engine::Appearance seen = engine::appearance_of(cast.world, actor->slot, lag);
    const Vec64 shift = running().squashes.warp_of(cast, actor->id, lag).shift;
    answer(seen.origin + shift, seen.degrees, seen.scale, seen.opacity);
  }
  for (const Actor* actor : actors) {
    for (const float level : engine::tint_of(cast.world, actor->slot, lag)) answer(level);
    answer(running().squashes.warp_of(cast, actor->id, lag).strain);
  }
  draw_lines(answer, lag);
  draw_labels(answer, {centre, zoom}, lag);
  draw_liquids(answer, lag);
  draw_bends(answer, actors, lag);
  draw_particles(answer, lag);
  return answer.length();
}
