-- base: a plain first-person body that runs, sprints, crouches, jumps and flies. No Lua runs in its ticks.
require "defaults"
require "gaits"
require "jump"
require "flight"
require "resolver"
