//! A page that keeps what it is sent, and a room in which Ada, who is the tab's player, meets Bob.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use battleship_protocol::{
    Attached, Battle, Cell, EndedBy, Event, Fleet, Level, Phase, Player, Request, Rules, Seat,
    ServerMessage, Shot, Update, View,
};
use battleship_words::Language;
use serde_json::{Value, json};

use crate::{PageMessage, Tab, TabInput};

pub const TOKEN: &str = "8c5f2f0e-5d0b-4c58-9d0e-3f1b6a7c2d11";

pub struct FakeRoom {
    pub rules: Rules,
    pub computer: Option<Level>,
    /// `None` while the fleets are being placed.
    pub battle: Option<Battle>,
    pub shots: Vec<Shot>,
}

impl FakeRoom {
    pub fn placing(rules: &str) -> Self {
        Self {
            rules: serde_json::from_str(rules).unwrap(),
            computer: None,
            battle: None,
            shots: Vec::new(),
        }
    }

    /// Ada is to fire.
    pub fn fighting(rules: &str, seed: u64) -> Self {
        let mut room = Self::placing(rules);
        let fleets = [seed, !seed].map(|seed| Fleet::random(&room.rules, seed).unwrap());
        room.battle = Some(Battle::new(room.rules.clone(), fleets, Seat::Creator));
        room
    }

    pub fn view(&self) -> View {
        let players = ["Ada", "<b>Bob"].map(|nick| Player::new(nick.parse().unwrap(), &self.rules));
        let mut view = View::new(
            "K7MQ2X".parse().unwrap(),
            self.rules.clone(),
            players.into(),
        );
        view.players[1].computer = self.computer;
        view.seat = Some(Seat::Creator);
        view.phase = Phase::Placing;
        view.last_shot = self.shots.last().copied();
        if let Some(battle) = &self.battle {
            view.winner = battle.winner();
            view.ended_by = view.winner.map(|_| EndedBy::Sunk);
            view.phase = view.winner.map_or(Phase::Battle, |_| Phase::Over);
            view.show_battle(battle);
        }
        view
    }

    pub fn update(&self, event: Event) -> ServerMessage {
        ServerMessage::Update(Box::new(Update::new(1, event, self.view())))
    }

    pub fn attached(&self) -> ServerMessage {
        let mut attached = Attached::default();
        attached.shots = self.shots.clone();
        self.update(Event::Attached(attached))
    }

    /// By whoever's turn it is.
    pub fn fire(&mut self, at: Cell) -> ServerMessage {
        let battle = self.battle.as_mut().unwrap();
        let shot = battle.fire(battle.turn().unwrap(), at).unwrap();
        self.shots.push(shot);
        self.update(Event::Shot(shot))
    }
}

pub struct FakePage {
    pub tab: Tab,
    pub now: Instant,
    /// What the tab has asked of the server.
    pub requests: Vec<Request>,
    /// Each thing that is drawn, by a name of its own.
    pub drawn: BTreeMap<String, Value>,
    pub bookmark: Value,
}

impl FakePage {
    pub fn new(language: &str, may_create: bool) -> Self {
        Self {
            tab: Tab::new(Language::from_tag(language).unwrap(), may_create, 7),
            now: Instant::now(),
            requests: Vec::new(),
            drawn: BTreeMap::new(),
            bookmark: Value::Null,
        }
    }

    /// In the room, with no jokes. `more` is added to its request to enter.
    pub fn inside(room: &FakeRoom, more: Value) -> (Self, Value) {
        let mut page = Self::new("en", true);
        page.ask(
            json!({"type": "prefer", "jokes": false, "chat": true, "paceMs": 1000,
            "speak": false, "spellCells": false}),
        );
        let mut request = json!({"type": "enter", "address": "http://192.168.1.20:7878/sea/",
            "way": {"type": "join", "nick": "Ada", "token": TOKEN, "code": "K7MQ2X"}});
        let more = more.as_object().cloned().unwrap_or_default();
        request.as_object_mut().unwrap().extend(more);
        page.ask(request);
        page.requests.clear();
        let frame = page.hear(room.attached());
        (page, frame)
    }

    /// Gives the frame that answers, or null.
    pub fn ask(&mut self, message: Value) -> Value {
        let message = PageMessage::decode(&message.to_string()).unwrap();
        self.feed(TabInput::Page(message))
    }

    pub fn make_move(&mut self, what: Value) -> Value {
        self.ask(json!({"type": "move", "id": self.requests.len() + 1, "what": what}))
    }

    pub fn hear(&mut self, message: ServerMessage) -> Value {
        self.feed(TabInput::Server(message))
    }

    /// Sleeps until the tab wakes, and says how long that was.
    pub fn wake(&mut self) -> (Duration, Value) {
        let slept = self.tab.wake_at().unwrap() - self.now;
        self.now += slept;
        (slept, self.feed(TabInput::Tick))
    }

    pub fn feed(&mut self, input: TabInput) -> Value {
        let output = self.tab.handle(input, self.now);
        self.requests.extend(output.requests);
        let frame = output
            .frame
            .map(|text| serde_json::from_str(&text).unwrap());
        let frame = frame.unwrap_or_default();
        self.draw(&frame);
        frame
    }

    fn draw(&mut self, frame: &Value) {
        if frame.get("layout").is_some() {
            self.drawn.retain(|name, _| name == "headline");
        }
        if let Some(bookmark) = frame.get("bookmark") {
            self.bookmark = bookmark.clone();
        }
        if let Some(headline) = frame.get("headline") {
            self.drawn.insert("headline".to_owned(), headline.clone());
        }
        for board in frame["boards"].as_array().into_iter().flatten() {
            let side = board["side"].as_str().unwrap();
            for part in ["caption", "last"] {
                if let Some(value) = board.get(part) {
                    self.drawn.insert(format!("{side} {part}"), value.clone());
                }
            }
            if let Some(changes) = board["fleet"].as_array() {
                let blank = json!(vec![Value::Null; changes.len()]);
                let fleet = self.drawn.entry(format!("{side} fleet")).or_insert(blank);
                for (index, ship) in changes.iter().enumerate() {
                    if !ship.is_null() {
                        fleet[index] = ship.clone();
                    }
                }
            }
            for cell in board["cells"].as_array().unwrap() {
                let name = format!("{side} {}", cell[0].as_str().unwrap());
                if cell[1] == "water" && cell[3].is_null() {
                    self.drawn.remove(&name);
                } else {
                    self.drawn.insert(name, cell.clone());
                }
            }
        }
    }
}
