# Checks the layers of src/: a folder includes only itself and the folders before it in this list.
BEGIN {
  count = split("base sandbox collide solver ruleset character motor nav script world net import api bind cli", layers)
  for (i = 1; i <= count; i++) rank[layers[i]] = i
}

function complain(cause) {
  print FILENAME ":" FNR ": " cause
  failed = 1
}

FNR == 1 {
  folder = split(FILENAME, parts, "/") > 2 ? parts[2] : ""
  if (folder != "" && !(folder in rank)) complain(folder "/ has no place in the list in tools/layers.awk")
}

/^[ \t]*#[ \t]*include/ && match($0, /["<][^">]+/) {
  path = substr($0, RSTART + 1, RLENGTH - 1)
  quoted = substr($0, RSTART, 1) == "\""
  target = split(path, parts, "/") > 1 ? parts[1] : ""
  if (path ~ /^(lua|lauxlib|lualib)\.h/) {
    if (folder != "sandbox" && rank[folder] < rank["script"]) complain("before script/, only sandbox/ includes Lua")
  } else if (target in rank) {
    if (rank[target] > rank[folder]) complain(folder "/ may not include " target "/, which is a later layer")
    if (folder == "import" && target != "import" && target != "base") complain("import/ is built with base/ alone")
  } else if (quoted && path != "lope.h") {
    complain("include \"" path "\" by its path from src/, or in <> if it is a library's")
  }
}

END { exit failed }
