-- Joins a mesh's loose edges into lines.
local host = require "lope.scene.host"

--- Exporters split vertices, so those at one place count as one.
local function link(mesh)
  local vertices, edges = mesh.vertices, mesh.edges
  local joints, at_place = {}, {}
  local function joint(index)
    local point = { vertices[3 * index - 2], vertices[3 * index - 1], vertices[3 * index] }
    local key = host.digest(point)
    at_place[key] = at_place[key] or { point = point, ways = {} }
    if not at_place[key].ways[1] then joints[#joints + 1] = at_place[key] end
    return at_place[key]
  end
  for i = 1, #edges, 2 do
    host.refresh()
    local edge = { joint(edges[i]), joint(edges[i + 1]) }
    if edge[1] ~= edge[2] then
      table.insert(edge[1].ways, edge)
      table.insert(edge[2].ways, edge)
    end
  end
  return joints
end

local function follow(start, edge)
  local points, at = { start.point }, start
  while edge and not edge.taken do
    host.refresh()
    edge.taken, at = true, edge[1] == at and edge[2] or edge[1]
    points[#points + 1] = at ~= start and at.point or nil
    edge = #at.ways == 2 and at.ways[at.ways[1] == edge and 2 or 1]
  end
  return { points = points, closed = at == start and #points > 2 }
end

--- A line ends where the edges end or fork. One that does neither is closed.
---@return { points: number[][], closed: boolean }[]
return function(mesh)
  local joints, lines = link(mesh), {}
  for _, loops in ipairs { false, true } do
    for _, joint in ipairs(joints) do
      host.refresh()
      for _, edge in ipairs(joint.ways) do
        if not edge.taken and (loops or #joint.ways ~= 2) then lines[#lines + 1] = follow(joint, edge) end
      end
    end
  end
  return lines
end
