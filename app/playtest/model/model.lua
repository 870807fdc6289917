-- A glTF character that all the figures share: its skeleton, its skin, and which of its clips stands for a pack's.
local clip_names = require "rig.clip_names"
local measure = require "rig.measure"
local notices = require "notices"
local Skeleton = require "rig.skeleton"
local Skin = require "model.skin"
local usual_clips = require "model.clips"

local NOTE_SECONDS = 4

---@class playtest.Take One of the model's clips, measured as `lope bake` does.
---@field clip rig.Clip
---@field measures rig.Measures
---@field start rig.Matrix
---@field on_foot boolean it is a loop in which the feet carry the body
---@field first_step number the share of it at which the left foot comes down

---@class playtest.Model
---@field skeleton rig.Skeleton
---@field skin playtest.Skin
---@field rung_spacing number in metres; ladders are drawn to suit its legs
---@field private own_clips table<string, rig.Clip>
---@field private by_key table<string, rig.Clip>
---@field private takes table<rig.Clip, playtest.Take>
---@field private noted table<string, true>
local Model = {}
Model.__index = Model

---@param name string
local function key_of(name) return (name:match "[^|]*$":lower():gsub("[%p%s]", "")) end

--- `lope play` has checked the files.
---@param options playtest.Options
---@return playtest.Model
function Model.new(options)
  local skeleton = assert(Skeleton.read(options.model, { root = options.root }))
  local by_key = {}
  for _, clip in ipairs(skeleton.clips) do by_key[key_of(clip.name)] = by_key[key_of(clip.name)] or clip end
  if not (skeleton.legs[1] and skeleton.legs[1].upper and skeleton.arms[1] and skeleton.arms[1].upper) then
    notices.say("Some of the model's limbs cannot be told by their names", "Only its clips will move those.")
  end
  local own_clips = options.clips and assert(clip_names.read(options.clips, skeleton)) or {}
  local skin = Skin.new(skeleton)
  local legs = skeleton.hips and skeleton.rest[skeleton.hips][11] / skin.height or 0.5
  return setmetatable({
    skeleton = skeleton, skin = skin, own_clips = own_clips, by_key = by_key, takes = {}, noted = {},
    rung_spacing = math.max(0.12, math.min(0.6 * legs, 0.3)),
  }, Model)
end

---@private
---@param clip rig.Clip
---@return playtest.Take
function Model:take_of(clip)
  if self.takes[clip] then return self.takes[clip] end
  local measures, start = measure.clip(self.skeleton, clip)
  local take = { clip = clip, measures = measures, start = start, first_step = 0 }
  for _, footfall in ipairs(measures.footfalls) do
    if footfall.name == "left" then take.first_step = footfall.at / clip.seconds end
  end
  take.on_foot = measures.loops and #measures.footfalls > 1 and measures.speed > 0.2 * self.skeleton.size
  self.takes[clip] = take
  return take
end

---@private
---@param name string
---@return rig.Clip?
function Model:own_clip(name)
  local clip = self.own_clips[name] or self.by_key[key_of(name)]
  for _, candidate in ipairs(usual_clips[name] or {}) do clip = clip or self.by_key[key_of(candidate)] end
  return clip
end

--- The clip to play for one of a pack's, and whether it only stands in.
---@param name string
---@param otherwise string the pack's clip to try if the table has nothing
---@return playtest.Take
---@return boolean
function Model:find(name, otherwise)
  local clip, tried, at = self:own_clip(name), {}, name
  if clip then return self:take_of(clip), false end
  while not clip and not (tried[at] and tried[otherwise] and tried.idle) do
    tried[at] = true
    local instead = (usual_clips[at] or {}).instead
    at = instead and not tried[instead] and instead or not tried[otherwise] and otherwise or "idle"
    clip = self:own_clip(at)
  end
  clip = clip or self.skeleton.clips[1]
  if not self.noted[name] then
    notices.say("The model lacks a clip", ('"%s" stands in for "%s"'):format(clip.name, name), "plain", NOTE_SECONDS)
  end
  self.noted[name] = true
  return self:take_of(clip), true
end

return Model
