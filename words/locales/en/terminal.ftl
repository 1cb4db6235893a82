### What only the terminal says.

# The voice that macOS uses for this language.
mac-voice = Samantha

## Menus

menu-main = Battleship
menu-solo = Play the computer
menu-host = Host a game on this computer
menu-join = Join a friend's game
menu-create = Create a game on someone's server
menu-watch = Watch a game
menu-custom = Play the computer with other rules
menu-records = Replay a finished game
menu-settings = Settings
menu-quit = Quit
menu-resume = Resume { $code }: { $nick } against { $other }
menu-resume-waiting = Resume { $code }: { $nick } is waiting for an opponent
menu-resume-alone = Resume { $code }: { $nick }
menu-game-stays = Your opponent is counting on you, so that game stays listed. To end it, open it and resign.
menu-not-removed = That game was not removed: it has just changed, or its server did not answer.
menu-resume-solo = Resume your game against the computer, { $when }
menu-row = { $label }: { $value }
advice-choose = Choose with the arrows and Enter, or by number. I shows your results.
advice-options = Left and right change a rule. Enter starts the game.
advice-settings = Left and right change a setting. It is saved at once.
menu-no-such-choice = Choose a number from 1 to { $count }.
record-none = No finished game is saved yet. Play one to the end, and it will be here.
record-won = { $when }, won against { $other }
record-lost = { $when }, lost against { $other }
record-unreadable = { $file }, which cannot be read
connecting = Connecting...

option-port = Port
option-opponent = Opponent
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
setting-ascii = Draw in ASCII only

## Prompts and questions

prompt-command = Cell or command:
prompt-chat = Say:
prompt-nick = Your name:
prompt-invitation = Invitation:
prompt-server = Server address:
prompt-fleet = Ship lengths:
prompt-password = Password for { $server }:
prompt-stars = { $count ->
        [one] star
       *[other] { $count } stars
    }
ask-stop-hosting = Leaving stops the server, and your opponent must wait until you resume. Leave?
ask-end-hosting = Leaving stops the server, so there will be no rematch. Leave?
ask-leave = Leave this game? It stays saved, but your opponent must wait for you.
ask-move-seat = Your seat in game { $code } is saved at { $old }. Send its secret key to { $new }? Do so only if that is the same server.
ask-for-seat = That game already has two players. If you are { $nick } and have lost your seat, { $other } can give it back. Ask?
answer-by-key = Y for yes, any other key for no.
answer-by-word = Type yes or no.

## Getting into a game

plain-keys = Plain mode.
plain-offer = Screen reader? Press F2.
plain-chosen = Plain mode from now on. F2 goes back.
plain-lines = Battleship, plain mode. Type one command a line; help lists them.
header-invitation = Send your friend this invitation:  { $invitation }
invitation-title = Invitation
invitation-in-a-browser = The invitation opens in a browser, on a phone too.
invitation-in-a-browser-here = The invitation opens in a browser.
invitation-elsewhere = From this computer's other networks, such as a VPN: { $links }
invitation-advice = In a terminal, a friend plays with "battleship join" and the invitation, or watches with "battleship watch".
how-to-resume = Your game is saved. "battleship resume" continues it.
how-to-resume-host = The server has stopped, and your game is saved. "battleship resume" continues it.

## What to press. Each follows a sentence of play.ftl, or stands alone.

press-to-send-fleet = Enter sends this fleet. R draws another.
press-to-switch-grid = Press O to go back to the other.
press-to-fire-anyway = Fire again to shoot there all the same.
press-to-claim = Press W to claim the win, or keep waiting. K gives you a reminder to send.
press-to-accept-rematch = Press R to accept.
press-to-answer-for-seat = Press Y to let them in, or N to refuse.
press-to-say-again = Your message is kept: press S to send it again.
press-to-review = Left and right go through every shot, up and down through yours. I gives the summary.
press-after-the-game = Press R for a rematch, V to review the game.
cursor-help-placing = It starts at { $cell }. The arrows move it, H and V turn it, and Enter places it. R draws a whole fleet.
cursor-help-battle = You are aiming at { $cell }. The arrows aim, and Enter fires.
press-for-help = Press question mark for the keys.

## The battle

need-a-cell = Type a cell, such as B7.
need-a-row = Column { $column }: now type the row.

## Company, and the link

banner-claim = K gives a reminder. W claims the win.
title-away = { $title }, away
banner-seat-asked = Someone asks for { $nick }'s seat. Y gives it, N refuses.
chat-on = Chat is on.
chat-off = Chat is muted.
sound-on = Sound is on.
sound-off = Sound is off.

## Looking around

history-start = There is no earlier announcement.
history-end = There is no later announcement.
legend-ship = ship
legend-ruled-out = no ship here
legend-last = last shot
too-small = Make the window larger to see the grids.
victory-shots = On target: { $hits } of { $shots }

## Keys. A .word types the command; it is one word, and unlike every other.

key-arrows = Arrows
key-enter = Enter
key-backspace = Backspace
key-home = Home
key-end = End
key-f2 = F2
key-escape = Esc
key-comma = Comma
key-stop = Full stop
key-colon = Colon
key-question = Question mark
hint-step = go through the shots
hint-next = next
help-lines = Type a cell such as b7, a ship's place such as a1 h, a menu's number, or one of these words.
hint-move = move
hint-place = place
hint-send = send
hint-tally = results
hint-fire = fire
hint-confirm = confirm
hint-cancel = cancel
help-title = Keys
help-row = { $key }: { $text }
help-with-word = { $text }, or type { $word }.
help-placing = The arrows move the ship's top or left end, or type its cell, such as a1. A right click turns it.
help-battle = Aim with the arrows, a click, or a cell such as b7. Enter or a second click fires. Press colon to type the word for a key.
help-tally = show your results across games
help-own-fleet = type a fleet of your own
page-close = Press any key to go back.
page-more = The arrows scroll. Any other key goes back.
unknown-key = That key does nothing. Press question mark for the keys.
paste-refused = Pasted text is not taken for keys. Press colon first, to paste a command.
unknown-command = "{ $text }" is not a cell or a command. Type help for the list.
do-up = move up
    .word = up
do-down = move down
    .word = down
do-left = move left
    .word = left
do-right = move right
    .word = right
do-first = go to the first shot
    .word = first
do-last = go to the summary
    .word = last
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
do-allow = give your opponent's seat to whoever asks for it
    .word = allow
do-refuse = turn that request down
    .word = refuse
do-games = go to the list of your games; this one stays saved
    .word = games
do-remove = remove this game from the list, or cancel its invitation
    .word = remove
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
do-mode = switch between the full screen and plain mode, for screen readers
    .word = mode
do-help = this list
    .word = help
do-quit = go back or leave; a game stays saved
    .word = quit

## What the server refuses

refused-full = That game already has two players: follow it with "battleship watch", or ask for a new one.
refused-nick = The server does not accept that name: choose another with --nick.

## What else can go wrong

fault-unknown-host = No computer is called { $server }: check the spelling and your network.
fault-unreachable = Cannot reach { $server }: check the address, and that the server is running and no firewall blocks it.
fault-certificate = The certificate of { $server } is not trusted: if it is self-signed or from a private authority, give its file with --ca-file.
fault-certificate-name = The certificate of { $server } is for another name: use the name that it was made for.
fault-certificate-dates = The certificate of { $server } is out of date: check this computer's clock, or ask the server's owner to renew it.
fault-no-tls = No secure connection to { $server } could be made: if that server has no HTTPS, put ws:// before its address, with its port.
fault-upgrade-dropped = A proxy in front of { $server } drops the WebSocket Upgrade and Connection headers: ask its owner to pass them on, over HTTP/1.1.
fault-redirected = { $server } sends us elsewhere: try the address with https:// before it.
fault-no-proxy = Your proxy does not answer, so { $server } cannot be reached: check HTTPS_PROXY and HTTP_PROXY.
fault-proxy-refused = Your proxy will not connect to { $server }: check its name and password in HTTPS_PROXY or HTTP_PROXY, or add the server to NO_PROXY.
fault-not-battleship = What answers at { $server } is not a Battleship server: check the address and the port.
fault-impossible-view = The server sent something that no game could produce, so the link was closed: tell whoever runs it.
fault-address = That is not a server's address: it should look like 192.168.1.20:7878 or games.example.org.
fault-code = An invitation ends with a code of six letters and digits, as in http://192.168.1.20:7878/K7MQ2X: check it, and try again.
fault-no-server = That is only the code: ask for the whole invitation, or add --server.
fault-several-invitations = That holds more than one invitation: give only the one that you want.
fault-port-busy = Port { $port } is in use: close the program that has it, or host a new game with --port { $other }.
fault-listen = Cannot listen on port { $port } at that address: try "battleship host --port { $other }".
fault-database-in-use = The saved game { $file } is open in another program: close that, and try again.
fault-database-damaged = The saved game { $file } is damaged, and was left as it is: put back a copy, or start a new game.
fault-database-newer = The saved game { $file } is from a newer version: update the game to continue it.
fault-database = The game's own server cannot open { $file }: check that it is an ordinary file, in a folder that you can write to.
fault-host-silent = The game's own server does not answer: start the game again.
fault-host-absent = This copy of the game was built without its server: join a game, or create one on a server.
fault-seat-not-moved = Nothing was sent to { $new }. "battleship resume { $code }" continues at { $old }; if the server has moved, join again and answer yes.
fault-no-password = No password was given, so no game was started: send it as the next line, or set BATTLESHIP_CREATE_PASSWORD.
fault-password-variable = The server does not accept the password in BATTLESHIP_CREATE_PASSWORD: correct it, or unset it to be asked.
fault-passwords = The password was not saved, because { $file } is damaged or from a newer version: delete that file to start afresh.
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
fault-speech-unheard = Speech cannot reach the speakers. It will come back when they do.
fault-speech-failed = The speech program failed. It is tried again with each announcement.
fault-terminal = The terminal cannot be used: open another, or try --plain.
fault-output-closed = The program that was reading the game's output has closed it.
fault-output-full = The game's output cannot be written: the disk is full.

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
flag-ascii = Draw in ASCII only, if the grids look crooked
flag-mute = No sounds
flag-speak = Read announcements aloud
flag-ca-file = Also trust the authority or the self-signed certificate in this PEM file
flag-help = Show this help
flag-version = Show the version
flag-preset = A set of rules, which the other flags override
flag-size = The side of the grid
flag-touching = Whether ships may touch
flag-turn = When the turn passes
flag-fleet = The length of each ship
flag-clock = A time limit for each shot, such as 30, 2m, 8h or 1d
flag-level = How well the computer plays
flag-computer = Play the server's computer instead of a friend
flag-port = The port to listen on, if not 7878
flag-listen = Listen on this address only
flag-server = The server, if not the last one used
flag-invitation = An invitation such as http://192.168.1.20:7878/K7MQ2X, or only its code
flag-code = The game's code, if not the latest game
flag-record = A game record. Without one, the saved games are listed
flag-shell = bash, elvish, fish, powershell or zsh
value-command = COMMAND
value-name = NAME
value-file = FILE
value-time = TIME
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
man-files = Settings are in ~/.config/battleship, and games in ~/.local/share/battleship. If BATTLESHIP_HOME is set, both are there. ACCESSIBLE=1 or TERM=dumb turns plain mode on, and NO_COLOR turns colour off. For a server that needs a password to start a game, a script can give it in BATTLESHIP_CREATE_PASSWORD.

## Tournaments

do-standings = the tournament's standings
    .word = standings
do-rest = sit out of the tournament, or play again
    .word = rest
help-tournament = Your games begin by themselves. While you wait, a game's number watches it.
press-in-tournament = Press N for the standings.
press-to-play-again = Press Y to play again.
press-to-watch = To watch one, press its number.
hall-no-such-game = No game under way has that number.
menu-resume-tournament = Resume tournament { $code }
how-to-resume-tournament = The tournament goes on. "battleship resume" takes you back to it.
rest-after-this-game = You will sit out after this game.
rest-cancelled = You will play on after this game.
help-live-games = how the tournament stands, and the games that you can watch
hint-watch = watch
