-- traversal_adventure: action_rpg, and four more moves. The core knows none of them: each is a page of Lua.
require "shared"

require "ledge_hang"
require "wall_run"
require "slide"
require "grapple"
require "priorities"
require "animation"
