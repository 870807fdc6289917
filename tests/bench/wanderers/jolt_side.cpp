// Jolt's side: CharacterVirtual::ExtendedUpdate over one static shape. Whatever would slow it and is not needed is left
// off: no inner body, listener, collision between characters, enhanced edge removal or physics step.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <vector>

#include "bench.h"

using namespace JPH;

namespace {

constexpr float TICK_SECONDS = 1.0f / TICK_RATE;

Vec3 narrow(lope_vec3 v) { return {float(v.x), float(v.y), float(v.z)}; }

// Jolt's global set-up, for as long as a side lives.
struct Runtime {
  Runtime() {
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();
  }
  ~Runtime() {
    UnregisterTypes();
    delete Factory::sInstance;
  }
};

struct Walker {
  Ref<CharacterVirtual> body;
  bool held_jump;
};

struct Side {
  Runtime runtime;
  BroadPhaseLayerInterfaceTable layers{1, 1};
  ObjectVsBroadPhaseLayerFilter every_layer;
  ObjectLayerPairFilter every_pair;
  PhysicsSystem physics;
  TempAllocatorImpl scratch{1 << 20};
  CharacterVirtual::ExtendedUpdateSettings stairs;
  std::vector<Walker> walkers;
  bench_pace figures;
};

Shape::ShapeResult make_mesh(const lope_mesh_def &mesh) {
  VertexList vertices;
  IndexedTriangleList triangles;
  for (const double *v = mesh.vertices; v < mesh.vertices + 3 * mesh.vertex_count; v += 3)
    vertices.emplace_back(float(v[0]), float(v[1]), float(v[2]));
  for (const uint32_t *i = mesh.indices; i < mesh.indices + 3 * mesh.triangle_count; i += 3)
    triangles.emplace_back(i[0], i[1], i[2], 0);
  return MeshShapeSettings(vertices, triangles).Create();
}

Shape::ShapeResult make_terrain(const lope_heightfield_def &def) {
  std::vector<float> heights(def.heights, def.heights + def.height_count);
  Vec3 scale(float(def.spacing), 1, float(def.spacing));
  return HeightFieldShapeSettings(heights.data(), Vec3::sZero(), scale, def.columns).Create();
}

// A cell that has no empty one beside or above it is left out, since no body can touch it.
Shape::ShapeResult make_boxes(const lope_grid_def &def, const uint8_t *cells) {
  const uint32_t *count = def.count;
  auto solid = [&](uint32_t x, uint32_t y, uint32_t z) {
    return x < count[0] && y < count[1] && z < count[2] && cells[(size_t(z) * count[1] + y) * count[0] + x];
  };
  RefConst<Shape> box = new BoxShape(Vec3::sReplicate(0.5f));
  StaticCompoundShapeSettings compound;
  for (uint32_t z = 0; z < count[2]; z++)
    for (uint32_t y = 0; y < count[1]; y++)
      for (uint32_t x = 0; x < count[0]; x++)
        if (solid(x, y, z) && !(solid(x - 1, y, z) && solid(x + 1, y, z) && solid(x, y + 1, z) && solid(x, y, z - 1) &&
                                solid(x, y, z + 1)))
          compound.AddShape(Vec3(float(x), float(y), float(z)) + Vec3::sReplicate(0.5f), Quat::sIdentity(), box);
  return compound.Create();
}

void add_level(Side &self, const bench_arena &arena) {
  Shape::ShapeResult shape = arena.grid      ? make_boxes(*arena.grid, arena.cells)
                             : arena.terrain ? make_terrain(*arena.terrain)
                                             : make_mesh(arena.mesh);
  if (shape.HasError()) bench_fail("Jolt: %s", shape.GetError().c_str());
  BodyCreationSettings body(shape.Get(), RVec3::sZero(), Quat::sIdentity(), EMotionType::Static, 0);
  self.physics.GetBodyInterface().CreateAndAddBody(body, EActivation::DontActivate);
  self.physics.OptimizeBroadPhase();
}

void *create(const bench_job *job, const bench_wanderer *wanderers) {
  Side &self = *new Side;
  self.figures = job->pace;
  self.stairs.mWalkStairsStepUp = Vec3(0, STEP_METRES, 0);
  self.stairs.mStickToFloorStepDown = Vec3(0, -SNAP_METRES, 0);
  self.layers.MapObjectToBroadPhaseLayer(0, BroadPhaseLayer(0));
  self.physics.Init(1, 0, 1, 1, self.layers, self.every_layer, self.every_pair);
  add_level(self, *job->arena);

  CharacterVirtualSettings settings;
  settings.mShape = new CapsuleShape(HEIGHT_METRES / 2 - RADIUS_METRES, RADIUS_METRES);
  settings.mShapeOffset = Vec3(0, HEIGHT_METRES / 2, 0);
  settings.mSupportingVolume = Plane(Vec3::sAxisY(), -RADIUS_METRES);
  settings.mMaxSlopeAngle = DegreesToRadians(MAX_SLOPE_DEGREES);
  for (uint32_t i = 0; i < job->characters; i++) {
    Vec3 place = narrow(wanderers[i].position);
    self.walkers.push_back({new CharacterVirtual(&settings, place, Quat::sIdentity(), &self.physics), false});
  }
  return &self;
}

Vec3 next_velocity(const bench_pace &figures, const Walker &walker, const bench_wanderer &orders) {
  Vec3 velocity = walker.body->GetLinearVelocity();
  bool grounded = walker.body->GetGroundState() == CharacterBase::EGroundState::OnGround && velocity.GetY() < 0.1f;
  Vec3 level(velocity.GetX(), 0, velocity.GetZ());
  Vec3 change = Vec3(orders.heading_x, 0, orders.heading_z) * figures.speed - level;
  float most = (grounded ? figures.acceleration : figures.air_acceleration) * TICK_SECONDS;
  float length = change.Length();
  level += length > most ? change * (most / length) : change;

  float rise = velocity.GetY();
  if (grounded) rise = orders.jump && !walker.held_jump ? figures.jump_speed : 0;
  return level + Vec3(0, rise - figures.gravity * TICK_SECONDS, 0);
}

double tick(void *user, bench_wanderer *wanderers) {
  double start = bench_seconds(CLOCK_PROCESS_CPUTIME_ID);
  Side &self = *static_cast<Side *>(user);
  Vec3 gravity(0, -self.figures.gravity, 0);
  for (size_t i = 0; i < self.walkers.size(); i++) {
    Walker &walker = self.walkers[i];
    walker.body->SetLinearVelocity(next_velocity(self.figures, walker, wanderers[i]));
    walker.held_jump = wanderers[i].jump;
    walker.body->ExtendedUpdate(TICK_SECONDS, gravity, self.stairs, {}, {}, {}, {}, self.scratch);
    RVec3 position = walker.body->GetPosition();
    wanderers[i].position = {position.GetX(), position.GetY(), position.GetZ()};
    wanderers[i].grounded = walker.body->GetGroundState() == CharacterBase::EGroundState::OnGround;
  }
  return bench_seconds(CLOCK_PROCESS_CPUTIME_ID) - start;
}

void respawn(void *user, uint32_t index, lope_vec3 place) {
  CharacterVirtual &body = *static_cast<Side *>(user)->walkers[index].body;
  body.SetPosition(narrow(place));
  body.SetLinearVelocity(Vec3::sZero());
}

void destroy(void *user) { delete static_cast<Side *>(user); }

} // namespace

const bench_controller jolt_controller = {create, tick, respawn, destroy};
