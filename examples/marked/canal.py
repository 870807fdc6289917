"""Builds the example level in Blender, and exports it.

    blender --background --python examples/marked/canal.py -- canal.glb [--by-properties]

A kind follows a hyphen in an object's name. With --by-properties it is the custom property "lope" instead.
Blender's Z is up, and a spawn or a climber faces its +Y.
"""
import sys

import bpy

ARGUMENTS = sys.argv[sys.argv.index("--") + 1:] if "--" in sys.argv else []
BY_PROPERTIES = "--by-properties" in ARGUMENTS
FRAMES_A_SECOND = 24

COLOURS = {
    "Stone": (0.6, 0.58, 0.54, 1), "Grass": (0.35, 0.5, 0.25, 1), "Wood": (0.55, 0.35, 0.18, 1),
    "Ice": (0.6, 0.82, 0.95, 1),
}
KIND_COLOURS = {"water": (0.1, 0.45, 0.8, 0.5), "ladder": (0.9, 0.55, 0.1, 1), "nocol": (0.15, 0.4, 0.15, 1)}
BOX_FACES = [(0, 2, 3, 1), (4, 5, 7, 6), (0, 1, 5, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5)]


def add(name, kind, at, mesh=None, parent=None, **properties):
    thing = bpy.data.objects.new(f"{name}-{kind}" if kind and not BY_PROPERTIES else name, mesh)
    bpy.context.scene.collection.objects.link(thing)
    thing.location, thing.parent = at, parent
    painted = mesh and mesh.materials and mesh.materials[0].diffuse_color
    thing.color = KIND_COLOURS.get(kind) or painted or (1, 1, 1, 1)
    if kind and BY_PROPERTIES:
        thing["lope"] = kind
    for key, value in properties.items():
        thing[key] = value
    return thing


def mesh_of(vertices, edges=(), faces=(), material=None):
    mesh = bpy.data.meshes.new("Mesh")
    mesh.from_pydata(vertices, edges, faces)
    if material:
        mesh.materials.append(bpy.data.materials.get(material) or bpy.data.materials.new(material))
        mesh.materials[0].diffuse_color = COLOURS[material]
    return mesh


def box(name, kind, low, high, material=None, parent=None, **properties):
    """A box between two corners, with its origin in the middle."""
    half = [(b - a) / 2 for a, b in zip(low, high)]
    corners = [[half[axis] if i >> axis & 1 else -half[axis] for axis in range(3)] for i in range(8)]
    middle = [a + h for a, h in zip(low, half)]
    return add(name, kind, middle, mesh_of(corners, (), BOX_FACES, material), parent, **properties)


def shuttle(thing, axis, metres):
    """Waits for 2 s, goes in 4, waits, and comes back. The last key is the first again, so that it loops."""
    start = thing.location[axis]
    for seconds, share in [(0, 0), (2, 0), (6, 1), (8, 1), (12, 0)]:
        thing.location[axis] = start + share * metres
        thing.keyframe_insert("location", frame=seconds * FRAMES_A_SECOND)


def build_canal():
    box("South bank", None, (-14, -14, -3), (14, 0, 0), "Grass")
    box("North bank", None, (-14, 10, -3), (14, 20, 0), "Grass")
    box("Bed", None, (-15, 0, -4), (15, 10, -3), "Stone")
    box("West wall", None, (-15, 0, -3), (-14, 10, 1), "Stone")
    box("East wall", None, (14, 0, -3), (15, 10, 1), "Stone")
    box("Canal", "water", (-14, 0, -3), (14, 10, -0.4))
    add("Start", "spawn", (0, -9, 0)).empty_display_type = "ARROWS"


def build_ferry():
    """Its children ride with it, and their places are from its middle."""
    ferry = box("Ferry", None, (4, 0.05, -0.6), (8, 3.05, 0), "Wood")
    box("Cabin", None, (0.6, 0, 0.3), (2, 1.5, 3.3), "Wood", ferry)
    box("Cabin steps", "ladder", (1, -0.06, 0.3), (1.6, 0, 3.3), None, ferry)
    shuttle(ferry, 1, 6.9)


def build_tower():
    box("Tower", None, (-8, 13, 0), (-4, 17, 5), "Stone")
    box("Rungs", "ladder", (-6.4, 12.94, 0), (-5.6, 13, 5))
    shuttle(box("Lift", None, (-3.95, 13.5, 0), (-1, 16.5, 0.2), "Wood"), 2, 4.8)
    add("Zipline", "path", (-7.5, 13, 7.2), mesh_of([(0, 0, 0), (-2, -20, -4.8)], [(0, 1)]), tags="Zipline")
    door = add("Door", "destination", (-6, 17, 0))
    add("Doorstep", "point", (0, 1, 0), parent=door)


def build_yard():
    box("Rink", None, (-12, -12, 0), (-5, -5, 0.05), "Ice")
    box("Belt", None, (9, -12, 0), (11, -3, 0.1), belt_speed=2)
    box("Shelf", "oneway", (-4, -3, 0.8), (-2, -1, 0.9), "Wood")
    box("Hedge", "nocol", (2, 13, 0), (12, 14, 1.2))
    crate = box("Crate", None, (3, -6, 0), (4, -5, 1), "Wood", loot="rope")
    add("Crate.001", None, (5, -5, 0.5), crate.data, loot="lamp").rotation_euler[2] = 0.5


def build():
    for thing in list(bpy.data.objects):
        bpy.data.objects.remove(thing)
    scene = bpy.context.scene
    scene.render.fps, scene.frame_start, scene.frame_end = FRAMES_A_SECOND, 0, 12 * FRAMES_A_SECOND
    build_canal()
    build_ferry()
    build_tower()
    build_yard()
    scene.frame_set(0)


def export(path):
    bpy.ops.export_scene.gltf(
        filepath=path,
        export_extras=True,  # Include > Custom Properties
        use_mesh_edges=True,  # Data > Mesh > Loose Edges
        export_apply=True,  # Data > Mesh > Apply Modifiers
        export_normals=False,
    )


build()
if ARGUMENTS:
    export(ARGUMENTS[0])
