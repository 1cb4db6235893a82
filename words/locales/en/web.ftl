### What only the browser says.

## The link's preview in a chat program

web-preview-invited = Come and play Battleship!
web-preview-text = Hide your fleet and sink your friend's. It opens in your browser, with no account and nothing to install.

## The home page

web-your-name = Your name
web-play-friend = Play a friend
web-play-computer = Play the computer
web-play-together = Two players on this device
web-first-player = First player
web-second-player = Second player
web-level = The computer's level
web-quick-game = Quick game
web-usual-rules = Usual rules
web-preset = { $name } rules
web-start-from = Start from
web-turns = Shots in a turn
web-ship-lengths = Ship lengths
web-done = Done
web-password = Password
web-start = Start
web-join-by-code = Join by code
web-join = Join
web-not-a-code = A game code is six letters and digits. Check it, and try again.
web-invitation-only = This server holds one friend's game. Open their invitation, or type its code.
web-your-games = Your games
web-cancel-game = Cancel this game. { $other }
web-remove-game = Remove this game. { $other }
web-finished-games = Finished games
web-record-won = Won against { $other }
web-record-lost = Lost against { $other }
web-bad-record = That saved game is damaged, or is from a newer version.
web-more = More
web-storage-blocked = This browser will not let the game save anything. You can play, but closing this tab loses your seat, your settings and your finished games.
web-needs-scripts = To play in this browser, turn JavaScript on.
web-outdated = This browser is too old for the game. Update it, or open this link in another. An iPhone or an iPad needs iOS 15.4 or later.
web-never-linked = The page has loaded, but cannot reach the game. Try another browser or another network, or turn off any VPN. If that does not help, tell whoever runs the server that its WebSocket does not open.

## An invitation's page

web-you-are-invited = You are invited to a game
web-join-game = Join the game
web-watch = Watch the game
web-play-here = Go on playing in this tab
web-other-games = Go to the home page
web-no-such-game = This game was not found
web-second-seat = This is your own game, and it is open somewhere else. Join it here to play the other side.
web-open-elsewhere = You have a seat in this game, and it is open somewhere else.
web-moving-here = This private link moves your game to this device.
web-link-cut-short = This link is cut short
web-ask-for-seat = I am { $nick }. Ask for my seat

## Playing in a terminal

web-in-a-terminal = Play in a terminal
page-intro = With the battleship program, you can play the same games in a terminal.
page-join = Join a game
page-watch = Watch it
page-create = Start a game
page-plain = With a screen reader or a braille display, add --plain. To hear the game without one, add --speak.

## Sharing

web-invite = Invite a friend
web-invitation = Invitation
web-invitation-advice = Send your friend the link, or let them scan the square.
web-qr-code = QR code of the link
web-link = Link
web-copy = Copy link
web-copy-text = Copy
web-copied = Copied!
web-copy-by-hand = Copy what is selected
web-share = Share
web-share-result = Share the result
web-only-here = This link works only on this computer. To invite someone else, look up the computer's address in its network settings, such as 192.168.1.20, and open the game there. If you use a tunnel, open the tunnel's address.
web-to-placing = Place my ships
web-transfer = Move to another device
web-transfer-advice = Open this link on your other device. Keep it to yourself, since whoever has it can play as you.

## Placing

web-hint-ready = Arrange your fleet.
web-placing-help = Drag a ship to move it. Tap it twice to turn it.
web-placing-keys = To keep this one, press Ready. Or go to your grid with the arrows, lift a ship with Enter, and come back with Escape. Question mark gives the other keys.
web-shuffle = Shuffle
web-rotate = Rotate
web-ready = Ready!
web-place-free = free
web-ship-chosen = Chosen, { $ship }. Tap a cell to move it, or tap it again to turn it.
web-ship-lifted = Lifted, { $ship }. The arrows move it, H and V turn it, and Enter puts it down.
web-cover = Pass the device to { $nick }. No peeking, { $other }!
web-uncover = Show my fleet

## The battle

web-own-grid = Your fleet, { $nick }
web-away = away
web-is-placing = placing…
web-is-ready = ready
web-wins = ★ { $wins }
web-enlarge = Show this grid large
web-aim = Tap a cell to aim.
web-fire = Fire!
web-hint-fire-anyway = Choose it again to fire anyway.
web-hint-claim = Send a reminder, or claim the win in the menu.
web-clock = Time left
web-news = Latest announcements
web-leave = Back to your games. This one stays saved
web-claim = Claim the win
web-resign = Resign
web-yes = Yes
web-no = No
web-rematch = Rematch
web-give-seat = Let them in
web-refuse-seat = Say no
web-chat = Chat
web-reactions = Reactions
web-messages = Messages
web-message = Your message
web-send = Send
web-sending = Sending...
web-chat-on = Chat is on.
web-chat-off = Chat is muted.

## The menu

web-menu = Menu
web-close = Close
web-mute = Mute
web-sound-on = Sound is on.
web-sound-off = Sound is off.
web-reports = Spoken reports
web-links = This game's links
web-report-rules = This game's rules
web-report-turn = Whose turn?
web-report-situation = Who is ahead?
web-report-own-fleet = List my fleet
web-report-enemy-fleet = List the enemy fleet
web-report-row = Read this row
web-report-column = Read this column
web-all-news = History

## The review

web-review = Review
web-key-shots = The shots that mattered most
web-download = Download the record
web-shot-before = Previous shot
web-shot-after = Next shot
web-shot-number = Shot number
web-my-next-shot = My next shot
web-summary = Summary
web-close-review = End the review
web-heat-legend = The digits show how likely a ship was. The ring is your shot, and the dashed square the best.

## Settings

web-settings = Settings
web-language = Language
web-sounds = Sounds
web-volume = Volume
web-one-tap = Fire with one tap
web-jokes = Jokes
web-show-chat = Show my opponent's chat
web-pace = The computer's pause
web-speak = Speak aloud
web-speech-rate = Speed of speech
web-spell-cells = Speak B7 as Bravo 7

## How to play

web-how-to-play = How to play
web-help-hide = You each hide a fleet on your own grid. You cannot see the other player's.
web-help-fire = On your turn, tap a cell of their grid, and press Fire. With a mouse, just click it. A splash is a miss.
web-help-hit = A flame is a hit. The rest of that ship lies next to it, in a straight line.
web-help-win = Hit every cell of a ship to sink it. Sink the whole fleet first, and you win.
web-help-shaded = Where ships may not touch, the cells that cannot hold one are shaded for you.
web-keys = With a keyboard
web-keys-placing = While placing, Enter lifts a ship, the arrows move it, H and V turn it, and Enter puts it down. R shuffles, and Escape goes back to Ready.
web-keys-battle = In battle, aim with the arrows or by typing a cell such as B7, and fire with Enter. O switches grids.
web-keys-reports = T says whose turn it is, and I who is ahead. L reads the row, C the column, F your fleet, E the enemy's, and U the rules. To repeat the last announcement, press A. Comma and full stop go through the others.
web-keys-more = S opens the chat, Z mutes it, M mutes the sounds, and K shows the invitation. X resigns, and W claims the win. After a game, R asks for a rematch and V opens the review.

## Tournaments

web-format = How it is played
web-minutes = Length
web-create-tournament = Create the tournament
web-join-tournament = Join the tournament
web-watch-tournament = Watch, or show it on a projector
web-scan-to-join = Scan to join
web-or-type-code = Or open this address, and type the code
web-onward = To the standings
web-sit-out = Sit out
web-play-again = I want to play
web-read-standings = Read the standings aloud
web-watch-pair = Watch { $other }
web-bracket = Bracket
web-podium = Podium
web-tie-winner = winner
web-organising = Organising
web-step-back-in = Back to your game
web-start-tournament = Start
web-projector = Open the projector's page
web-add-time = Add 5 minutes
web-end-tournament = End
web-end-now = End now
web-question-end = End the tournament? Games under way are played out, and count.
web-question-end-now = End the tournament now? No unfinished game will count.
web-open-to-newcomers = Open to newcomers
web-allow-chat = Chat in games
web-play-too = Play too
web-download-standings = Download the standings
web-download-games = Download the games
web-manage = Manage { $other }
web-rename = Rename
web-reissue = Give this place to another device
web-question-reissue = Give { $other }'s place to another device? The old one will lose it.
web-reissue-advice = Let { $other } scan this, and nobody else. Whoever opens it takes their place.
web-private-advice = Open this link on your other device. Keep it off the projector, since whoever has it can act as you.
web-private-link = Private link
web-remove-player = Remove from the tournament
web-question-remove = Remove { $other }? If they are in a game, their opponent wins it.

## Waiting for a friend

web-remind = Send a reminder
web-notify = Notify me of my turn
web-notify-question = This may take a while. Would you like a notification when the game needs you?
web-notify-yes = Notify me
web-notify-no = No thanks
web-notify-on = Notifications are on. You can close this page.
web-notify-blocked = The browser has not allowed notifications. You can allow them in its settings for this site.
web-notify-failed = Notifications could not be set up in this browser. You can try again in the settings.
web-notify-install = To be notified of your turn, add this page to your Home Screen from the browser's Share menu. Then carry your games over to it.

## The installed app

web-app-description = Hide your fleet and sink your friend's.
web-offline = The game cannot be reached just now. Your games are saved. Check your connection, or try again later.
web-rescue = Has the server moved? You can take your games and results to its new address.
web-try-again = Try again

## Carrying games over

web-carry = Carry my games over
web-carry-away = Take them elsewhere
web-carry-advice = Your games and results can go to another browser, or to the server's new address. Keep the file or link to yourself, since whoever has it can play as you.
web-carry-save = Save them in a file
web-carry-address = Or make a link to this address
web-carry-make = Make a link
web-carry-go = Go there
web-carry-in = Bring games here
web-carry-how = First open the game where you played before. Carry your games over from there, by a file or a link.
web-carry-arrived = This link holds a player's games and results. If they are yours, bring them into this browser.
web-carry-open = Open a file
web-carry-paste = Or paste a link
web-carry-bring = Bring them in
web-carry-offer = Have you played in your browser before? Those games and results are not in this app yet.
web-carry-bring-over = Bring my games over
web-carry-done = Your games and results are here now.
web-carry-nothing-new = All of that was here already.
web-carry-no-room = This browser could not store all of it. Keep the file or link, which still has everything.
web-carry-foreign = That is not a file or link of games to carry over.
web-carry-damaged = That is cut short or damaged. Make it again, or use a file instead of a link.
web-carry-newer = That was made by a newer version of the game.
web-carry-too-long = That is too much for a link. Save a file instead.
web-carry-no-links = This browser is too old to read that link. Use a file instead.
web-carry-bad-address = That is not a server's address. Copy it from the browser's address bar, and paste it here.
