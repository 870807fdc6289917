-- The parts of the course that the other presets need. They lie round the lap, which visits none of them.
local EAST, NORTH = -math.pi / 2, 0
local LANE_Z = 32 -- clear of the rest, so that a camera at its side sees it alone

local function box(x0, x1, y0, y1, z0, z1, rise) return { min = { x0, y0, z0 }, max = { x1, y1, z1 }, rise = rise } end
local function lane(x0, x1, y0, y1, rise) return box(x0, x1, y0, y1, LANE_Z - 1.5, LANE_Z + 1.5, rise) end

--- One face of a ridge that runs along Z, at 60 degrees.
local function surf_face(peak_x, foot_y, z0, z1, rise)
  local foot_x = peak_x - 6 * rise
  return box(math.min(foot_x, peak_x), math.max(foot_x, peak_x), foot_y, foot_y + 6 * math.sqrt(3), z0, z1, rise)
end

---@type course.Part[]
return {
  {
    name = "yard", -- room to strafe jump, and crates that only some packs get onto
    aside = true,
    start = { position = { -3, 0, -15 }, yaw = EAST },
    solids = {
      box(-6, 62, -5, 0, -36, -8),
      box(20, 22, 0, 1, -11, -9), box(22, 24, 0, 1.4, -11, -9), box(24, 26, 0, 2.4, -11, -9),
    },
  },
  {
    name = "walls", -- two to run on and kick between, and a ledge to hang from
    aside = true,
    start = { position = { -3, 0, -31.4 }, yaw = EAST },
    solids = { box(5, 17, 0, 6, -33, -32), box(13, 27, 0, 6, -28.5, -27.5), box(33, 37, 0, 3, -35, -25) },
  },
  {
    name = "grapple", -- a beam to swing from, and a tower to reel up to
    aside = true,
    start = { position = { 35, 3, -30 }, yaw = EAST },
    solids = { box(45, 46, 11, 12, -33, -27), box(54, 60, 0, 9, -33, -27) },
  },
  {
    name = "slide", -- too low for a crouch
    aside = true,
    start = { position = { 30, 0, -21 }, yaw = EAST },
    solids = { box(40, 42, 1, 2.5, -23, -19), box(40, 42, 0, 2.5, -23.5, -23), box(40, 42, 0, 2.5, -19, -18.5) },
  },
  {
    name = "lane", -- for side-scrollers: blocks, a pit, a hill, a wider pit, and a shaft to kick up
    aside = true,
    start = { position = { -3, 0, LANE_Z }, yaw = NORTH },
    solids = {
      lane(-7, -6, -5, 6), lane(-6, 20, -5, 0), lane(20, 23.5, -5, -2), lane(23.5, 40, -5, 0),
      lane(40, 46.5, -5, -2), lane(46.5, 62, -5, 0),
      lane(2, 5, 3.2, 4), lane(8, 10, 0, 1.5), lane(13, 15, 0, 2.7),
      lane(25, 29, 0, 1.5, 1), lane(29, 32, 0, 1.5, -1),
      lane(54, 58.5, 3, 11), lane(62, 63, -5, 13),
    },
  },
  {
    name = "surf", -- run off the deck, and hold the stick toward the ramp
    aside = true,
    start = { position = { -26, 11, 16 }, yaw = NORTH },
    solids = {
      box(-30, -24, 10.5, 11, 8, 18),
      surf_face(-28, 0, -24, 8, 1), surf_face(-28, 0, -24, 8, -1),
      surf_face(-29.5, -5, -60, -25, 1), surf_face(-29.5, -5, -60, -25, -1),
      box(-40, -16, -7, -6, -80, -58),
    },
  },
}
