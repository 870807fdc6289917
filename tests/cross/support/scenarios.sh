# shellcheck shell=bash
# Runs the scenarios with another platform's tool, which an emulator or an interpreter runs.
source tests/cross/support/common.sh

MOST_SECONDS=600 # for one scenario, on a busy machine
# These take as long as all the others together, and mostly try the same code on more cases.
SWEEPS=(action_rpg_course action_rpg_parkour action_rpg_probe body_kinds cli_measure cli_replay_rules determinism
  explore nav_agreement nav_crowds net_course net_session pack_values presets_docs presets_mash up_soak up_turned)
FAILED=()

# use_tool PLATFORM COMMAND...: from now on the scenarios' `lope` is that command.
use_tool() {
  export LOPE_PLATFORM=$1 LOPE_BUILD_DIR=$WORK/build LOPE_SHELL_OUTPUT=$WORK/output
  [[ -n ${LOPE_THOROUGH:-} ]] || export LOPE_SHARED=$WORK/none # the sample levels are sweeps too
  mkdir -p "$LOPE_BUILD_DIR/bin"
  printf '#!/usr/bin/env bash\nexec %s "$@"\n' "$(printf '%q ' "${@:2}")" >"$LOPE_BUILD_DIR/bin/lope"
  chmod +x "$LOPE_BUILD_DIR/bin/lope"
  mkfifo "$WORK/replies"
}

# Passes on what a scenario prints, but runs the commands of borrow_shell.lua and answers with their status.
lend_shell() {
  local line command status
  while IFS= read -r line; do
    line=${line%$'\r'}
    if [[ $line == "@shell "* ]]; then
      printf -v command %b "${line#@shell }"
      timeout -k 10 "$MOST_SECONDS" sh -c "$command" </dev/null >"$LOPE_SHELL_OUTPUT" 3>&- && status=0 || status=$?
      echo "$status" >&3
    elif [[ -n $line ]]; then
      echo "  $line"
    fi
  done
}

# run_scenario FILE LUA...
run_scenario() {
  local status=0 start=$SECONDS
  { timeout -k 10 "$MOST_SECONDS" "${@:2}" tests/cross/support/borrow_shell.lua "$1" <&3 2>&1 | lend_shell; } \
    3<>"$WORK/replies" >"$WORK/log" || status=$?
  echo "$1: $(tail -n 1 "$WORK/log"), with status $status after $((SECONDS - start)) s"
  [[ $status -eq 0 || $status -eq 77 ]] || { cat "$WORK/log" && FAILED+=("$1"); }
}

# Runs every scenario but the sweeps. LOPE_THOROUGH adds those, and LOPE_SCENARIOS is a pattern to run in place of all.
run_scenarios() {
  local file
  for file in tests/scenarios/*.lua; do
    [[ $file =~ ${LOPE_SCENARIOS:-} ]] || continue
    if [[ -z ${LOPE_THOROUGH:-}${LOPE_SCENARIOS:-} && " ${SWEEPS[*]} " == *" $(basename "$file" .lua) "* ]]; then
      echo "$file: left to LOPE_THOROUGH=1"
    else
      run_scenario "$file" "$LOPE_BUILD_DIR/bin/lope" run
    fi
  done
}

finish() { [[ ${#FAILED[@]} -eq 0 ]] || fail "${FAILED[*]}"; }
