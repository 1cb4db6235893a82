//! Whole games between a scripted person and the computer, in a real room.

use super::*;

pub struct Duel {
    pub room: TestRoom,
    /// The computer's, so that nothing of the person's choices reaches them.
    dice: Dice,
    persons_dice: Dice,
}

impl Duel {
    pub fn new(level: Level, rules: &Rules, seed: u64) -> Self {
        Self::remembering(History::default(), level, rules, seed)
    }

    pub fn remembering(history: History, level: Level, rules: &Rules, seed: u64) -> Self {
        Self {
            room: TestRoom::created(rules, Some(level), history, seed),
            dice: Dice::seed_from_u64(2 * seed),
            persons_dice: Dice::seed_from_u64(2 * seed + 1),
        }
    }

    /// Plays the room's next game, and says whether the person won.
    pub fn play(&mut self, layout: &Layout, hunt: Hunt) -> bool {
        self.begin(layout);
        while self.room.game.phase() == Phase::Battle {
            self.shoot(hunt);
        }
        self.view().winner == Some(Seat::Creator)
    }

    /// Takes the room's next game as far as its first shot.
    pub fn begin(&mut self, layout: &Layout) {
        if self.room.game.phase() == Phase::Over {
            self.room.act(Seat::Creator, Action::Rematch).unwrap();
            self.let_computer_move();
        }
        let fleet = layout.draw(self.room.game.rules(), &mut self.persons_dice);
        let ships = fleet.ships().to_vec();
        let placing = Action::Place { ships };
        self.room.act(Seat::Creator, placing).unwrap();
        self.let_computer_move();
    }

    /// Whoever has the turn fires once.
    pub fn shoot(&mut self, hunt: Hunt) -> Shot {
        if self.room.game.awaits_computer() {
            self.let_computer_move();
        } else {
            let view = self.view();
            let target = view.opponent().unwrap();
            let at = hunt.aim(&view.rules, target, &mut self.persons_dice);
            self.room.act(Seat::Creator, Action::Fire { at }).unwrap();
        }
        self.view().last_shot.unwrap()
    }

    /// The person's.
    pub fn view(&self) -> View {
        self.room.view(Seat::Creator)
    }

    fn let_computer_move(&mut self) {
        let view = self.room.view(Seat::Joiner);
        let memory = self.room.game.computers_memory();
        let action = act(&view, &memory, &mut self.dice).unwrap();
        self.room.act(Seat::Joiner, action).unwrap();
    }
}

/// The percentage of games that the person wins, over so many rooms of so many games each.
pub fn wins(level: Level, rules: &Rules, person: (&Layout, Hunt), rooms: u64, games: u64) -> f64 {
    let (layout, hunt) = person;
    let mut won = 0;
    for seed in 0..rooms {
        let mut duel = Duel::new(level, rules, seed);
        won += (0..games).filter(|_| duel.play(layout, hunt)).count();
    }
    100.0 * won as f64 / (rooms * games) as f64
}

/// The mean number of shots that sink a fleet, when nobody fires back.
pub fn mean_shots(
    rules: &Rules,
    layout: &Layout,
    fleets: u64,
    aim: impl Fn(&View, &mut Dice) -> Cell,
) -> f64 {
    let shots = |seed| {
        let mut rng = Dice::seed_from_u64(seed);
        let fleet = layout.draw(rules, &mut rng);
        shots_to_sink(rules, &fleet, |view| aim(view, &mut rng))
    };
    f64::from((0..fleets).map(shots).sum::<u32>()) / fleets as f64
}

/// How a level aims with nothing to remember.
pub fn aim_of(level: Level) -> impl Fn(&View, &mut Dice) -> Cell {
    move |view, rng| {
        let mut view = view.clone();
        view.players[0].computer = Some(level);
        match act(&view, &History::default(), rng) {
            Some(Action::Fire { at }) => at,
            other => panic!("{other:?} is no shot"),
        }
    }
}

fn shots_to_sink(rules: &Rules, fleet: &Fleet, mut aim: impl FnMut(&View) -> Cell) -> u32 {
    let mut battle = Battle::new(rules.clone(), [fleet.clone(), fleet.clone()], Seat::Creator);
    let player = Player::new("Ada".parse().unwrap(), rules);
    let mut view = View::new(Code::from_random(0), rules.clone(), vec![player; 2]);
    view.phase = Phase::Battle;
    view.seat = Some(Seat::Creator);
    view.turn = view.seat;
    // The other seat copies every shot, so it never wins first and the turns need no thought.
    let mut copies = std::collections::VecDeque::new();
    while let Some(by) = battle.turn() {
        if by == Seat::Joiner {
            battle.fire(by, copies.pop_front().unwrap()).unwrap();
            continue;
        }
        let shot = battle.fire(by, aim(&view)).unwrap();
        copies.push_back(shot.at);
        view.last_shot = Some(shot);
        view.players[1].grid = *battle.grid(Seat::Joiner);
        if let Some(ship) = shot.ship.map(usize::from) {
            view.players[1].ships[ship] = Some(fleet.ships()[ship]);
        }
    }
    view.players[1].grid.shots()
}
