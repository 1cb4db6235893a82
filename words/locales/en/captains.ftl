### The four captains. Each speaks in a manner of its own, and a list has one remark a line.

captain-says = { $nick }: "{ $text }"
captain-beaten = Beaten
captain-best = { $shots ->
        [one] Beaten in { $shots } shot
       *[other] Beaten in { $shots } shots
    }
captains-beaten = Beaten so far: { $captains }.
captain-with-best = { $shots ->
        [one] { $other } in { $shots } shot
       *[other] { $other } in { $shots } shots
    }
captain-next = Ready for more? Try { $other } ({ $level }).
captain-play-next = Play { $other }

easy-captain = Captain Splash
easy-about = Captain Splash is still learning, and is just right for a small child.
easy-greets =
    Splish, splash! Let's play!
    Ooh, is that the sea? It's so big!
easy-sinks =
    Oops! Was that me?
    Yay, bubbles!
easy-is-sunk =
    Bye-bye, little boat!
    Wow, you're good at this!
easy-wins =
    I won? Hooray! Again, again!
    That was fun! Your turn to win.
easy-loses =
    You did it! Hooray for you!
    Wow! Will you teach me?

normal-captain = Captain Robot
normal-about = Captain Robot searches at random, and follows up every hit.
normal-greets =
    Beep. Systems ready.
    Radar on. Search begins.
normal-sinks =
    Target removed. Beep.
    Result as computed.
normal-is-sunk =
    Error. Ship not found.
    Warning. Circuits wet.
normal-wins =
    Task complete. Good game, human.
    Victory saved to disk.
normal-loses =
    This does not compute.
    Well played. Restarting.

hard-captain = Captain Tempest
hard-about = Captain Tempest plays the odds, and knows the usual hiding places.
hard-greets =
    Arr! No cove can hide you!
    Hoist the flag, me hearties!
hard-sinks =
    Down she goes! Har har!
    One more for the fishes!
hard-is-sunk =
    Blistering bilge! My ship!
    You'll pay for that, matey!
hard-wins =
    The sea is mine! Har har!
    Go and find your sea legs!
hard-loses =
    Arr! Take the treasure, then.
    Beaten fair and square, matey.

admiral-captain = Admiral Memo
admiral-about = Admiral Memo remembers where you hid your ships and fired first in your recent games, but never sees the fleet in play.
admiral-greets =
    I never forget a fleet.
    Shall we? I have my notes.
admiral-sinks =
    Just as I thought.
    I shall make a note of that.
admiral-is-sunk =
    Hm. Most instructive.
    A fine shot. Duly noted.
admiral-wins =
    A pleasure. Do try something new.
    Another page for my log.
admiral-loses =
    Splendid. I shall remember this.
    I salute you. Until next time.
