-- Files, folders and processes for scenarios, in plain Lua 5.1 to 5.4.
local H = {}

--- The build folder, and the tool in it.
H.build = os.getenv "LOPE_BUILD_DIR" or "build"
H.tool_path = H.build .. "/bin/lope"

--- "windows" or "web" while tests/cross runs the scenarios under wine or node.
H.platform = os.getenv "LOPE_PLATFORM"

--- Quotes a word for the shell.
function H.quote(word) return "'" .. tostring(word):gsub("'", "'\\''") .. "'" end

function H.exists(path)
  local file = io.open(path, "rb")
  return file ~= nil and file:close()
end

function H.read(path)
  local file = assert(io.open(path, "rb"))
  local text = assert(file:read "*a")
  file:close()
  return text
end

--- Writes a file, making its folders if need be, and returns its path.
function H.write(path, text)
  local file = io.open(path, "wb")
  if not file then
    os.execute("mkdir -p " .. H.quote(path:match "^(.*)/"))
    file = assert(io.open(path, "wb"))
  end
  assert(file:write(text))
  assert(file:close())
  return path
end

local root, made = nil, 0

--- A path that ends in `name`, where nothing is yet. `H.clean_up` removes whatever is put there.
function H.temp_path(name)
  if not root then
    local pipe = assert(io.popen "mktemp -d")
    root = assert(pipe:read "*l")
    pipe:close()
  end
  made = made + 1
  return ("%s/%d-%s"):format(root, made, name or "file")
end

function H.temp_file(name, text) return H.write(H.temp_path(name), text) end

--- A new folder. `files` maps paths inside it to their text.
function H.temp_folder(files)
  local folder = H.temp_path "folder"
  os.execute("mkdir " .. H.quote(folder))
  for path, text in pairs(files or {}) do H.write(folder .. "/" .. path, text) end
  return folder
end

function H.clean_up()
  if root then os.execute("rm -rf " .. H.quote(root)) end
  root = nil
end

--- Runs a shell command, and returns its exit `status`, its `out` and `err`, and both as `text`.
function H.shell(command)
  local out, err = H.temp_path "out", H.temp_path "err"
  local pipe = assert(io.popen(("(%s\n) </dev/null >%s 2>%s; echo $?"):format(command, H.quote(out), H.quote(err))))
  local result = { status = tonumber(pipe:read "*a") }
  pipe:close()
  result.out, result.err = H.read(out), H.read(err)
  result.text = result.out .. result.err
  return result
end

--- Runs the tool with the given arguments, as `H.shell` does.
function H.tool(...)
  local words = { H.quote(H.tool_path) }
  for _, word in ipairs { ... } do words[#words + 1] = H.quote(word) end
  return H.shell(table.concat(words, " "))
end

--- Saves as editors do, by renaming a new file over the old. On Windows, `os.rename` replaces no file.
function H.replace(path, text)
  assert(H.shell(("mv %s %s"):format(H.quote(H.write(path .. ".new", text)), H.quote(path))).status == 0, "mv failed")
end

return H
