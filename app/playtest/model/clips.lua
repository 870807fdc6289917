-- For each clip that the shipped packs ask for, the model's clips that may stand for it, the best first. Letter case,
-- punctuation and an "Armature|" in front do not count, and a clip of the pack's own name comes before all of these.
-- A model that has none of them plays the clip `instead`.

---@type table<string, { [integer]: string, instead: string? }>
return {
  idle = { "Idle_Loop", "Unarmed_Idle", "Stand" },
  walk = { "Walk_Loop", "Walking_A", "Walking", instead = "jog" },
  jog = { "Jog_Fwd_Loop", "Running_A", "Run", "Running", instead = "walk" },
  sprint = { "Sprint_Loop", instead = "jog" },
  wade = { instead = "walk" },
  crouch_idle = { "Crouch_Idle_Loop", instead = "idle" },
  crouch_walk = { "Crouch_Fwd_Loop", instead = "walk" },
  jump = { "Jump_Loop", "Jump_Idle", instead = "fall" },
  fall = { "Jump_Loop", "Jump_Idle", "Falling", instead = "idle" },
  swim = { "Swim_Fwd_Loop", "Swimming", instead = "tread_water" },
  tread_water = { "Swim_Idle_Loop", instead = "fall" },
  dash = { "Dodge_Forward", "Roll", instead = "sprint" },
  dodge = { "Dodge_Forward", instead = "dash" },
  lunge = { "Sword_Attack_RM", "1H_Melee_Attack_Stab", instead = "dash" },
  ladder_climb = { "Climb", "Climbing", instead = "idle" },
  ladder_slide = { instead = "idle" },
  hang = { instead = "idle" },
  shimmy = { instead = "hang" },
  wall_run = { instead = "jog" },
  sword_idle = { instead = "idle" },
  sword_jog = { instead = "jog" },
  sword_sprint = { instead = "sprint" },
  sword_dash = { instead = "dash" },
}
