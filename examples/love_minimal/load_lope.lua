-- Gives lope in a folder, a .love or a fused game. No system can load a library from inside an archive, so the module
-- at the top of the game is first copied to the save folder, under a name that no other version of it has.
local file = ({ Windows = "lope.dll", ["OS X"] = "lope.dylib" })[love.system.getOS()] or "lope.so"
local bytes = love.filesystem.read(file)
if bytes then
  local copy = love.data.encode("string", "hex", love.data.hash("md5", bytes)) .. "-" .. file
  if love.filesystem.read(copy) ~= bytes then assert(love.filesystem.write(copy, bytes)) end
  package.preload.lope = assert(package.loadlib(love.filesystem.getSaveDirectory() .. "/" .. copy, "luaopen_lope"))
end
return require "lope"
