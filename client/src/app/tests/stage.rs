//! A pretend server and a pretend clock, to put the app in any situation.

use std::time::{Duration, Instant};

use battleship_protocol::{
    Attached, Battle, Cell, Direction, EndedBy, Event, Fleet, Phase, Player, Rules, Seat, Ship,
    Shot, Update, View,
};
use battleship_words::Language;

use crate::app::*;

/// Ada, who is the player, and Bob. Both fleets lie against the left edge, on every second row.
pub struct Stage {
    pub app: App,
    pub now: Instant,
    pub view: View,
    pub battle: Battle,
    pub shots: Vec<Shot>,
    pub effects: Vec<Effect>,
}

impl Stage {
    pub fn new(mode: Mode, language: &str, rules: &str) -> Self {
        let rules: Rules = serde_json::from_str(rules).unwrap();
        let row = |index: u8| Ship {
            at: Cell::new(0, 2 * index).unwrap(),
            dir: Direction::Horizontal,
        };
        let ships: Vec<Ship> = (0..rules.fleet().len() as u8)
            .filter(|&index| index < 6)
            .map(row)
            .collect();
        let fleet = Fleet::new(&rules, &ships)
            .ok()
            .or_else(|| Fleet::random(&rules, 1))
            .unwrap();
        let settings = Settings {
            nick: "Ada".parse().ok(),
            ..Settings::default()
        };
        let mut view = View::new(
            "K7MQ2X".parse().unwrap(),
            rules.clone(),
            vec![Player::new("Ada".parse().unwrap(), &rules)],
        );
        view.seat = Some(Seat::Creator);
        Self {
            app: App::new(
                Words::new(Language::from_tag(language).unwrap()),
                settings,
                mode,
                4,
            ),
            now: Instant::now(),
            view,
            battle: Battle::new(rules, [fleet.clone(), fleet], Seat::Creator),
            shots: Vec::new(),
            effects: Vec::new(),
        }
    }

    pub fn input(&mut self, input: Input) -> &mut Self {
        self.effects.extend(self.app.handle(input, self.now));
        self
    }

    /// `^`, `_`, `<` and `>` are the arrows, `\n` is Enter and `\x08` Backspace.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for c in keys.chars() {
            let named = [
                ('^', Key::Up),
                ('_', Key::Down),
                ('<', Key::Left),
                ('>', Key::Right),
                ('\n', Key::Enter),
                ('\x08', Key::Backspace),
            ];
            self.input(Input::Key(
                named
                    .into_iter()
                    .find(|&(sign, _)| sign == c)
                    .map_or(Key::Char(c), |(_, key)| key),
            ));
        }
        self
    }

    pub fn tell(&mut self, event: Event) -> &mut Self {
        let mut update = Update::new(1, event, self.view.clone());
        update.id = self
            .sent()
            .last()
            .and_then(|request| request.id.clone())
            .filter(|_| !matches!(update.event, Event::Attached(_)));
        let venue = Venue::Hosted("192.168.1.20".parse().unwrap());
        self.input(Input::News(News::Update(Box::new(update)), Some(venue)))
    }

    pub fn attach(&mut self) -> &mut Self {
        let mut attached = Attached::default();
        attached.shots.clone_from(&self.shots);
        self.tell(Event::Attached(attached))
    }

    pub fn waiting(mut self) -> Self {
        self.input(Input::Start(Start::Play(Plan::Resume {
            code: None,
            nick: None,
        })))
        .attach();
        self
    }

    pub fn placing(mut self, opponent: &str) -> Self {
        self = self.waiting();
        self.view
            .players
            .push(Player::new(opponent.parse().unwrap(), &self.view.rules));
        self.view.phase = Phase::Placing;
        self.tell(Event::Joined { seat: Seat::Joiner });
        self
    }

    pub fn fighting(mut self, opponent: &str) -> Self {
        self = self.placing(opponent);
        self.look();
        self.tell(Event::Placed {
            seat: Seat::Creator,
        })
        .said();
        self
    }

    pub fn look(&mut self) {
        let (view, battle) = (&mut self.view, &self.battle);
        (view.turn, view.shots_left, view.winner, view.last_shot) = (
            battle.turn(),
            battle.shots_left(),
            battle.winner(),
            self.shots.last().copied(),
        );
        (view.phase, view.ended_by) = if view.winner.is_some() {
            (Phase::Over, Some(EndedBy::Sunk))
        } else {
            (Phase::Battle, None)
        };
        for (seat, player) in Seat::BOTH.into_iter().zip(&mut view.players) {
            (player.placed, player.grid, player.wins) = (
                true,
                *battle.grid(seat),
                u32::from(view.winner == Some(seat)),
            );
            let is_seen = |ship: &Ship| {
                view.seat == Some(seat)
                    || view.winner.is_some()
                    || player.grid.mark(ship.at) == battleship_protocol::Mark::Sunk
            };
            player.ships = battle
                .fleet(seat)
                .ships()
                .iter()
                .map(|&ship| Some(ship).filter(is_seen))
                .collect();
        }
    }

    pub fn fire_unseen(&mut self, cell: &str) -> Shot {
        let shot = self
            .battle
            .fire(self.battle.turn().unwrap(), cell.parse().unwrap())
            .unwrap();
        self.shots.push(shot);
        self.look();
        shot
    }

    /// Each is fired by whoever's turn it is.
    pub fn shots(&mut self, cells: &str) -> &mut Self {
        for cell in cells.split(' ') {
            let shot = self.fire_unseen(cell);
            self.tell(Event::Shot(shot));
        }
        self
    }

    pub fn wait(&mut self, span: Duration) -> &mut Self {
        let end = self.now + span;
        while let Some(at) = self.app.wake_at(self.now).filter(|&at| at <= end) {
            assert!(at > self.now, "the app would spin");
            self.now = at;
            self.input(Input::Tick);
        }
        self.now = end;
        self
    }

    /// The writes since the last call.
    pub fn said(&mut self) -> Vec<String> {
        self.effects
            .drain(..)
            .filter_map(|effect| {
                if let Effect::Print(text) = effect {
                    Some(text)
                } else {
                    None
                }
            })
            .collect()
    }

    pub fn sent(&self) -> Vec<&battleship_protocol::Request> {
        self.effects
            .iter()
            .filter_map(|effect| {
                if let Effect::Send(request) = effect {
                    Some(request)
                } else {
                    None
                }
            })
            .collect()
    }

    pub fn cues(&mut self) -> Vec<Cue> {
        self.effects
            .drain(..)
            .filter_map(|effect| {
                if let Effect::Play(cue) = effect {
                    Some(cue)
                } else {
                    None
                }
            })
            .collect()
    }
}
