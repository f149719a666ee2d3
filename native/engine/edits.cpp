#include "engine/edits.hpp"

#include "base/fields.hpp"
#include "engine/blasts.hpp"
#include "physics/bodies.hpp"
#include "physics/sleep.hpp"

namespace jounce::engine {
namespace {

using namespace edits;
using physics::BodySettings;

void change(Engine& engine, const Remove& edit) { engine.remove(edit.id); }

void change(Engine& engine, const Perform& edit) {
  for (const Deed& deed : edit.deeds) perform(engine, deed, edit.occasion);
}

void change(Engine& engine, const Resize& edit) {
  engine.cast.size = edit.size;
  engine.fit_walls(engine.walls.slots.size());
}

void change(Engine& engine, const Paint& edit) {
  engine.background = edit.background;
  engine.backdrop = edit.backdrop;
}

void change(Engine& engine, const SetGravity& edit) {
  const Vec64 old = std::exchange(engine.cast.world.gravity, edit.gravity);
  if (old.x != edit.gravity.x || old.y != edit.gravity.y) wake_all(engine.cast.world);
}

void change(Engine& engine, const SetFields& edit) {
  engine.cast.world.fields = edit.fields;
  wake_all(engine.cast.world);
}

void change(Engine& engine, const Enclose& edit) {
  engine.walls.top = edit.stands && edit.top;
  engine.walls.friction = edit.friction;
  const auto [left, top, right, bottom] = edit.inset;
  engine.walls.inset = edit.stands ? Sides{left, edit.top ? top : 0, right, bottom} : Sides{};
  engine.walls.room = engine.cast.size - Vec64{left + right, engine.walls.inset.top + bottom};
  engine.fit_walls(edit.stands ? 3 + static_cast<int>(edit.top) : 0);
}

void change(Engine& engine, const AddBody& edit) {
  engine.add_body(edit.body, edit.shape, edit.settings, edit.position, edit.angle, edit.z_order);
}

void change(Engine&, Actor& actor, const Dress& edit) {
  actor.look = edit.look.value_or(actor.look);
  actor.z_order = edit.z_order.value_or(actor.z_order);
}

void change(Engine& engine, Actor& actor, const Reshape& edit) {
  reshape_body(engine.cast.world, actor.slot, edit.shape);
  engine.notice(actor);
}

void change(Engine& engine, Actor& actor, const Configure& edit) {
  BodySettings settings = engine.cast.world.bodies[actor.slot].settings;
  const auto now = fields_of(settings);
  const auto before = fields_of(edit.before);
  const auto after = fields_of(edit.after);
  [&]<std::size_t... kField>(std::index_sequence<kField...>) {
    ((get<kField>(now) = get<kField>(before) != get<kField>(after) ? get<kField>(after) : get<kField>(now)),
     ...);
  }(std::make_index_sequence<count_fields<BodySettings>()>());
  if (edit.after.waiting && !edit.before.waiting) set_velocity(engine.cast.world, actor.slot, {}, 0);
  configure_body(engine.cast.world, actor.slot, settings);
  engine.notice(actor);
}

void change(Engine& engine, Actor& actor, const Place& edit) {
  const Body& body = engine.cast.world.bodies[actor.slot];
  place_body(engine.cast.world, actor.slot, edit.position.value_or(body.origin),
             edit.angle.value_or(body.degrees));
}

void change(Engine& engine, Actor& actor, const SetVelocity& edit) {
  const Body& body = engine.cast.world.bodies[actor.slot];
  set_velocity(engine.cast.world, actor.slot, edit.velocity.value_or(body.velocity),
               edit.spin.value_or(body.spin));
}

void change(Engine& engine, Actor& actor, const Impulse& edit) {
  apply_impulse(engine.cast.world, actor.slot, edit.impulse, edit.point);
}

void change(Engine& engine, Actor& actor, const Force& edit) {
  Body& body = engine.cast.world.bodies[actor.slot];
  if (body.settings.kind != physics::Kind::kDynamic) return;
  body.force += edit.force;
  body.torque += edit.torque + cross(edit.point.value_or(body.centre) - body.centre, edit.force);
  wake(engine.cast.world, actor.slot);
}

void change(Engine& engine, const Strike& edit) {
  engine.squashes.strike(engine.cast, edit.body, -physics::direction(edit.velocity), length(edit.velocity));
}

void change(Engine& engine, Actor& actor, const Release& edit) {
  BodySettings settings = engine.cast.world.bodies[actor.slot].settings;
  settings.staging = physics::Staging::kNone;
  if (Puppet* puppet = engine.puppets.find(actor.id); puppet != nullptr && puppet->kind) {
    if (puppet->kind == physics::Kind::kKinematic) puppet->kind = edit.kind;
  } else if (settings.kind == physics::Kind::kKinematic) {
    set_velocity(engine.cast.world, actor.slot, {}, 0);
    settings.kind = edit.kind;
    settings.waiting = edit.waits && edit.kind == physics::Kind::kDynamic;
  }
  configure_body(engine.cast.world, actor.slot, settings);
  engine.notice(actor);
}

void change(Engine& engine, Actor& actor, const Scatter& edit) {
  std::vector<int> slots;
  for (const Id id : edit.fragments) {
    if (const Actor* fragment = engine.cast.actors.find(id)) slots.push_back(fragment->slot);
  }
  scatter(engine.cast.world, actor.slot, slots, edit.impact, edit.speed, edit.key);
}

void change(Engine& engine, const AddJoint& edit) {
  const Actor* a = engine.cast.actors.find(edit.a);
  const Actor* b = engine.cast.actors.find(edit.b);
  if (a == nullptr || a == b || (b == nullptr && edit.b != 0)) return;
  physics::JointSettings settings = edit.settings;
  settings.a = a->slot;
  settings.b = b != nullptr ? b->slot : 0;
  const int slot =
      engine.cast.ties.put({edit.joint, add_joint(engine.cast.world, edit.joint, settings)}).slot;
  if (engine.jellies) engine.jellies->bend_anchors(engine.cast.world, slot);
}

void change(Engine& engine, const ConfigureJoint& edit) {
  const Tie* tie = engine.cast.ties.find(edit.joint);
  if (tie == nullptr) return;
  physics::JointSettings settings = edit.settings;
  settings.a = engine.cast.world.joints[tie->slot].settings.a;
  settings.b = engine.cast.world.joints[tie->slot].settings.b;
  configure_joint(engine.cast.world, tie->slot, settings);
}

void change(Engine& engine, const Draw& edit) { engine.strokes.put(edit.stroke); }

void change(Engine& engine, const Erase& edit) { engine.strokes.erase(edit.stroke); }

void change(Engine& engine, const AddLabel& edit) {
  if (edit.body != 0 && engine.cast.body(edit.body) == nullptr) return;
  engine.labels.put({edit.label, edit.body, edit.is_on_screen});
}

void change(Engine& engine, const Write& edit) {
  if (Label* label = engine.labels.find(edit.label)) label->glyphs = edit.glyphs;
}

void change(Engine& engine, const Restyle& edit) {
  Label* label = engine.labels.find(edit.label);
  if (label == nullptr) return;
  label->position = edit.position.value_or(label->position);
  label->scale = edit.scale.value_or(label->scale);
  label->color = edit.color.value_or(label->color);
}

void change(Engine& engine, const PutMark& edit) { engine.marks.put(engine.cast, edit.mark); }

Puppet& puppet_of(Engine& engine, const Actor& actor) {
  Puppet* puppet = engine.puppets.find(actor.id);
  return puppet != nullptr ? *puppet : engine.puppets.put({actor.id, actor.slot});
}

template <class Motion>
Motion* motion_of(Engine& engine, const Actor& actor, Id id) {
  Tween* tween = puppet_of(engine, actor).find(id);
  return tween != nullptr ? std::get_if<Motion>(&tween->motion) : nullptr;
}

// Makes all that it had planned the one part of a new plan.
void nest(Play& play, double times, bool alternates) {
  Plan whole{{}, {}, times, alternates};
  whole.parts.push_back(std::move(play.plan));
  play.plan = std::move(whole);
  play.track.reset();
}

void change(Engine& engine, Actor& actor, const Animate& edit) {
  Play play{{edit.leg, {}}, engine.cast.time() + edit.leg.delay};
  play.plan.leg.delay = 0;  // Until then physics keeps the body, and repeats leave it out.
  puppet_of(engine, actor).tweens.push_back({edit.tween, std::move(play)});
}

void change(Engine& engine, Actor& actor, const Then& edit) {
  Play* play = motion_of<Play>(engine, actor, edit.tween);
  if (play == nullptr) return;
  if (play->plan.parts.empty() || play->plan.times != 1) nest(*play, 1, false);
  play->plan.parts.push_back({edit.leg, {}});
  play->track.reset();
}

void change(Engine& engine, Actor& actor, const Repeat& edit) {
  if (Play* play = motion_of<Play>(engine, actor, edit.tween)) nest(*play, edit.times, edit.alternates);
}

void change(Engine& engine, Actor& actor, const edits::Hold& edit) {
  if (Play* play = motion_of<Play>(engine, actor, edit.tween)) play->holds = true;
}

void change(Engine& engine, Actor& actor, const Follow& edit) {
  puppet_of(engine, actor)
      .follow(engine.cast, edit.tween, {edit.target, edit.point, edit.offset, edit.oscillator});
}

void change(Engine& engine, Actor& actor, const Lure& edit) {
  if (Chase* chase = motion_of<Chase>(engine, actor, edit.tween)) chase->point = edit.point;
}

void change(Engine& engine, Actor& actor, const Stop& edit) {
  Puppet& puppet = puppet_of(engine, actor);
  if (Tween* tween = puppet.find(edit.tween)) puppet.finish(engine.cast, *tween);
}

void change(Engine& engine, const AddEmitter& edit) {
  if (edit.source.body != 0 && engine.cast.body(edit.source.body) == nullptr) return;
  engine.emitters.add(engine.cast, edit.emitter, edit.source);
}

void change(Engine& engine, const Steer& edit) {
  Emitter* emitter = engine.emitters.emitters.find(edit.emitter);
  if (emitter == nullptr) return;
  Source& source = emitter->source;
  const Body* host = engine.cast.body(source.body);
  if (edit.position) source.offset = host ? local_point(*host, *edit.position) : *edit.position;
  if (edit.direction) source.angle = *edit.direction - (host ? host->degrees : 0);
  source.spread = edit.spread.value_or(source.spread);
  source.rate = edit.rate.value_or(source.rate);
}

void change(Engine& engine, const LimitParticles& edit) { engine.emitters.limit = edit.limit; }

void change(Engine& engine, const ClearParticles&) { engine.emitters.swarms.clear(); }

void change(Engine& engine, const Pan& edit) {
  engine.camera.pan_to(engine.cast, edit.position, edit.seconds, edit.easing);
}

void change(Engine& engine, const Zoom& edit) {
  engine.camera.zoom_to(engine.cast, edit.zoom, edit.seconds, edit.easing);
}

void change(Engine& engine, const Pursue& edit) {
  engine.camera.follow(engine.cast, {edit.body, edit.offset, edit.lag});
}

void change(Engine& engine, const Extra<liquid_edits::Any>& edit) {
  if (!edit) return;
  if (const Id melted = engine.liquids.made().apply(engine.cast, *edit)) engine.remove(melted);
}

// An edit of a body is given that body, if it is still there.
template <class OfBody>
void change(Engine& engine, const OfBody& edit) {
  if (Actor* actor = engine.cast.actors.find(edit.body)) change(engine, *actor, edit);
}

template <class... Kinds>
bool is_one_of(const Edit& edit) {
  return (std::holds_alternative<Kinds>(edit.what) || ...);
}

}  // namespace

bool Edit::can_recur() const {
  if (const auto* added = std::get_if<AddEmitter>(&what)) return !std::isinf(added->source.duration);
  if (const auto* of_liquid = std::get_if<Extra<liquid_edits::Any>>(&what)) {
    return std::holds_alternative<liquid_edits::Steer>(**of_liquid) ||
           std::holds_alternative<liquid_edits::Stir>(**of_liquid);
  }
  return is_one_of<Perform, Paint, SetGravity, SetFields, Dress, Reshape, Configure, Place, SetVelocity,
                   Impulse, Force, ConfigureJoint, Draw, Lure, Steer, Pan, Zoom, Restyle, PutMark>(*this);
}

void apply(Engine& engine, const Edit& edit) {
  std::visit([&](const auto& each) { change(engine, each); }, edit.what);
}

}  // namespace jounce::engine
