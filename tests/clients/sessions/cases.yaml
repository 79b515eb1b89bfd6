# What the Python and the browser's session must both do. The server is played by these steps:
#
#   receive  The server sends a message.
#   act      The player gives a command. Its label stands for its id.
#   close    The socket closes with this code, and the client has a second in which to dial again.
#   wait     So many milliseconds pass.
#   expect   What was `sent`, `stored` and `refused` since the last `expect`, and the code that
#            `ended` the session. What is not listed must not have happened. `sees` is part of the view.
#
# A case starts seated, unless it has an `entrance`.

messages:
  welcome: &welcome { type: welcome, protocol: 1, room: BCDFG }
  table: &table { type: box.playing, player: 1, open: [1, 2, 3] }
  rolled: &rolled { type: box.playing, player: 1, open: [1, 2, 3], dice: [1, 2] }
  settings: &settings { type: box.settings }
  roll: &roll { type: box.roll, dice: 2 }
  lock: &lock { type: lock, locked: true }
  say: &say { type: say, text: Hello }
  line: &line { seq: 6, at: 0, player: 1, name: Ann, text: Hello }
  view: &view
    type: view
    seq: 5
    now: 1800000000000
    you: 1
    room:
      code: BCDFG
      game: shut-the-box
      host: 1
      seats: [{ id: 1, name: Ann }]
      lobby: { type: box.lobby, settings: *settings, totals: [], pot: 0 }
      finished_rounds: 0
    round:
      number: 1
      players: [{ id: 1, name: Ann }]
      setup: { type: box.setup, settings: *settings, order: [1] }
      table: *table
      actions: [*roll]
  join: &join { type: join, token: "0123456789012345678901", name: Ann, room: BCDFG }

sessions:
  an entrance is repeated until it is welcomed, and then becomes a resume:
    entrance: *join
    steps:
      - close: 1006
      - receive: *welcome
      - receive: *view
      - close: 1006
      - expect: { sent: [join, join, resume] }

  a spectator comes back as a spectator:
    entrance: { type: watch, room: BCDFG }
    steps:
      - receive: *welcome
      - close: 1001
      - expect: { sent: [watch, watch] }

  an entrance that is refused ends the session:
    entrance: *join
    steps:
      - receive: { type: error, code: name-taken }
      - expect: { sent: [join], ended: name-taken }

  an entrance that must wait is repeated:
    entrance: *join
    steps:
      - receive: { type: error, code: store-unavailable, retry_ms: 500 }
      - wait: 499
      - expect: { sent: [join] }
      - wait: 2
      - expect: { sent: [join] }

  a view, an update and an ack each store a command:
    steps:
      - act: { a: *roll, b: *lock, c: *say }
      - receive: { type: update, seq: 6, table: *rolled, ack: a }
      - receive: { <<: *view, seq: 7, ack: b }
      - receive: { type: ack, id: c }
      - expect: { sent: [a@5, b@5, c@5], stored: [a, b, c] }

  a slow answer is waited for, with no new socket and no second copy:
    steps:
      - act: { a: *roll }
      - wait: 9000
      - receive: { type: ack, id: a }
      - expect: { sent: [a@5], stored: [a] }

  a command is held until the welcome, and sent again with its own step:
    steps:
      - act: { a: *roll }
      - close: 1006
      - act: { b: *lock }
      - expect: { sent: [a@5, resume] }
      - receive: *welcome
      - receive: { <<: *view, seq: 9 }
      - receive: { type: ack, id: a }
      - expect: { sent: [a@5, b@5], stored: [a] }

  an update empties what it leaves out, and chat moves the step on:
    steps:
      - receive: { type: update, seq: 6, table: *rolled, talk: [*line] }
      - receive: { type: notices, seq: 7, notices: [], talk: [*line] }
      - act: { a: *lock }
      - expect: { sent: [a@7], sees: { seq: 7, table: *rolled, actions: [], talk: [*line, *line] } }

  a view replaces everything, even with a lower seq:
    steps:
      - receive: { type: update, seq: 6, table: *rolled, talk: [*line] }
      - receive: *view
      - expect: { sees: { seq: 5, table: *table, actions: [*roll], talk: [] } }

  a message of an unknown type is ignored:
    steps:
      - receive: { type: unheard-of }
      - expect: { sees: { seq: 5, table: *table, actions: [*roll], talk: [] } }

  an error with an id refuses only that command:
    steps:
      - act: { a: *roll, b: *lock }
      - receive: { type: error, code: not-host, id: b }
      - expect: { sent: [a@5, b@5], refused: [b] }

  a command that could not be read is the oldest, and the others still wait:
    steps:
      - act: { a: *say, b: *roll }
      - receive: { type: error, code: malformed }
      - expect: { sent: [a@5, b@5], refused: [a] }
      - receive: { type: ack, id: b }
      - expect: { stored: [b] }

  a command that could not be read is not one that was told to wait:
    steps:
      - act: { a: *roll, b: *lock }
      - receive: { type: error, code: too-fast, id: a, retry_ms: 100 }
      - receive: { type: error, code: too-deep }
      - wait: 101
      - expect: { sent: [a@5, b@5, a@5], refused: [b] }

  an error and a close that both say too big refuse one command:
    steps:
      - act: { a: *say, b: *roll }
      - receive: { type: error, code: too-big }
      - close: 1009
      - receive: *welcome
      - expect: { sent: [a@5, b@5, resume, b@5], refused: [a] }

  a close that says too big needs no error, as from a proxy:
    steps:
      - act: { a: *say, b: *roll }
      - close: 1009
      - receive: *welcome
      - expect: { sent: [a@5, b@5, resume, b@5], refused: [a] }

  any other error with no id refuses nothing, since the command may have been stored:
    steps:
      - act: { a: *roll }
      - receive: { type: error, code: unheard-of }
      - receive: { type: ack, id: a }
      - expect: { sent: [a@5], stored: [a] }

  commands keep their order through a wait:
    steps:
      - act: { a: *roll }
      - receive: { type: error, code: store-unavailable, id: a, retry_ms: 500 }
      - act: { b: *lock }
      - expect: { sent: [a@5] }
      - wait: 501
      - act: { c: *say }
      - expect: { sent: [a@5, b@5, c@5] }

  a move does not wait for chat:
    steps:
      - act: { a: *say }
      - receive: { type: error, code: chat-too-fast, id: a, retry_ms: 500 }
      - act: { b: *roll }
      - expect: { sent: [a@5, b@5] }

  losing the seat ends the session:
    steps:
      - receive: { type: error, code: no-seat, details: { why: removed } }
      - expect: { ended: no-seat }

  no-seat with an id is only about its command, and the resume settles the rest:
    steps:
      - act: { a: *roll }
      - receive: { type: error, code: no-seat, id: a }
      - close: 1012
      - expect: { sent: [a@5, resume], refused: [a] }

  a room that is gone ends the session:
    steps:
      - receive: { type: error, code: no-such-room }
      - close: 1000
      - receive: { type: error, code: no-such-room }
      - expect: { sent: [resume], ended: no-such-room }

  a crowded address does not cost a player their way back:
    steps:
      - close: 1006
      - receive: { type: error, code: too-many-sockets }
      - close: 1013
      - expect: { sent: [resume, resume] }

  a crowded address turns a newcomer away:
    entrance: *join
    steps:
      - receive: { type: error, code: too-many-sockets }
      - expect: { sent: [join], ended: too-many-sockets }

# Notices and errors in English. Each client fences off what is between < and > in its own way.
players: { 1: Ann, 2: نور, 3: דנה 2, 4: 𞤀𞤤𞤭, 5: "{name}" }
sentences:
  - [{ type: joined, name: Žofie }, Žofie joined.]
  - [{ type: joined, name: نور }, <نور> joined.]
  - [{ type: box.rolled, player: 3, dice: [1, 2] }, "<דנה 2> rolled 1, 2."]
  - [{ type: box.rolled, player: 4, dice: [1] }, <𞤀𞤤𞤭> rolled 1.]
  - [{ type: box.result, ending: lowest, winners: [2] }, <نور> wins the round.]
  - [{ type: box.result, ending: lowest, winners: [2, 3, 1] }, "<نور>, <דנה 2>, and Ann share the win."]
  - [{ type: box.result, ending: lowest, winners: [5] }, "{name} wins the round."]
  - [{ type: game-chosen, game: shut-the-box }, The game is now Shut the Box.]
  - [{ type: error, code: name-taken, details: { name: نور } }, The name <نور> is taken in this room.]
  - - { type: error, code: host-is-here, details: { why: hosted, name: نور } }
    - <نور> is the host now, so you cannot take over.
  - - { type: error, code: host-is-here }
    - You can take over once the host has left or has been away for a minute.
