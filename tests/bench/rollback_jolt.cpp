// Saves and restores a CharacterVirtual that stands on a box, through Jolt's own recorder, which is reused.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorderImpl.h>
#include <Jolt/RegisterTypes.h>

#include "rollback.h"

using namespace JPH;

namespace {

struct Side {
  BroadPhaseLayerInterfaceTable layers{1, 1};
  ObjectVsBroadPhaseLayerFilter every_layer;
  ObjectLayerPairFilter every_pair;
  PhysicsSystem physics;
  Ref<CharacterVirtual> body;
  StateRecorderImpl recorder;
};

} // namespace

void *rollback_jolt_create() {
  RegisterDefaultAllocator();
  Factory::sInstance = new Factory;
  RegisterTypes();
  Side &self = *new Side;
  self.layers.MapObjectToBroadPhaseLayer(0, BroadPhaseLayer(0));
  self.physics.Init(1, 0, 1, 1, self.layers, self.every_layer, self.every_pair);
  BodyCreationSettings ground(new BoxShape(Vec3(50, 0.5f, 50)), RVec3(0, -0.5f, 0), Quat::sIdentity(),
                              EMotionType::Static, 0);
  self.physics.GetBodyInterface().CreateAndAddBody(ground, EActivation::DontActivate);
  CharacterVirtualSettings settings;
  settings.mShape = new CapsuleShape(0.6f, 0.3f);
  self.body = new CharacterVirtual(&settings, RVec3(0, 0.9f, 0), Quat::sIdentity(), &self.physics);
  TempAllocatorMalloc scratch;
  self.body->SetLinearVelocity(Vec3(0, -1, -5));
  self.body->Update(1.0f / 60, Vec3(0, -19.62f, 0), {}, {}, {}, {}, scratch);
  return &self;
}

void rollback_jolt_round(void *side) {
  Side &self = *static_cast<Side *>(side);
  self.recorder.Clear();
  self.body->SaveState(self.recorder);
  self.body->RestoreState(self.recorder);
}

void rollback_jolt_destroy(void *side) {
  delete static_cast<Side *>(side);
  UnregisterTypes();
  delete Factory::sInstance;
}
