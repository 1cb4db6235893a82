### What only the browser says.

page-intro = This is a Battleship server. The game is played in a terminal, with the battleship program: ask whoever invited you for it, then run one of these commands.
page-join = Join a game
page-watch = Watch it
page-create = Start a game
page-plain = With a screen reader or a braille display, add --plain. To hear the game without one, add --speak.
