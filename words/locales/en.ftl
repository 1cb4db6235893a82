### English. To add a language, copy this file to its two-letter code and translate it.
### Keep each message's name and arguments. A test says what is missing.

language = English
title = Battleship
yes = yes
no = no
computer = Captain Robot
default-nick = Sailor
nobody-yet = nobody yet
percent = { $value }%
seconds = { $count ->
        [one] { $count } second
       *[other] { $count } seconds
    }
span = { $from } to { $to }
# The voice that macOS uses for this language.
mac-voice = Samantha
# A to Z.
alphabet = Alfa Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliett Kilo Lima Mike November Oscar Papa Quebec Romeo Sierra Tango Uniform Victor Whiskey X-ray Yankee Zulu

## Ships, by length. 3b is every second ship of three cells.

ship-6 = dreadnought
    .the = the dreadnought
    .your = your dreadnought
ship-5 = carrier
    .the = the carrier
    .your = your carrier
ship-4 = battleship
    .the = the battleship
    .your = your battleship
ship-3 = cruiser
    .the = the cruiser
    .your = your cruiser
ship-3b = submarine
    .the = the submarine
    .your = your submarine
ship-2 = destroyer
    .the = the destroyer
    .your = your destroyer
ship-1 = patrol boat
    .the = the patrol boat
    .your = your patrol boat

## Menus

menu-main = Battleship
menu-solo = Play the computer
menu-host = Host a game for a friend
menu-join = Join a friend's game
menu-create = Create a game on a server
menu-watch = Watch a game
menu-custom = Play the computer with other rules
menu-records = Replay a finished game
menu-settings = Settings
menu-quit = Quit
menu-resume = Resume { $code }: { $nick } against { $other }
menu-resume-waiting = Resume { $code }: { $nick } is waiting for an opponent
menu-resume-solo = Resume your game against the computer, { $when }
menu-row = { $number }. { $label }: { $value }
advice-choose = Choose with the arrows and Enter, or by number.
advice-options = Left and right change a rule. Enter starts the game.
advice-settings = Left and right change a setting. It is saved at once.
menu-no-such-choice = Choose a number from 1 to { $count }.
record-none = No finished game is saved yet. Play one to the end, and it will be here.
record-won = { $when }, won against { $other }
record-lost = { $when }, lost against { $other }
record-unreadable = { $file }, which cannot be read
connecting = Connecting...

option-preset = Rules
option-size = Grid
option-touching = Ships may touch
option-turn = Play again after a hit
option-fleet = Fleet
option-clock = Time limit for a shot
option-port = Port
option-opponent = Opponent
size-value = { $size } by { $size }
preset-french = French
preset-italian = Italian
preset-classic = classic
preset-russian = Russian
preset-custom = your own
again-again-after-hit = yes
again-alternate = no, one shot a turn
again-salvo = no, salvo
level-easy = easy
level-normal = normal
level-hard = hard
opponent-friend = a friend
opponent-computer = computer, { $level }

setting-lang = Language
setting-nick = Your name
setting-level = Computer's level
setting-mute = Mute the sounds
setting-volume = Volume
setting-brief = Brief: no jokes
setting-pace-ms = Computer's pause, in milliseconds
setting-mute-chat = Mute the chat
setting-speak = Speak aloud
setting-speech-rate = Speech, in words a minute
setting-spell-cells = Speak cells as "Bravo 7"
setting-plain = Plain mode, from the next start

## Prompts and questions

prompt-command = Cell or command:
prompt-chat = Say:
prompt-nick = Your name:
prompt-invitation = Invitation:
prompt-server = Server address:
prompt-fleet = Ship lengths:
ask-resign = Resign and lose this game? Y for yes, any other key for no.
ask-stop-hosting = Leaving stops the server, and your opponent must wait until you resume. Leave? Y for yes, any other key for no.
cancelled = Cancelled.

## Getting into a game

plain-keys = Battleship, plain mode. Press ? for the keys.
plain-lines = Battleship, plain mode. Type one command a line; help lists them.
greet-invitation = Send your friend this invitation: { $invitation }
greet-playing = You are playing { $other }.
greet-resumed = Back in your game against { $other }.
greet-watching = You are watching { $nick } against { $other }.
header-invitation = Send your friend this invitation:  { $invitation }
invitation-title = Invitation
invitation-spelled = The code is spelled { $code }.
invitation-advice = A friend plays with "battleship join" and the invitation, or watches with "battleship watch".
reach-computer = Only this computer can reach that address.
reach-network = Only people on the same network, such as your Wi-Fi, can reach that address.
reach-internet = Anyone on the internet can reach that address, if your firewall lets them.
reach-anyone = Anyone who can reach that server can use it.
joined = { $nick } has joined.
farewell = Your game is saved. "battleship resume" continues it.
farewell-host = The server has stopped, and your game is saved. "battleship resume" continues it.

rules-title = Rules
rules-grid = Grid { $size } by { $size }.
rules-fleet = Ships of { $fleet }.
rules-touching = Ships may touch.
rules-apart = Ships may not touch, even at a corner.
rules-again-after-hit = A hit earns another shot.
rules-alternate = One shot a turn.
rules-salvo = Salvo: each turn, one shot for each ship you have afloat.
rules-clock = { $seconds } seconds for each shot.

## Placing

place-next = Place { $ship }: { $length ->
        [one] { $length } cell.
       *[other] { $length } cells.
    }
place-done = You placed { $ship }, { $span }.
place-taken-back = You took back { $ship }.
place-confirm = Enter sends this fleet. R draws another.
place-all-done = All your ships are placed.
place-none-yet = There is no ship to take back.
place-older-counts = Until you send a new fleet, the one you sent counts.
placed-yours = Your fleet is ready.
placed-theirs = { $nick }'s fleet is ready.
still-placing = { $nick } is placing ships.
horizontal = Horizontal.
vertical = Vertical.
spot-free = { $span }, free
spot-off-grid = { $cell }: the ship would go off the grid
spot-overlap = { $cell }: the ship would overlap { $ship }
spot-touching = { $cell }: the ship would touch { $ship }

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
already-fired = You already fired at { $cell }.
own-grid = This is your own grid. Press O to go back to the other.
need-a-cell = Type a cell, such as B7.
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
after-the-game = Press R for a rematch, V to review the game.
score = Score: { $nick } { $wins }, { $other } { $losses }.
new-game = Game { $number } begins.
rematch-offered = You offered { $nick } a rematch.
rematch-wanted = { $nick } wants a rematch. Press R to accept.
rematch-seen = { $nick } wants a rematch.

## Company, and the link

went-away = { $nick } has lost the connection or left.
came-back = { $nick } is back.
is-away = { $nick } is away.
title-away = { $title } (away)
may-claim = { $nick } has been away for a while. Press W to claim the win, or keep waiting.
banner-claim = W claims the win.
banner-stalled = The server cannot save moves. Retrying...
link-lost = Connection lost. Reconnecting...
link-back = Connected again.
not-connected = Not sent: wait for the connection. Nothing is lost.
spectators = { $count ->
        [0] Nobody is watching.
        [one] { $count } spectator.
       *[other] { $count } spectators.
    }
chat-line = { $nick } says: "{ $text }"
chat-on = Chat is on.
chat-off = Chat is muted.
sound-on = Sound is on.
sound-off = Sound is off.

## Looking around

grid-yours = Your fleet
grid-theirs = { $nick }'s waters
sight-untried = untried
sight-water = open water
sight-ruled-out = no ship can be here
sight-miss = miss
sight-hit = hit
sight-sunk = sunk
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
history-start = There is no earlier announcement.
history-end = There is no later announcement.
legend-ship = ship
legend-ruled-out = no ship here
legend-last = last shot
too-small = Make the window larger to see the grids.

## Replay and review

replay-title = Review
replay-advice = Left and right go through every shot, up and down through yours. I gives the summary.
replay-step = Shot { $number } of { $count }.
replay-no-further = The game goes no further that way.
nothing-to-review = No shot was fired, so there is nothing to review.
review-best = Its chance was { $chance }%, and no cell was better.
review-better = Its chance was { $chance }%. The best was { $best }, at { $odds }%.
review-likeliest = Likeliest cells: { $cells }.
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
legend-cold = unlikely
legend-hot = likeliest ({ $value }%)
legend-yours = your shot
legend-best = best shot

## Keys. A .word types the command; it is one word, and unlike every other.

key-arrows = Arrows
key-enter = Enter
key-backspace = Backspace
key-escape = Esc
key-comma = Comma
key-stop = Full stop
key-colon = Colon
key-question = Question mark
hint-step = go through the shots
hint-next = next
help-lines = Type a cell such as b7, a ship's place such as a1 h, a menu's number, or one of these words.
not-with-computer = That is for games against a person.
off-grid = That cell is not on this grid, which goes from A1 to { $last }.
hint-move = move
hint-place = place
hint-fire = fire
hint-confirm = confirm
hint-cancel = cancel
help-title = Keys
help-row = { $key }: { $text }
help-placing = The arrows move the ship's top or left end. Or press : and type a place, such as a1 h.
help-battle = The arrows or a click aim. Or press : and type a cell, such as b7, or a word in brackets.
help-own-fleet = type a fleet of your own
page-close = Press any key to go back.
page-more = The arrows scroll. Any other key goes back.
unknown-key = That key does nothing. Press ? for the keys.
unknown-command = "{ $text }" is not a cell or a command. Type help for the list.
not-now = That does nothing just now. Press ? for the keys.
do-up = move up
    .word = up
do-down = move down
    .word = down
do-left = move left
    .word = left
do-right = move right
    .word = right
do-ok = choose, place or fire
    .word = ok
do-horizontal = lay the ship across
    .word = horizontal
do-vertical = lay the ship downwards
    .word = vertical
do-random = draw a random fleet
    .word = random
do-undo = take a ship back
    .word = undo
do-turn = whose turn it is
    .word = turn
do-info = how both players are doing
    .word = info
do-grid = switch between your own grid and the other; Tab does too
    .word = grid
do-row = read this row
    .word = row
do-column = read this column
    .word = column
do-fleet = list your fleet
    .word = fleet
do-enemy = list the enemy fleet
    .word = enemy
do-rules = the rules of this game
    .word = rules
do-invite = show the invitation
    .word = invite
do-say = chat with your opponent
    .word = say
do-quiet = mute or unmute the chat
    .word = quiet
do-claim = claim the win from an absent opponent
    .word = claim
do-resign = give up this game
    .word = resign
do-rematch = offer or accept a rematch
    .word = rematch
do-review = review this game
    .word = review
do-repeat = repeat the last announcement
    .word = repeat
do-earlier = an earlier announcement
    .word = earlier
do-later = a later announcement
    .word = later
do-mute = turn the sound off or on
    .word = mute
do-type = type a cell or a command
    .word = type
do-help = this list
    .word = help
do-quit = go back or leave; a game stays saved
    .word = quit

## What the server refuses

refused-code = No game has that code: check the invitation, or ask for a new one.
refused-full = That game already has two players: follow it with "battleship watch", or ask for a new one.
refused-protocol = The server does not understand this version of the game: update both.
refused-rules = The server does not accept these rules: try a smaller fleet or a larger grid.
refused-nick = The server does not accept that name: choose another with --nick.
refused-spectator = Spectators cannot do that.
refused-phase = That move does not belong to this part of the game.
refused-fleet = The server did not accept that fleet.
refused-turn = It is not your turn.
refused-off-grid = That cell is not on this grid.
refused-already-fired = You already fired at that cell.
refused-replaced = Your game was opened somewhere else: go on playing there.
refused-rate = That was too much at once for the server: wait a moment, and try again.
refused-server-full = The server is full: try again later.
refused-unavailable = The server cannot save anything just now: nothing is lost, so give it a moment.
refused-not-absent = You can claim the win only when your opponent has been away for a while.
refused-spectators = That game has all the spectators it can take: try again later.
refused-exhausted = This room has held all the games it can: create a new one.
refused-other = The server did not go along with that: try again in a moment.

## What else can go wrong

fault-unknown-host = No computer is called { $server }: check the spelling and your network.
fault-unreachable = Cannot reach { $server }: check the address, and that the server is running and no firewall blocks it.
fault-certificate = The certificate of { $server } is not trusted: if it comes from a private authority, give its file with --ca-file.
fault-no-tls = No secure connection to { $server } could be made: if that server has no HTTPS, put ws:// before its address, with its port.
fault-upgrade-dropped = A proxy in front of { $server } drops the WebSocket Upgrade and Connection headers: ask its owner to pass them on.
fault-redirected = { $server } sends us elsewhere: try the address with https:// before it.
fault-not-battleship = What answers at { $server } is not a Battleship server: check the address and the port.
fault-impossible-view = The server sent something that no game could produce, so the link was closed: tell whoever runs it.
fault-address = That is not a server's address: it should look like 192.168.1.20:7878 or games.example.org.
fault-code = An invitation ends with a code of six letters and digits, as in 192.168.1.20:7878/K7MQ2X: check it, and try again.
fault-no-server = That is only the code: ask for the whole invitation, or add --server.
fault-size = The grid's size must be from 8 to 12.
fault-clock = The time limit must be from 5 seconds to a day.
fault-fleet = A fleet is 1 to 12 ships of 1 to 6 cells each, such as 5,4,3,3,2.
fault-crowded = No way was found to fit that fleet on that grid: use fewer ships or a larger grid, or let ships touch.
fault-text-long = That is too long: use at most { $limit } characters.
fault-text-empty = That shows nothing: type at least one character.
fault-text-unprintable = That holds a control character: type it again without.
fault-port-busy = Port { $port } is in use: close the program that has it, or host a new game with --port { $other }.
fault-listen = Cannot listen on port { $port } at that address: try "battleship host --port { $other }".
fault-embedded = The built-in server cannot start: { $cause }
fault-nothing-to-resume = There is no game to resume, or it is open in another window.
fault-ca-file = No certificate can be read from { $file }: give the authority's PEM file.
fault-file = Cannot use { $file }: check that it is an ordinary file.
fault-file-missing = There is no { $file }: check the name.
fault-file-denied = No permission to use { $file }: allow it, or set BATTLESHIP_HOME to a folder of your own.
fault-file-full = Cannot write { $file }: the disk is full.
fault-settings = { $file }, line { $line }: { $flaw }. No setting is saved until that is mended.
flaw-syntax = this is not a line like volume = 70 or lang = "en", in UTF-8
flaw-name = there is no such setting
flaw-value = { $name } cannot have that value
fault-seat = The saved game { $file } is damaged or from a newer version, and was left as it is.
fault-record = Cannot replay { $file }: { $flaw }.
flaw-large = it is too large to be a game record
flaw-damaged = it is damaged at line { $line }, or is not a game record
flaw-newer = it is from a newer version of the game
flaw-fleet = a fleet is against the rules
flaw-shot = shot { $number } is against the rules
flaw-ending = its shots do not lead to its ending
fault-no-sound-server = No sound server was found, so sounds use the system's player and may lag.
fault-no-sound = No way to play sound was found, so the terminal's bell stands in. M turns it off.
fault-no-speech = No speech program works here: install espeak-ng.
fault-terminal = The terminal cannot be used: { $cause }

## The command line

about = Battleship in the terminal, by eye or by ear. With no command, it opens a menu.
heading-usage = Usage:
heading-commands = Commands
heading-arguments = Arguments
heading-options = Options
command-solo = Play the computer, with no network
command-host = Start a server here, and invite a friend
command-create = Create a game on someone's server
command-join = Join a game by its invitation
command-resume = Continue an unfinished game
command-watch = Watch a game by its invitation
command-replay = Step through a finished game, with a review
command-settings = Change the settings
command-completions = Print shell completions
command-man = Print the man page
flag-nick = Your name, which is remembered
flag-lang = The language
flag-plain = Plain lines, for screen readers and braille
flag-mute = No sounds
flag-speak = Read announcements aloud
flag-ca-file = Also trust the certificate authority in this PEM file
flag-help = Show this help
flag-version = Show the version
flag-preset = A set of rules, which the other flags override
flag-size = The side of the grid
flag-touching = Whether ships may touch
flag-turn = When the turn passes
flag-fleet = The length of each ship
flag-clock = A time limit for each shot
flag-level = How well the computer plays
flag-computer = Play the server's computer instead of a friend
flag-port = The port to listen on, if not 7878
flag-listen = Listen on this address only
flag-server = The server, if not the last one used
flag-invitation = An invitation such as 192.168.1.20:7878/K7MQ2X, or only its code
flag-code = The game's code, if not the latest game
flag-record = A game record. Without one, the saved games are listed
flag-shell = bash, elvish, fish, powershell or zsh
value-command = COMMAND
value-name = NAME
value-file = FILE
value-seconds = SECONDS
value-port = PORT
value-address = ADDRESS:PORT
value-server = SERVER
value-invitation = INVITATION
value-code = CODE
value-shell = SHELL
cli-unknown = { $argument } is not known here: see "battleship --help".
cli-missing = Something is missing: { $argument }. See "battleship --help".
cli-value = "{ $value }" does not suit { $argument }: see "battleship --help".
cli-conflict = { $argument } cannot go with { $other }: give only one.
cli-no-server = No server is known yet: add --server and its address, or use "battleship host".
man-files = Settings are in ~/.config/battleship, and games in ~/.local/share/battleship. If BATTLESHIP_HOME is set, both are there. ACCESSIBLE=1 or TERM=dumb turns plain mode on, and NO_COLOR turns colour off.

## The server's page

page-intro = This is a Battleship server. The game is played in a terminal, with the battleship program: ask whoever invited you for it, then run one of these commands.
page-join = Join a game
page-watch = Watch it
page-create = Start a game
page-plain = With a screen reader or a braille display, add --plain. To hear the game without one, add --speak.
