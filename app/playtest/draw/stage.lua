-- The shaders and what they need from frame to frame: the camera, the sun's shadow map, and each mesh's place.
local meshes = require "draw.meshes"
local quality = require "draw.quality"
local vector = require "vector"

local SHADOW_PIXELS = 3072
local SHADOW_METRES = 36 -- from the middle of the shadow map to its edge
local SHADOW_DEPTH_METRES = 150
local SHADOW_DRIFT_METRES = 8 -- the map is drawn again when the eye has gone this far
local SUN_RIGHT, SUN_UP, SUN_RAYS = vector.axes(-0.75, -0.92)
local MURK = { 0.08, 0.36, 0.5, 1 }

local graphics = love.graphics

local function load_shader(name)
  local sources = { love.filesystem.read "draw/common.glsl", (love.filesystem.read("draw/" .. name .. ".glsl")) }
  return graphics.newShader("#pragma language glsl3\n" .. table.concat(sources, "\n"))
end

local shaders = { surface = load_shader "surface", glass = load_shader "glass", sky = load_shader "sky" }
local caster = graphics.newShader [[
  uniform mat4 model, to_shadow;
  vec4 position(mat4 unused, vec4 vertex) { return to_shadow * model * vertex; }
]]

local shadow_map = graphics.newCanvas(SHADOW_PIXELS, SHADOW_PIXELS, {
  format = "depth24", readable = true, dpiscale = 1,
})
shadow_map:setDepthSampleMode "greater"
shadow_map:setFilter("linear", "linear")

local stage = {}

local eye, shader = { 0, 0, 0 }, caster
local shadow_centre ---@type playtest.Vector?
local canvas ---@type love.Canvas

--- Sends a uniform, unless the shader in use has no need of it.
---@param name string
function stage.send(name, ...)
  if shader:hasUniform(name) then shader:send(name, ...) end
end

--- For a shader that is not always needed.
---@param name "skin"
function stage.add_shader(name) shaders[name] = shaders[name] or load_shader(name) end

---@param name "surface"|"glass"|"sky"|"skin"
function stage.use(name)
  shader = shaders[name]
  graphics.setShader(shader)
  graphics.setDepthMode("lequal", name == "surface" or name == "skin")
end

--- Draws a mesh with its origin and its axes at these places in the world.
---@param mesh love.Mesh
---@param origin playtest.Vector
---@param x playtest.Vector?
---@param y playtest.Vector?
---@param z playtest.Vector?
function stage.draw(mesh, origin, x, y, z)
  x, y, z = x or { 1, 0, 0 }, y or { 0, 1, 0 }, z or { 0, 0, 1 }
  shader:send("model", {
    x[1], y[1], z[1], origin[1] - eye[1],
    x[2], y[2], z[2], origin[2] - eye[2],
    x[3], y[3], z[3], origin[3] - eye[3],
    0, 0, 0, 1,
  })
  graphics.draw(mesh)
end

---@param centre playtest.Vector
---@param radius number
function stage.ball(centre, radius)
  stage.draw(meshes.ball, centre, { radius, 0, 0 }, { 0, radius, 0 }, { 0, 0, radius })
end

---@param from playtest.Vector
---@param to playtest.Vector
---@param radius number
function stage.tube(from, to, radius)
  local along = vector.sub(to, from)
  local aside = math.abs(along[2]) > math.abs(along[1]) and { 1, 0, 0 } or { 0, 1, 0 }
  local across = vector.unit(vector.cross(along, aside))
  stage.draw(meshes.tube, from, vector.scale(across, radius), along,
    vector.scale(vector.unit(vector.cross(across, along)), radius))
end

local function shadow_matrix()
  local matrix = {}
  for row, axis in ipairs { SUN_RIGHT, SUN_UP, SUN_RAYS } do
    local scaled = vector.scale(axis, 1 / (row == 3 and SHADOW_DEPTH_METRES or SHADOW_METRES))
    -- Whole texels, so that shadows do not crawl when the map moves.
    local offset = math.floor(vector.dot(scaled, shadow_centre) * SHADOW_PIXELS / 2) * 2 / SHADOW_PIXELS
    matrix[row] = { scaled[1], scaled[2], scaled[3], vector.dot(scaled, eye) - offset }
  end
  matrix[4] = { 0, 0, 0, 1 }
  return matrix
end

function stage.forget_shadows() shadow_centre = nil end

local function cast_shadows(draw_casters)
  shadow_centre, shader = eye, caster
  graphics.setCanvas { depthstencil = shadow_map }
  graphics.clear(false, false, true)
  graphics.setShader(caster)
  graphics.setDepthMode("less", true)
  caster:send("to_shadow", shadow_matrix())
  draw_casters()
  graphics.setCanvas()
end

local canvas_key

--- The scene is drawn apart from the window, so that its size and smoothing can change.
local function aim_at_canvas()
  local fineness, width, height = quality.now(), graphics.getDimensions()
  width, height = math.ceil(width * fineness.scale), math.ceil(height * fineness.scale)
  local key = table.concat({ width, height, fineness.samples }, " ")
  if key ~= canvas_key then
    if canvas then canvas:release() end
    canvas, canvas_key = graphics.newCanvas(width, height, { msaa = fineness.samples }), key
  end
  graphics.setCanvas { canvas, depth = true }
  graphics.clear()
end

---@param camera playtest.Camera
---@param under_water boolean
---@param draw_casters fun() draws what stands still and casts a shadow; it is called only now and then
function stage.begin(camera, under_water, draw_casters)
  eye = camera.eye
  graphics.push "all"
  if not shadow_centre or vector.length(vector.sub(eye, shadow_centre)) > SHADOW_DRIFT_METRES then
    cast_shadows(draw_casters)
  end
  aim_at_canvas()
  local width, height = graphics.getDimensions()
  for _, each in pairs(shaders) do
    shader = each
    stage.send("view", { camera.right, camera.up, camera.forward })
    stage.send("lens", { camera.focal * height / width, -camera.focal, camera.NEAR_METRES })
    stage.send("sun", vector.scale(SUN_RAYS, -1))
    stage.send("murk", under_water and MURK or { 0, 0, 0, 0 })
    stage.send("shadow_map", shadow_map)
    stage.send("to_shadow", shadow_matrix())
    stage.send("shadow_texel", 2 * SHADOW_METRES / SHADOW_PIXELS)
  end
end

--- After the solid things, so that only the pixels which they left are shaded.
function stage.draw_sky()
  stage.use "sky"
  stage.ball(eye, 100)
end

function stage.finish()
  graphics.pop()
  graphics.push "all"
  graphics.setColor(1, 1, 1)
  graphics.setBlendMode("replace", "premultiplied")
  graphics.draw(canvas, 0, 0, 0, graphics.getWidth() / canvas:getWidth(), graphics.getHeight() / canvas:getHeight())
  graphics.pop()
end

--- A driver may compile a shader only when it is first used, which can take longer than a server will wait.
function stage.warm_up()
  local right, up, forward = vector.axes(0, 0)
  local camera = { eye = { 0, 0, 0 }, right = right, up = up, forward = forward, focal = 1, NEAR_METRES = 1 }
  local function draw_ball() stage.ball({ 0, 0, -1000 }, 10) end
  stage.begin(camera --[[@as playtest.Camera]], false, draw_ball)
  for name in pairs(shaders) do
    stage.use(name)
    draw_ball()
  end
  stage.finish()
  graphics.present()
  stage.forget_shadows()
end

return stage
