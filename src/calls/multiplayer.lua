-- What a connection does to a world is recorded as the commands and requests that it makes.
local describe = require "generate.calls.describe"
local call = describe.call

describe.subject "Multiplayer"

local TIMEOUT = "timeout: number = 10 -- Seconds of silence that close the connection."

describe.def "serve" {
  class = "lope.ServeOptions",
  "requests: strings -- The states that the client may request and cancel by name.",
  "vars: strings -- The vars for which those requests may carry values.",
  "snapshot_rate: number = 20 -- The number of snapshots sent each second.",
  "view_distance: number = 200 -- The client is told of the characters within this many metres.",
  TIMEOUT,
}

describe.def "join" {
  class = "lope.JoinOptions",
  "accept_rules: boolean = true -- Takes the server's rules where they differ. When false, a difference closes "
    .. "the connection.",
  "smoothing: number = 0.15 -- The seconds over which a correction is blended into the render position.",
  TIMEOUT,
}

describe.result "connection_info" {
  class = "lope.ConnectionCounters",
  "bytes_sent: count",
  "bytes_received: count",
  "packets_refused: count -- Packets that were damaged, or were not for this connection.",
  "missed_commands: count -- On a server: ticks that ran before their command came.",
  "corrections: count -- On a client: snapshots that disagreed with the prediction.",
  "lead: number -- On a client: seconds by which it runs ahead of the last snapshot.",
  "delay: number -- On a client: seconds by which the others are shown behind the last snapshot.",
  "events_dropped: count -- On a server: events of far characters for which this client had no room.",
}

call "World:serve(character: character, options: serve_def?) -> connection" {
  "Opens the server's end of a connection, whose client will drive this character.", fails = true, by_hand = true,
}
call "World:join(options: join_def?) -> connection" {
  "Opens the client's end, in a world with the server's level and no characters.", fails = true, by_hand = true,
}
call "Connection:receive(packet: bytes)" {
  "Takes a packet from the other end. A packet that is refused does no harm.", fails = true,
}
call "Connection:send() -> packet: string?" {
  "The next packet for the other end. After each update, call it until it gives `nil`.", by_hand = true,
}
call 'Connection:status() -> "connecting"|"playing"|"closed", reason: string?' {
  "The state of the connection and, once it has closed, the reason.", c = "connection_get", by_hand = true,
}
call "Connection:character() -> character?" {
  "The player's character. On a client it is `nil` until it has appeared.",
  c = "connection_get", member = "connection_info.character",
}
call "Connection:others() -> lope.Character[]" { "The other characters that the client knows of.", by_hand = true }
call "Connection:counters() -> connection_info" { "The connection's traffic and timing.", c = "connection_get" }
call "Connection:close(reason: string?)" {
  "Ends the connection. The packets that are left to send tell the other end why.",
}
call "Connection:remove()" {
  "Frees the connection. A server keeps the player's character, and a client loses all of its characters.",
}
