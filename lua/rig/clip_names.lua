-- Reads a game's own table from its pack's clips to its model's: `return { jog = "Run_Forward" }`.
local clip_names = {}

---@param path string
---@param skeleton rig.Skeleton
---@return table<string, rig.Clip>?
---@return string? problem
function clip_names.read(path, skeleton)
  local chunk, problem = loadfile(path, "t", {})
  if not chunk then return nil, problem end
  local ran, names = pcall(chunk)
  if not ran then return nil, tostring(names) end
  if type(names) ~= "table" then return nil, path .. ': must return a table, such as { jog = "Run_Forward" }' end
  local by_name, clips = {}, {}
  for _, clip in ipairs(skeleton.clips) do by_name[clip.name] = clip end
  for packs, models in pairs(names) do
    clips[packs] = by_name[models]
    if not clips[packs] then
      return nil, ('%s: %s is "%s", which the model lacks; it has: %s')
        :format(path, tostring(packs), tostring(models), skeleton.list(skeleton.clips))
    end
  end
  return clips
end

return clip_names
