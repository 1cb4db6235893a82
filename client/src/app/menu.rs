//! The menus: getting into a game, its options, the settings and the saved records.

use std::{net::Ipv6Addr, ops::RangeInclusive};

use battleship_protocol::{Level, Rules, Setup};
use battleship_words::{Language, Words, say};

use super::{
    Command, Effect, ListedRecord, ListedSeat, Order, Plan, Sound,
    dialog::Purpose,
    narrate::{Narrator, fleet_lengths},
    out::Out,
};
use crate::{
    choices::{FLEETS, LEVELS, Names, PRESETS, Preset, TURNS, name_of, playable},
    fault::{Fault, printable},
    files::Place,
    invitation::DEFAULT_PORT,
    settings::{PACES_MS, SPEECH_RATES, Setting, VOLUMES},
};

const CLOCKS_MS: [Option<u32>; 5] = [
    None,
    Some(15_000),
    Some(30_000),
    Some(60_000),
    Some(120_000),
];
const RESUMABLE_SHOWN: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Main,
    Options(Where),
    Settings,
    Records,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Where {
    Solo,
    Hosted,
    Server,
}

#[derive(Debug, Clone)]
enum Item {
    Resume(ListedSeat),
    Record(Box<ListedRecord>),
    Solo,
    Open(Kind),
    Join,
    Watch,
    Quit,
    Preset,
    Size,
    Touching,
    Turn,
    Fleet,
    Clock,
    Port,
    Opponent,
    Setting(Setting),
}

/// What the menu needs the app to do.
pub enum Choice {
    Play(Plan),
    Ask(Purpose),
    Show(Kind),
    Quit,
}

pub struct Row {
    pub label: String,
    /// If left and right change it.
    pub value: Option<String>,
}

pub struct Menu {
    pub kind: Kind,
    pub selected: usize,
    items: Vec<Item>,
    pub(super) setup: Setup,
    port: u16,
    /// The row number typed so far.
    typed: usize,
    /// On someone's server.
    computer: Option<Level>,
}

impl Default for Menu {
    fn default() -> Self {
        Self {
            kind: Kind::Main,
            selected: 0,
            items: Vec::new(),
            setup: Setup::default(),
            port: DEFAULT_PORT,
            typed: 0,
            computer: None,
        }
    }
}

impl Menu {
    pub(super) fn show_main(&mut self, seats: Vec<ListedSeat>, out: &mut Out) {
        let [solo, hosted, server] = [Where::Solo, Where::Hosted, Where::Server]
            .map(|place| Item::Open(Kind::Options(place)));
        let rest = [
            Item::Solo,
            hosted,
            Item::Join,
            server,
            Item::Watch,
            solo,
            Item::Open(Kind::Records),
            Item::Open(Kind::Settings),
            Item::Quit,
        ];
        self.show(
            Kind::Main,
            seats
                .into_iter()
                .take(RESUMABLE_SHOWN)
                .map(Item::Resume)
                .chain(rest)
                .collect(),
            out,
        );
    }

    pub(super) fn show_records(&mut self, records: Vec<ListedRecord>, out: &mut Out) {
        self.show(
            Kind::Records,
            records
                .into_iter()
                .map(|record| Item::Record(Box::new(record)))
                .collect(),
            out,
        );
    }

    pub(super) fn show_options(&mut self, place: Where, out: &mut Out) {
        let last = match place {
            Where::Solo => Item::Setting(Setting::Level),
            Where::Hosted => Item::Port,
            Where::Server => Item::Opponent,
        };
        let items = vec![
            Item::Preset,
            Item::Size,
            Item::Touching,
            Item::Turn,
            Item::Fleet,
            Item::Clock,
            last,
        ];
        self.show(Kind::Options(place), items, out);
    }

    pub(super) fn show_settings(&mut self, out: &mut Out) {
        use Setting::{
            Brief, Lang, Mute, MuteChat, Nick, PaceMs, Plain, Speak, SpeechRate, SpellCells, Volume,
        };
        let settings = [
            Lang, Nick, Mute, Volume, Brief, PaceMs, MuteChat, Speak, SpeechRate, SpellCells, Plain,
        ];
        self.show(Kind::Settings, settings.map(Item::Setting).into(), out);
    }

    fn show(&mut self, kind: Kind, items: Vec<Item>, out: &mut Out) {
        (self.kind, self.items, self.selected, self.typed) = (kind, items, 0, 0);
        self.read_out(out);
    }

    pub(super) fn read_out(&self, out: &mut Out) {
        let rows = (0..self.items.len()).map(|index| self.spoken(index, out));
        let lines: Vec<_> = [format!(
            "{}. {}",
            self.title(&out.words),
            self.advice(&out.words)
        )]
        .into_iter()
        .chain(rows)
        .collect();
        out.aside(lines.join("\n"));
    }

    pub fn title(&self, words: &Words) -> String {
        let key = match self.kind {
            Kind::Main => "menu-main",
            Kind::Options(Where::Solo) => "menu-custom",
            Kind::Options(Where::Hosted) => "menu-host",
            Kind::Options(Where::Server) => "menu-create",
            Kind::Settings => "menu-settings",
            Kind::Records => "menu-records",
        };
        say!(words, key)
    }

    pub fn advice(&self, words: &Words) -> String {
        let key = match self.kind {
            Kind::Main | Kind::Records => "advice-choose",
            Kind::Options(_) => "advice-options",
            Kind::Settings => "advice-settings",
        };
        say!(words, key)
    }

    pub fn rows(&self, out: &Out) -> Vec<Row> {
        self.items.iter().map(|item| self.row(item, out)).collect()
    }

    fn spoken(&self, index: usize, out: &Out) -> String {
        match self.row(&self.items[index], out) {
            Row {
                label,
                value: Some(value),
            } => {
                say!(
                    out.words,
                    "menu-row",
                    number = index + 1,
                    label = label,
                    value = value
                )
            }
            Row { label, value: None } => format!("{}. {label}", index + 1),
        }
    }

    fn row(&self, item: &Item, out: &Out) -> Row {
        let (words, setup) = (&out.words, &self.setup);
        let level = |level| say!(words, format!("level-{}", name_of(LEVELS, &level)));
        let yes_no = |yes| say!(words, if yes { "yes" } else { "no" });
        let plain = |label| Row { label, value: None };
        let (key, value) = match item {
            Item::Resume(ListedSeat {
                solo_since: Some(when),
                ..
            }) => {
                return plain(say!(words, "menu-resume-solo", when = when.as_str()));
            }
            Item::Resume(ListedSeat {
                code,
                nick,
                opponent,
                ..
            }) => {
                let key = if opponent.is_some() {
                    "menu-resume"
                } else {
                    "menu-resume-waiting"
                };
                let other = opponent.as_ref().map_or("", |opponent| opponent.as_str());
                return plain(say!(
                    words,
                    key,
                    code = code.as_str(),
                    nick = nick.as_str(),
                    other = other
                ));
            }
            Item::Record(record) => return plain(record_label(record, words)),
            Item::Open(kind) => {
                return plain(
                    Self {
                        kind: *kind,
                        ..Self::default()
                    }
                    .title(words),
                );
            }
            Item::Join => return plain(say!(words, "menu-join")),
            Item::Watch => return plain(say!(words, "menu-watch")),
            Item::Quit => return plain(say!(words, "menu-quit")),
            Item::Solo => ("menu-solo", level(out.settings.level)),
            Item::Preset => {
                let name = Preset::of(setup).map_or("custom", |preset| name_of(PRESETS, &preset));
                ("option-preset", say!(words, format!("preset-{name}")))
            }
            Item::Size => ("option-size", say!(words, "size-value", size = setup.size)),
            Item::Touching => ("option-touching", yes_no(setup.touching)),
            Item::Turn => (
                "option-turn",
                say!(words, format!("again-{}", name_of(TURNS, &setup.turn))),
            ),
            Item::Fleet => ("option-fleet", fleet_lengths(&setup.fleet)),
            Item::Clock => (
                "option-clock",
                setup.clock_ms.map_or_else(
                    || yes_no(false),
                    |ms| say!(words, "seconds", count = ms / 1000),
                ),
            ),
            Item::Port => ("option-port", self.port.to_string()),
            Item::Opponent => {
                let computer = |chosen| say!(words, "opponent-computer", level = level(chosen));
                (
                    "option-opponent",
                    self.computer
                        .map_or_else(|| say!(words, "opponent-friend"), computer),
                )
            }
            Item::Setting(setting) => {
                let value = match (setting, out.settings.value(*setting)) {
                    (Setting::Lang, _) => say!(words, "language"),
                    (Setting::Level, _) => level(out.settings.level),
                    (_, None) => say!(words, "default-nick"),
                    (_, Some(value)) => value
                        .as_bool()
                        .map(yes_no)
                        .or(value.as_str().map(str::to_owned))
                        .unwrap_or_else(|| value.to_string()),
                };
                return Row {
                    label: say!(words, format!("setting-{}", setting.name())),
                    value: Some(value),
                };
            }
        };
        Row {
            label: say!(words, key),
            value: Some(value),
        }
    }

    pub(super) fn commands(&self) -> Vec<Command> {
        let mut commands = vec![
            Command::Up,
            Command::Down,
            Command::Left,
            Command::Right,
            Command::Confirm,
        ];
        commands.extend(matches!(self.kind, Kind::Options(_)).then_some(Command::Fleet));
        commands
    }

    /// A digit chooses its row at once, unless another digit could follow: then it only selects it.
    pub(super) fn digit(&mut self, digit: usize, out: &mut Out) -> Option<Choice> {
        let (count, before) = (self.items.len(), std::mem::take(&mut self.typed));
        let number = Some(before * 10 + digit)
            .filter(|&longer| longer <= count)
            .unwrap_or(digit);
        if !(1..=count / 10).contains(&number) {
            return self.obey(&Order::Number(number), out);
        }
        (self.selected, self.typed) = (number - 1, number);
        out.aside(self.spoken(self.selected, out));
        None
    }

    pub(super) fn obey(&mut self, order: &Order, out: &mut Out) -> Option<Choice> {
        let count = self.items.len();
        self.typed = 0;
        match *order {
            Order::Number(number) if (1..=count).contains(&number) => {
                self.selected = number - 1;
                return self.choose(out);
            }
            Order::Do(Command::Fleet) => return Some(Choice::Ask(Purpose::Fleet)),
            Order::Do(Command::Confirm) => match self.kind {
                Kind::Options(place) => return self.start(place, out),
                _ => return self.choose(out),
            },
            Order::Do(command) if count > 0 => match command.step()? {
                (0, down) => {
                    self.selected =
                        (self.selected + count).saturating_add_signed(down.into()) % count
                }
                (right, _) => self.change(right, out),
            },
            _ => {
                out.refuse(say!(out.words, "menu-no-such-choice", count = count));
                return None;
            }
        }
        out.aside(self.spoken(self.selected, out));
        None
    }

    fn choose(&mut self, out: &mut Out) -> Option<Choice> {
        Some(match self.items.get(self.selected)? {
            Item::Resume(seat) => Choice::Play(Plan::Resume {
                code: Some(seat.code),
                nick: Some(seat.nick.clone()),
            }),
            Item::Solo => Choice::Play(Plan::Create {
                place: Place::Solo,
                rules: Rules::default(),
                computer: Some(out.settings.level),
            }),
            Item::Open(kind) => Choice::Show(*kind),
            Item::Join => Choice::Ask(Purpose::Join),
            Item::Watch => Choice::Ask(Purpose::Watch),
            Item::Quit => Choice::Quit,
            Item::Setting(Setting::Nick) => Choice::Ask(Purpose::Nick(None)),
            Item::Record(record) => {
                out.effects.push(Effect::LoadRecord(record.path.clone()));
                return None;
            }
            _ => return self.obey(&Order::Do(Command::Right), out),
        })
    }

    fn start(&self, place: Where, out: &mut Out) -> Option<Choice> {
        let rules = playable(&self.setup)
            .map_err(|fault| out.report(&Fault::Rules(fault)))
            .ok()?;
        let (place, computer) = match place {
            Where::Solo => (Place::Solo, Some(out.settings.level)),
            Where::Hosted => (
                Place::Hosted((Ipv6Addr::UNSPECIFIED, self.port).into()),
                None,
            ),
            Where::Server => return Some(Choice::Ask(Purpose::Server(rules, self.computer))),
        };
        Some(Choice::Play(Plan::Create {
            place,
            rules,
            computer,
        }))
    }

    fn change(&mut self, by: i8, out: &mut Out) {
        let setup = &mut self.setup;
        match self.items[self.selected] {
            Item::Preset => cycle(values(PRESETS), Preset::of(setup), by).apply(setup),
            Item::Size => setup.size = cycle(Rules::SIZES, Some(setup.size), by),
            Item::Touching => setup.touching ^= true,
            Item::Turn => setup.turn = cycle(values(TURNS), Some(setup.turn), by),
            Item::Fleet => setup.fleet = cycle(FLEETS, Some(&setup.fleet), by).to_vec(),
            Item::Clock => setup.clock_ms = cycle(CLOCKS_MS, Some(setup.clock_ms), by),
            Item::Port => self.port = self.port.saturating_add_signed(by.into()).max(1024),
            Item::Opponent => {
                self.computer = cycle(
                    [None].into_iter().chain(values(LEVELS).map(Some)),
                    Some(self.computer),
                    by,
                )
            }
            Item::Solo => change_setting(Setting::Level, by, out),
            Item::Setting(setting) => change_setting(setting, by, out),
            _ => out.play(Sound::Edge),
        }
    }
}

pub(super) fn change_setting(setting: Setting, by: i8, out: &mut Out) {
    let settings = &mut out.settings;
    let nudge = |value: &mut u16, step: i16, range: RangeInclusive<u16>| {
        *value = value
            .saturating_add_signed(step * i16::from(by))
            .clamp(*range.start(), *range.end());
    };
    match setting {
        Setting::Level => settings.level = cycle(values(LEVELS), Some(settings.level), by),
        Setting::Volume => nudge(&mut settings.volume, 10, VOLUMES),
        Setting::SpeechRate => nudge(&mut settings.speech_rate, 20, SPEECH_RATES),
        Setting::PaceMs => nudge(&mut settings.pace_ms, 250, PACES_MS),
        Setting::Lang => {
            let language = cycle(
                Language::ALL.iter().copied(),
                Some(out.words.language()),
                by,
            );
            (settings.lang, out.words) = (Some(language), Words::new(language));
        }
        other => match settings.switch(other) {
            Some(on) => *on ^= true,
            None => return,
        },
    }
    if matches!(setting, Setting::Volume | Setting::Mute) {
        out.play(Sound::Turn);
    }
    out.effects.push(Effect::Remember(setting));
}

fn record_label(record: &ListedRecord, words: &Words) -> String {
    let Some((when, view)) = &record.game else {
        return say!(
            words,
            "record-unreadable",
            file = printable(
                &record
                    .path
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
            )
        );
    };
    let other = view
        .seat
        .map(|me| Narrator { words, view }.name(me.other()))
        .unwrap_or_default();
    say!(
        words,
        if view.winner == view.seat {
            "record-won"
        } else {
            "record-lost"
        },
        when = when.as_str(),
        other = other
    )
}

fn values<T: Copy>(names: &Names<T>) -> impl Iterator<Item = T> {
    names.iter().map(|&(_, value)| value)
}

/// The neighbour of a value in a ring, or the first if it is not in it.
fn cycle<T: Copy + PartialEq>(ring: impl IntoIterator<Item = T>, current: Option<T>, by: i8) -> T {
    let ring: Vec<T> = ring.into_iter().collect();
    let place = ring.iter().position(|&value| Some(value) == current);
    ring[place.map_or(0, |place| {
        (place + ring.len()).saturating_add_signed(by.into()) % ring.len()
    })]
}
