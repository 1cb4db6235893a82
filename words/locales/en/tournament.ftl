### Tournaments.

## What it is

tournament = Tournament
tournament-arena = Arena
tournament-knockout = Knockout
tournament-title = Tournament: { $format }
tournament-arena-rule = Play as many games as you can before the time is up. The most wins takes it, and hits break a tie.
tournament-knockout-rule = Win, and you go on to the next round. Lose, and you are out.
tournament-players = { $count ->
        [one] { $count } player
       *[other] { $count } players
    }
tournament-more = and { $count } more
tournament-time-left = { $time } left to start games.

## How it stands

tournament-gathering = Waiting for the start, with { $players }.
tournament-you-are-in = You are in, { $nick }! Wait for the start.
tournament-games = { $count ->
        [one] { $count } game is being played.
       *[other] { $count } games are being played.
    }
tournament-pairing = The next games are about to start.
tournament-ending = No new game starts. The last ones are being played.
tournament-too-few = No game can start: fewer than two players are here and ready.
tournament-server-full = No game can start: the server is full.
tournament-you-are-due = Your game is ready.
tournament-you-wait = Looking for your next opponent.
tournament-you-go-on = You are still in. Waiting for your next opponent.
tournament-you-rest = You are sitting out.
tournament-you-timed-out = You ran out of time, so you are sitting out.
tournament-you-are-out = You are out. You can watch the others.
tournament-goes-on = It is under way.
tournament-over = The tournament is over.
tournament-champion = { $nick } wins the tournament!
tournament-you-win = You win the tournament!
tournament-your-rank = Your rank: { $rank } of { $count }, with { $score }.
tournament-win-withheld = Your last win does not count, because your opponent gave up too soon.
tournament-renamed = The organiser has changed your name to { $nick }.
tournament-line = Rank { $rank }, { $nick }: { $score }.
tournament-open = Choose a name to join.

## The standings

tournament-standings = Standings
tournament-live = Games under way
tournament-rank = Rank
tournament-name = Name
tournament-wins = Wins
tournament-losses = Losses
tournament-hits = Hits
tournament-is-playing = playing
tournament-is-resting = sitting out
tournament-is-away = away
tournament-is-out = out
tournament-final = Final
tournament-semi-finals = Semi-finals
tournament-quarter-finals = Quarter-finals
tournament-round-of = Round of { $count }
tournament-bye = bye

## The spreadsheets. The separator is the one that this language's spreadsheets expect.

sheet-separator = ,
sheet-game = Game
sheet-round = Round
sheet-winner = Winner
sheet-loser = Loser
sheet-ending = Ending
sheet-winner-shots = Winner's shots
sheet-winner-hits = Winner's hits
sheet-loser-shots = Loser's shots
sheet-loser-hits = Loser's hits
sheet-counted = Counts as a win
sheet-sunk = fleet sunk
sheet-resigned = resigned
sheet-timed-out = out of time

## What the server refuses

refused-is-tournament = That code is a tournament's.
refused-nameless = A tournament needs your name: type one.
refused-name-taken = Someone in this tournament has that name: choose another. If it is you on another device, ask the organiser for your place.
refused-tournament-full = This tournament has all the players that it can hold. You can still watch it.
refused-tournament-closed = This tournament takes no more players. You can still watch it.
refused-not-organiser = Only the tournament's organiser can do that.
refused-removed = The organiser has taken you out of this tournament, or moved your place to another device.
refused-too-few = A knockout needs at least two players.
refused-chat-off = There is no chat in this tournament.
