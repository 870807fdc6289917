// lope beside Bullet, with no window. In one lane after another, a character pushes things, tips a see-saw, and is
// knocked back by a wrecking ball.
#include <algorithm>
#include <cstdio>
#include <deque>
#include <memory>

#include "mirror.h"

namespace {

constexpr int TICKS_A_SECOND = 60;

lope_world *new_world() {
  lope_world_def def;
  lope_world_def_init(&def, sizeof def);
  def.rules = "base";
  def.tick_rate = TICKS_A_SECOND;
  lope_world *world = nullptr;
  lope_error error;
  if (lope_world_create(&def, &world, &error)) throw std::runtime_error(error.message);
  return world;
}

// A floor and a hero, who walks along +X.
struct Lane {
  std::deque<btRigidBody> bodies;
  btBoxShape floor{{50, 0.5, 50}};
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld physics{&dispatcher, &broadphase, &solver, &configuration};

  std::unique_ptr<lope_world, void (*)(lope_world *)> world{new_world(), lope_world_destroy};
  Mirror mirror{world.get()};
  lope_character hero{};
  lope_snapshot now{};

  Lane() {
    physics.setGravity({0, -9.81f, 0});
    add(floor, 0, {0, -0.5, 0});
    lope_character_def def;
    lope_character_def_init(&def, sizeof def);
    check(lope_character_spawn(world.get(), &def, &hero));
  }

  void check(lope_status status) const {
    if (status != LOPE_OK) throw std::runtime_error(lope_world_error(world.get())->message);
  }

  btRigidBody &add(btCollisionShape &shape, btScalar mass, const btVector3 &place, btScalar tilt = 0) {
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &shape);
    shape.calculateLocalInertia(mass, info.m_localInertia);
    info.m_startWorldTransform = btTransform(btQuaternion({0, 0, 1}, tilt), place);
    info.m_friction = 0.6f;
    btRigidBody &body = bodies.emplace_back(info);
    physics.addRigidBody(&body);
    mirror.add(body);
    return body;
  }

  // Bullet moves the bodies, lope moves the hero among them, and the bodies are pushed.
  void tick(float stick) {
    physics.stepSimulation(1.0f / TICKS_A_SECOND, 0);
    mirror.follow();
    lope_command command{stick, 0, 0, 0, 0};
    check(lope_character_command(world.get(), hero, &command));
    check(lope_world_step(world.get(), 1));
    while (const lope_event *event = lope_world_next_event(world.get())) mirror.apply(*event);
    check(lope_character_snapshot(world.get(), hero, &now, sizeof now));
  }
};

void push(const char *name, btCollisionShape &shape, btScalar mass) {
  Lane lane;
  btRigidBody &thing = lane.add(shape, mass, {3, 0.55f, 0});
  double least = LOPE_MAX_SPEED, most = 0;
  for (int tick = 0; tick < 4 * TICKS_A_SECOND; tick++) {
    double from = lane.now.position.x;
    lane.tick(1);
    double pace = (lane.now.position.x - from) * TICKS_A_SECOND;
    if (tick >= 2 * TICKS_A_SECOND) least = std::min(least, pace), most = std::max(most, pace);
  }
  std::printf("%s of %g kg: moved %.2f m, with the hero behind it at %.2f to %.2f m/s\n", name, mass,
              thing.getCenterOfMassPosition().x() - 3, least, most);
}

void cross_see_saw() {
  btBoxShape shape({3, 0.05f, 1});
  Lane lane;
  btRigidBody &plank = lane.add(shape, 60, {5, 0.6f, 0}, 0.18f);
  btHingeConstraint hinge(plank, {0, 0, 0}, {0, 0, 1});
  lane.physics.addConstraint(&hinge);
  auto tilt = [&] { return btDegrees(btAsin(plank.getWorldTransform().getBasis()[1][0])); };
  double before = tilt();
  for (int tick = 0; tick < 5 * TICKS_A_SECOND; tick++) lane.tick(lane.now.position.x < 7 ? 0.5f : 0);
  std::printf("see-saw: tipped from %.0f to %.0f degrees, with the hero %.2f m up\n", before, tilt(),
              lane.now.position.y);
  lane.physics.removeConstraint(&hinge);
}

void meet_ball(btScalar mass) {
  btSphereShape shape(0.5f);
  Lane lane;
  btRigidBody &ball = lane.add(shape, mass, {4, 3, 0});
  btPoint2PointConstraint chain(ball, {-4, 3, 0});
  lane.physics.addConstraint(&chain);
  double before = 0, after = 0, knock = 0;
  for (int tick = 0; tick < 2 * TICKS_A_SECOND; tick++) {
    lane.tick(0);
    if (knock != 0) continue;
    knock = -lane.now.velocity.x;
    (knock == 0 ? before : after) = -ball.getLinearVelocity().x();
  }
  std::printf("wrecking ball of %g kg: slowed from %.4f to %.4f m/s, and threw the hero %.2f m at %.4f m/s\n", mass,
              before, after, -lane.now.position.x, knock);
  lane.physics.removeConstraint(&chain);
}

} // namespace

int main() try {
  btBoxShape crate({0.6f, 0.5f, 0.6f});
  btConvexHullShape chest;
  for (int corner = 0; corner < 8; corner++) {
    btScalar half = corner & 4 ? 0.55f : 0.6f; // it narrows toward its lid
    chest.addPoint({corner & 1 ? half : -half, corner & 4 ? 0.5f : -0.5f, corner & 2 ? half : -half});
  }
  push("crate", crate, 20);
  push("crate", crate, 2000);
  push("chest", chest, 40);
  cross_see_saw();
  meet_ball(500);
  meet_ball(1);
  return 0;
} catch (const std::exception &problem) {
  std::fprintf(stderr, "%s\n", problem.what());
  return 1;
}
