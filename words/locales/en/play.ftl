### What every front end says. No message here names a key, a tap or a flag.

## General

language = English
title = Battleship
yes = yes
no = no
default-nick = Sailor
nobody-yet = nobody yet
percent = { $value }%
seconds = { $count ->
        [one] { $count } second
       *[other] { $count } seconds
    }
minutes = { $count ->
        [one] { $count } minute
       *[other] { $count } minutes
    }
hours = { $count ->
        [one] { $count } hour
       *[other] { $count } hours
    }
days = { $count ->
        [one] { $count } day
       *[other] { $count } days
    }
time-pair = { $first } { $second }
does-not-apply = That does nothing just now.
# $column is the letter of $to, for a language in which it changes the word before.
span = { $from } to { $to }
# A to Z.
alphabet = Alfa Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliett Kilo Lima Mike November Oscar Papa Quebec Romeo Sierra Tango Uniform Victor Whiskey Xray Yankee Zulu
cancelled = Cancelled.

## Ships, by length. 3b is every second ship of three cells.
## The .gender comes as $gender to result-sunk, result-titanic, hit-yours, fleet-sunk and sight-sunk-ship.

ship-6 = dreadnought
    .the = the dreadnought
    .your = your dreadnought
    .gender = neuter
ship-5 = carrier
    .the = the carrier
    .your = your carrier
    .gender = neuter
ship-4 = battleship
    .the = the battleship
    .your = your battleship
    .gender = neuter
ship-3 = cruiser
    .the = the cruiser
    .your = your cruiser
    .gender = neuter
ship-3b = submarine
    .the = the submarine
    .your = your submarine
    .gender = neuter
ship-2 = destroyer
    .the = the destroyer
    .your = your destroyer
    .gender = neuter
ship-1 = patrol boat
    .the = the patrol boat
    .your = your patrol boat
    .gender = neuter

## Choosing the rules

option-preset = Rules
option-size = Grid
option-touching = Ships may touch
option-turn = Play again after a hit
option-fleet = Fleet
option-clock = Time limit for a shot
size-value = { $size } by { $size }
preset-french = French
preset-italian = Italian
preset-classic = classic
preset-russian = Russian
preset-quick = quick
preset-custom = your own
# Not shown: the name of the preset that a new game starts from in this language.
usual-preset = french
extra-shot-after-hit = yes
extra-shot-never = no, one shot a turn
extra-shot-salvo = no, salvo
level-easy = easy
level-normal = normal
level-hard = hard
level-admiral = admiral

## Getting into a game

greet-invitation = Send your friend this invitation: { $invitation }
greet-playing = You are playing { $other }.
greet-resumed = Back in your game against { $other }.
greet-watching = You are watching { $nick } against { $other }.
greet-shared = { $nick } and { $other } are playing on this device.
invitation-spelled = The code is spelled { $code }.
reach-computer = Only this computer can reach that address.
reach-network = Only people on the same network, such as your WiFi, can reach that address.
reach-internet = Anyone on the internet can reach that address, if your firewall lets them.
reach-anyone = Anyone who can reach that server can use it.
listing-invites = { $nick } invites you to play
listing-pair = { $nick } against { $other }
listing-time-left = { $time } left.
listing-alone = No opponent yet
listing-against = Against { $other }
listing-seat-asked = Someone is asking for { $nick }'s seat.
listing-unsent = Open it to send what is waiting.
listing-moved = Moved to another device.
listing-expires = It will be deleted in { $time }, unless someone plays.
listing-gone = The server no longer has this game.
listing-removed = Removed from your games.
question-cancel = Cancel this game? Its invitation will stop working.
question-forget = This game is not over. Remove it from your games?
joined = { $nick } has joined.
rules-title = Rules
rules-grid = Grid { $size } by { $size }.
rules-fleet = Ships of { $fleet }.
rules-touching = Ships may touch.
rules-apart = Ships may not touch, even at a corner.
rules-again-after-hit = A hit earns another shot.
rules-alternate = One shot a turn.
rules-salvo = Salvo: each turn, one shot for each ship you have afloat.
rules-time-limit = { $time } for each shot.

## Placing

place-next = Place { $ship }: { $length ->
        [one] { $length } cell.
       *[other] { $length } cells.
    }
place-done = You placed { $ship }, { $span }.
place-taken-back = You took back { $ship }.
place-all-done = All your ships are placed.
place-none-yet = There is no ship to take back.
place-too-late = Your last change to your fleet came too late, so it does not count.
placed-yours = Your fleet is ready.
placed-theirs = { $nick }'s fleet is ready.
placed-late-yours = Time ran out, so your fleet was placed for you.
placed-late-theirs = Time ran out, so { $nick }'s fleet was placed for them.
still-placing = { $nick } is placing ships.
horizontal = Horizontal.
vertical = Vertical.
spot-free = { $span }, free
spot-taken = { $cell }: { $why }
misfit-off-grid = the ship would go off the grid
misfit-overlap = the ship would overlap { $ship }
misfit-touching = the ship would touch { $ship }

## The battle

battle-begins = The battle begins!
turn-yours = Your turn.
turn-theirs = { $nick }'s turn.
turn-yours-salvo = Your turn: { $shots ->
        [one] { $shots } shot left.
       *[other] { $shots } shots left.
    }
turn-theirs-salvo = { $nick }'s turn: { $shots ->
        [one] { $shots } shot left.
       *[other] { $shots } shots left.
    }
turn-waiting = Waiting for an opponent.
turn-place = Place your fleet.
turn-they-place = Waiting for { $nick }'s fleet.
turn-both-placing = The players are placing their fleets.
shot-mine = { $cell }: { $result }
shot-theirs = { $nick } fires at { $cell }: { $result }
shot-timed-out = Time ran out, so that shot was random.
result-miss = Miss.
result-hit = Hit!
result-sunk = Sunk!
result-titanic = Sunk! We have found the new Titanic!
sank-by-you = You sank { $ship }.
sank-yours = { $nick } sank { $ship }.
sank-by-them = { $nick } sank { $ship }.
hit-yours = That was { $ship }.
salvo-yours = Your salvo: { $outcome }.
salvo-theirs = { $nick }'s salvo: { $outcome }.
salvo-outcome = { $hits ->
        [0] no hit
        [one] { $hits } hit
       *[other] { $hits } hits
    } in { $shots } shots{ $sunk ->
        [0] {""}
        [one] , { $sunk } ship sunk
       *[other] , { $sunk } ships sunk
    }
# One a line, at least twelve, for either player's miss.
jokes =
    Open your eyes, cabin boy!
    That is how to waste thousands of dollars!
    The sharks are about to get cross!
    A fish would like a word with the captain.
    The sea says thank you for the splash.
    That woke up an octopus.
    The seagulls are laughing.
    That wave never saw it coming!
    The crabs are hiding under their beds.
    Somebody clean the telescope!
    A whale just got a free shower.
    The mermaids give that dive a six.
    Was the map upside down?
    One more for the jellyfish collection.
    The starfish is not impressed.
    A turtle had to change lanes.
    The sea is now a little deeper.
    The dolphins would like another one.
    That shot has gone to live with the oysters.
    The lookout blames the fog.
    A seahorse fell off its saddle.
    The plankton will be talking about that for years.
    Somebody tell the cannon which way is forward.
    The penguins applaud politely.
# The same, for either player's hit.
cheers =
    Right on the mark!
    That one left a dent.
    Smoke on the horizon!
    Somebody fetch a bucket!
    There goes the paintwork.
    The cook just dropped the soup.
    All hands to the pumps!
    That was no wave!
    A brand new porthole!
    The gunner takes a bow.
    The parrot has left the bridge.
    That rang the ship's bell!
    The rats are packing their bags.
    The admiral has spilled the tea.
aimed-at-self = This is your own grid.
wasted-shot = No ship can be at { $cell }, since ships may not touch.
time-left = Time left: { $time }.
time-left-to-place = Time left to place: { $time }.
clock-warning-long = Only { $time } left!
claim-later = You can claim the win in { $time }.
claim-left-to-clock = Your opponent still has time on the clock. The third late shot in a row loses the game.
question-resign = Resign and lose this game?
question-claim = End this game, and take the win from your absent opponent?
already-fired = You already fired at { $cell }.
clock-warning = { $seconds ->
        [one] { $seconds } second left!
       *[other] { $seconds } seconds left!
    }
end-you-win = You win!
end-they-win = { $nick } wins.
end-you-resigned = You resigned.
end-they-resigned = { $nick } resigned.
end-you-absent = You were away too long.
end-they-absent = { $nick } was away too long.
end-you-clock = You ran out of time three times in a row.
end-they-clock = { $nick } ran out of time three times in a row.
score = Score: { $nick } { $wins }, { $other } { $losses }.
score-namesakes = Score: you { $wins }, your opponent { $losses }.
emoji-title = Battleship: { $nick } beat { $other }.
emoji-shots = { $nick }'s shots: { $hits } of { $shots } on target.
new-game = Game { $number } begins.
rematch-offered = You offered { $nick } a rematch.
rematch-seen = { $nick } wants a rematch.
not-with-computer = That is for games against a person.
off-grid = That cell is not on this grid, which goes from A1 to { $last }.
need-a-whole-cell = That was not a cell of this grid, so nothing was played.

## By ear: short forms for a screen reader or a synthesiser. Every comma costs a fifth of a second.

heard-shot = { $cell } { $result }.
heard-sinking = { $cell } { $result }, { $ship }.
heard-run = Incoming, { $outcome }.
heard-titanic = We have found the new Titanic!
heard-situation = Ships afloat, { $nick } { $ships }, { $other } { $theirs }. Hits scored, { $hits } to { $taken }.
# A cell of column A, after the word $before. A synthesiser reads "at A4" as "at a 4".
heard-cell = { $before ->
        [at] cell { $cell }
        [was] cell { $cell }
       *[other] { $cell }
    }

## Company, and the link

went-away = { $nick } has lost the connection or left.
came-back = { $nick } is back.
is-away = { $nick } is away.
long-away = { $nick } has been away for a while.
rematch-begun = The rematch has begun.
reminder = Your turn in Battleship!
reminder-advice = Send this to your opponent, in any chat program.
banner-stalled = The server cannot save moves. Retrying...
link-lost = Connection lost. Reconnecting...
link-back = Connected again.
moves-lost = The server has lost the latest moves, so the game goes on from before them.
not-connected = Not sent: wait for the connection.
move-waits = That will be sent when the connection is back.
missed-own-shot = Your shot at { $cell } was not fired, because the game had moved on.
missed-own-move = Your last move was not made, because the game had moved on.
missed-earlier-game = Your last move here was for an earlier game, so it was not sent again.
spectators = { $count ->
        [0] Nobody is watching.
        [one] { $count } spectator.
       *[other] { $count } spectators.
    }
missed-chat = { $count } new messages, ending with these.
missed-shots = { $nick } fired { $shots ->
        [one] { $shots } shot
       *[other] { $shots } shots
    }: { $hits ->
        [0] no hits
        [one] { $hits } hit
       *[other] { $hits } hits
    }, { $sunk ->
        [0] no ship sunk
        [one] { $sunk } ship sunk
       *[other] { $sunk } ships sunk
    }.
missed-last-shot = The last shot:
chat-line = { $nick } says: "{ $text }"

## A seat that was lost

seat-asked = Someone says that they are { $nick }, and have lost their seat. Do you let them play on?
seat-awaited = You have asked for your seat. Waiting for your opponent to agree.
seat-given = { $nick }'s seat was given to the person who asked.
seat-refused = The request for { $nick }'s seat was turned down.
seat-taken-back = The first { $nick } has come back, and has the seat again.
seat-was-given-away = While you were away, someone asked for your seat, and { $nick } gave it to them. It is yours again.
seat-hides-fleet = This seat was given back to you, so your own ships and the earlier chat stay hidden until the game is over.
seat-is-in-use = That player is in the game just now, so their seat cannot be asked for.
seat-link-dead = That private link opens no seat: its game has gone, or the link was copied wrongly.

## Looking around

grid-yours = Your fleet
grid-theirs = { $nick }'s waters
sight-untried = untried
sight-water = open water
sight-ruled-out = no ship can be here
sight-miss = miss
sight-hit = hit
sight-sunk = sunk
sight-sunk-ship = sunk
edge = Edge. { $cell }
read-row = Row { $name }: { $cells }.
read-column = Column { $name }: { $cells }.
fleet-yours = Your fleet
fleet-theirs = { $nick }'s fleet
fleet-list = { $title }: { $ships }.
fleet-hidden = { $ship }, { $length ->
        [one] { $length } cell
       *[other] { $length } cells
    }
fleet-afloat = { $ship }, { $span }{ $hits ->
        [0] {""}
        [one] , { $hits } hit
       *[other] , { $hits } hits
    }
fleet-sunk = { $ship }, { $span }, sunk
# What $nick has done to $other. Nobody must take these for $nick's own losses.
situation = { $nick } has sunk { $sunk ->
        [one] { $sunk } enemy ship
       *[other] { $sunk } enemy ships
    } and hit { $hits ->
        [one] { $hits } part
       *[other] { $hits } parts
    }. Still to sink in { $other }'s fleet: { $ships ->
        [one] { $ships } ship
       *[other] { $ships } ships
    }, { $parts ->
        [one] { $parts } part
       *[other] { $parts } parts
    }. Shots on target: { $accuracy }%. Enemy ships sunk: { $progress }%.
table-shooter = Shots by
table-shots = Shots
table-sunk = Ships sunk
table-hits = Hits
table-left = Still to sink
table-accuracy = On target
table-ships-and-parts = { $ships ->
        [one] { $ships } ship
       *[other] { $ships } ships
    }, { $parts ->
        [one] { $parts } part
       *[other] { $parts } parts
    }

## The review

replay-title = Review
replay-step = Shot { $number } of { $count }.
replay-no-further = The game goes no further that way.
nothing-to-review = No shot was fired, so there is nothing to review.
review-best = Its chance was { $chance }%, and no cell was better.
review-better = Its chance was { $chance }%. The best was { $best }, at { $odds }%.
review-likeliest = Likeliest cells: { $cells }.
key-shot-lucky = Your luckiest hit: { $cell }, with a chance of { $chance }%.
key-shot-costly = Your costliest miss: { $cell }, when another cell had { $chance }%.
key-shot-lead = With { $cell }, { $nick } took the lead for good.
key-shot-last = The last shot: { $nick } fired at { $cell }.
review-verdict = { $nick }: accuracy { $accuracy }%, with { $hits ->
        [one] { $hits } hit
       *[other] { $hits } hits
    } in { $shots ->
        [one] { $shots } shot
       *[other] { $shots } shots
    }. Hits to expect from those shots: about { $expected }. That is { $luck }.
luck-good = good luck
luck-bad = bad luck
luck-even = ordinary luck
luck-good-yours = good luck
luck-bad-yours = bad luck
legend-cold = unlikely
legend-hot = likeliest ({ $value }%)
legend-yours = your shot
legend-best = best shot

## The tally

tally-title = Your results
tally-empty = No game is finished yet. Play one to the end, and it will count here.
tally-score = { $wins ->
        [one] { $wins } win
       *[other] { $wins } wins
    }, { $losses ->
        [one] { $losses } loss
       *[other] { $losses } losses
    }
tally-overall = In all: { $score }.
tally-rival = Against { $other }: { $score }.
tally-streak-won = { $games ->
        [one] You won your last game.
       *[other] You have won { $games } games in a row.
    }
tally-streak-lost = { $games ->
        [one] You lost your last game.
       *[other] You have lost { $games } games in a row.
    }
tally-accuracy = Shots on target: { $accuracy }%.
tally-best = Quickest win: { $shots ->
        [one] { $shots } shot
       *[other] { $shots } shots
    }, against { $other }.
tally-new-best = That is your quickest win yet: { $shots ->
        [one] { $shots } shot
       *[other] { $shots } shots
    }!
tally-ahead = You now lead { $wins } to { $losses } against { $other }.
tally-level = You are now level with { $other }, { $wins } to { $losses }.
tally-behind = { $other } now leads { $losses } to { $wins }.
tally-with-other-games = Your other games together count too.
tally-unknown-rival = an opponent from a newer version
tally-unreadable = Some saved results are damaged, or from a newer version. They are kept, but not counted here.

## What the server refuses

refused-code = No game has that code: check the invitation, or ask for a new one.
refused-gone = The server no longer has this game. It may have been closed, or it may have expired.
refused-seats-taken = That game already has two players.
refused-name = The server does not accept that name: choose another.
refused-protocol = The server does not understand this version of the game: update both.
refused-rules = The server does not accept these rules: try a smaller fleet or a larger grid.
refused-spectator = Spectators cannot do that.
refused-phase = That move does not belong to this part of the game.
refused-fleet = The server did not accept that fleet.
refused-turn = It is not your turn.
refused-off-grid = That cell is not on this grid.
refused-already-fired = You already fired at that cell.
refused-replaced = Your game was opened somewhere else: go on playing there.
refused-rate = That was too much at once for the server: wait a moment, and try again.
refused-many-codes = Someone on your network has tried too many wrong codes, so yours was not checked: wait a moment, and try again.
refused-many-connections = Too many devices on your network are using this server: try again in a moment, or tell whoever runs it.
refused-many-rooms = Too many games have been started from your network: wait a moment, and try again.
refused-much-stored = Your network has stored all that this server allows for now. Games under way can still be finished.
refused-server-full = The server is full: try again later.
refused-unavailable = The server cannot save anything just now: nothing is lost, so give it a moment.
refused-not-absent = You can claim the win only when your opponent owes a move, and has been away for a while.
refused-spectators = That game has all the spectators it can take: try again later.
refused-exhausted = This room has held all the games it can: create a new one.
refused-seat-asked = Someone else is already asking for a seat in this game: try again once they have their answer.
refused-seat-denied = You do not have that seat: the other player said no, or its first holder came back.
refused-password = That password is wrong: check its capital letters, and try again.
refused-many-passwords = Too many wrong passwords have come from your network: wait a minute, and try again.
ask-password = This server needs a password to start a game. Whoever runs it can tell you.
ask-new-password = This server's password has changed. Whoever runs it can tell you the new one.
refused-other = The server did not go along with that: try again in a moment.

## What cannot be played or said

fault-size = The grid's size must be from 6 to 12.
fault-clock = The time limit must be from 5 seconds to a day.
fault-fleet = A fleet is 1 to 12 ships of 1 to 6 cells each, such as 5,4,3,3,2.
fault-crowded = No way was found to fit that fleet on that grid: use fewer ships or a larger grid, or let ships touch.
fault-text-long = That is too long: use at most { $limit } characters.
fault-text-empty = That shows nothing: type at least one character.
fault-text-unprintable = That holds a control character: type it again without.
fault-seat-link = The end of that private link is missing or damaged: copy all of it again.
