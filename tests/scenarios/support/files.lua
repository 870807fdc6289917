-- Takes saves and recordings apart and seals them again, from docs/reference/formats.md alone.
local files = {}

local CRC_TABLE = {}
for byte = 0, 255 do
  local crc = byte
  for _ = 1, 8 do crc = crc >> 1 ~ (crc & 1) * 0xedb88320 end
  CRC_TABLE[byte] = crc
end

function files.crc(bytes, seed)
  local crc = (seed or 0) ~ 0xffffffff
  for i = 1, #bytes do crc = CRC_TABLE[(crc ~ bytes:byte(i)) & 255] ~ crc >> 8 end
  return crc ~ 0xffffffff
end

function files.flip(bytes, at, mask)
  return bytes:sub(1, at - 1) .. string.char(bytes:byte(at) ~ mask) .. bytes:sub(at + 1)
end

--- The save with its sections changed by `edit`, under a good length and checksum.
function files.edit_save(save, edit)
  local body = save:sub(1, 12) .. string.pack("<s8", (edit(save:sub(21, -5))))
  return body .. string.pack("<I4", files.crc(body))
end

--- The recording with each frame's calls changed by `edit`, under good lengths and checksums.
function files.edit_recording(recording, edit)
  local frames, all_calls, at = { recording:sub(1, 12) }, "", 13
  while at <= #recording do
    local size = ("<I4"):unpack(recording, at)
    local calls = edit(recording:sub(at + 8, at + 7 + size))
    local length = ("<I4"):pack(#calls)
    all_calls, at = all_calls .. calls, at + size + 12
    frames[#frames + 1] = length .. ("<I4"):pack(files.crc(length)) .. calls .. ("<I4"):pack(files.crc(all_calls))
  end
  return table.concat(frames)
end

--- Replaces the first `old`, taken literally.
function files.replace(bytes, old, new)
  local first, last = assert(bytes:find(old, 1, true))
  return bytes:sub(1, first - 1) .. new .. bytes:sub(last + 1)
end

return files
