# Checks the layers of src/: a folder includes, and calls, only itself and the folders before it in this list.
BEGIN {
  count = split("base sandbox collide solver ruleset character motor nav script world explore persist net import api " \
                "bind cli", layers)
  for (i = 1; i <= count; i++) rank[layers[i]] = i

  # These may use fewer than all that are before them.
  only["import"] = " base "
  only["bind"] = " "

  while ((getline line < "src/lope.h") > 0)
    if (line ~ /^LOPE_API / && match(line, /lope_[a-z0-9_]+\(/)) {
      name = substr(line, RSTART, RLENGTH - 1)
      owner[name] = name ~ /^lope_level_/ ? "import" : "api"
    }
}

function complain(cause) {
  print FILENAME ":" FNR ": " cause
  failed = 1
}

function check_include(path, quoted,    parts, target) {
  target = split(path, parts, "/") > 1 ? parts[1] : ""
  if (path ~ /^(lua|lauxlib|lualib)\.h/ || target == "sandbox") {
    if (folder != "sandbox" && rank[folder] < rank["script"]) complain("nothing before script/ sees Lua")
  } else if (path ~ /^(sys\/|mach-o\/|(unistd|fcntl|dirent|pthread|signal|dlfcn|iconv|windows|io|direct)\.h)/) {
    if (FILENAME !~ /^src\/base\/os[_\/]/) complain("the operating system is called from base/os_*.c alone")
  }
  if (target in rank) {
    if (rank[target] > rank[folder]) complain(folder "/ may not include " target "/, which is a later layer")
    else if (folder in only && target != folder && !index(only[folder], " " target " ") && path != "base/embedded.h")
      complain(folder "/ is built without " target "/")
  } else if (quoted && path != "lope.h") {
    complain("include \"" path "\" by its path from src/, or in <> if it is a library's")
  }
}

# Every folder includes lope.h for its types, but its functions belong to the layer that defines them.
function check_calls(code,    name) {
  gsub(/"([^"\\]|\\.)*"/, "", code)
  sub(/\/\/.*/, "", code)
  while (match(code, /lope_[a-z0-9_]+/)) {
    name = substr(code, RSTART, RLENGTH)
    code = substr(code, RSTART + RLENGTH)
    if (name in owner && rank[owner[name]] > rank[folder])
      complain(folder "/ may not call " name ", which is in the later layer " owner[name] "/")
  }
}

FNR == 1 {
  folder = split(FILENAME, parts, "/") > 2 ? parts[2] : ""
  if (folder != "" && !(folder in rank)) complain(folder "/ has no place in the list in tools/layers.awk")
}

folder == "" { next }

/^[ \t]*#[ \t]*include/ && match($0, /["<][^">]+/) {
  check_include(substr($0, RSTART + 1, RLENGTH - 1), substr($0, RSTART, 1) == "\"")
  next
}

{ check_calls($0) }

END { exit failed }
