//! Writes an update without serde's escaping of every key, which was a tenth of a server's work.
//! Serializing less often would not make up for it, since each of a shot's players has their own view.
//!
//! Structs are taken apart in full, so a new field cannot be forgotten here, and a test holds the
//! output to serde's, byte for byte.

use serde::Serialize;

use super::{
    update::{Event, Update},
    view::{Player, View},
};
use crate::rules::{
    battle::Shot,
    cell::Cell,
    options::Rules,
    ship::{Direction, Ship},
};

pub fn update(update: &Update) -> String {
    let Update {
        id,
        seq,
        event,
        view,
    } = update;
    let mut json = Json(Vec::with_capacity(1000));
    json.raw(r#"{"type":"update""#);
    json.optional(r#","id":"#, id.as_ref());
    json.field(r#","seq":"#, seq);
    match event {
        Event::Shot(shot) => json.raw(r#","event":{"type":"shot","#).shot_fields(shot),
        other => json.field(r#","event":"#, other),
    };
    json.raw(r#","view":"#).view(view).raw("}");
    String::from_utf8(json.0).expect("JSON is UTF-8")
}

/// Whatever takes a key is inlined, so that the key is copied without a call.
struct Json(Vec<u8>);

impl Json {
    #[inline(always)]
    fn raw(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    #[inline(always)]
    fn field(&mut self, key: &str, value: &impl Serialize) -> &mut Self {
        serde_json::to_writer(&mut self.raw(key).0, value).expect("values have only string keys");
        self
    }

    /// Most numbers here have one digit.
    #[inline(always)]
    fn small(&mut self, key: &str, number: impl Into<u32>) -> &mut Self {
        match number.into() {
            digit @ 0..=9 => self.raw(key).padded([b'0' + digit as u8], 1),
            number => self.field(key, &number),
        }
    }

    /// Copying a fixed width and cutting it back is quicker than copying a varying one.
    fn padded<const WIDTH: usize>(&mut self, bytes: [u8; WIDTH], length: usize) -> &mut Self {
        let end = self.0.len() + length;
        self.0.extend_from_slice(&bytes);
        self.0.truncate(end);
        self
    }

    fn cell(&mut self, cell: Cell) -> &mut Self {
        self.padded([cell.letter() as u8], 1)
            .small("", cell.row() + 1)
    }

    #[inline(always)]
    fn optional(&mut self, key: &str, value: Option<impl Serialize>) -> &mut Self {
        match value {
            Some(value) => self.field(key, &value),
            None => self,
        }
    }

    #[inline(always)]
    fn list<T>(
        &mut self,
        key: &str,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        self.raw(key).raw("[");
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.raw(",");
            }
            write(self, item);
        }
        self.raw("]")
    }

    fn view(&mut self, view: &View) -> &mut Self {
        let View {
            code,
            game,
            phase,
            seat,
            turn,
            shots_left,
            winner,
            ended_by,
            last_shot,
            rules,
            players,
            spectators,
            turn_left_ms,
            placing_left_ms,
            ended_at_ms,
            tournament,
            chat_off,
        } = view;
        self.raw(r#"{"code":""#).raw(code.as_str());
        self.small(r#"","game":"#, *game);
        self.field(r#","phase":"#, phase);
        self.field(r#","seat":"#, seat);
        self.field(r#","turn":"#, turn);
        self.small(r#","shots_left":"#, *shots_left);
        self.field(r#","winner":"#, winner);
        self.field(r#","ended_by":"#, ended_by);
        match last_shot {
            Some(shot) => self.raw(r#","last_shot":{"#).shot_fields(shot),
            None => self.raw(r#","last_shot":null"#),
        };
        self.raw(r#","rules":"#).rules(rules);
        self.list(r#","players":"#, players, Self::player);
        self.small(r#","spectators":"#, *spectators);
        self.optional(r#","turn_left_ms":"#, *turn_left_ms);
        self.optional(r#","placing_left_ms":"#, *placing_left_ms);
        self.optional(r#","ended_at_ms":"#, *ended_at_ms);
        self.optional(r#","tournament":"#, *tournament);
        self.optional(r#","chat_off":"#, chat_off.then_some(true));
        self.raw("}")
    }

    /// Finishes an object that the caller has opened.
    fn shot_fields(&mut self, shot: &Shot) -> &mut Self {
        let Shot {
            by,
            at,
            result,
            ship,
            timed_out,
        } = shot;
        self.field(r#""by":"#, by);
        self.raw(r#","at":""#).cell(*at);
        self.field(r#"","result":"#, result);
        self.optional(r#","ship":"#, *ship);
        self.optional(r#","timed_out":"#, timed_out.then_some(true));
        self.raw("}")
    }

    fn rules(&mut self, rules: &Rules) -> &mut Self {
        let Rules {
            size,
            fleet,
            touching,
            turn,
            clock_ms,
        } = rules;
        self.small(r#"{"size":"#, *size);
        self.list(r#","fleet":"#, fleet, |json, &length| {
            json.small("", length)
        });
        self.field(r#","touching":"#, touching);
        self.field(r#","turn":"#, turn);
        self.optional(r#","clock_ms":"#, *clock_ms);
        self.raw("}")
    }

    fn player(&mut self, player: &Player) -> &mut Self {
        let Player {
            nick,
            online,
            placed,
            grid,
            ships,
            wins,
            wants_rematch,
            computer,
            placed_by_clock,
            claimable_in_ms,
            asked_for,
        } = player;
        self.field(r#"{"nick":"#, nick);
        self.field(r#","online":"#, online);
        self.field(r#","placed":"#, placed);
        let size = grid.size().into();
        self.list(r#","grid":"#, grid.padded_rows(), |json, row| {
            json.raw("\"").padded(row, size).raw("\"")
        });
        self.list(r#","ships":"#, ships, Self::ship);
        self.small(r#","wins":"#, *wins);
        self.optional(r#","wants_rematch":"#, wants_rematch.then_some(true));
        self.optional(r#","computer":"#, *computer);
        self.optional(r#","placed_by_clock":"#, placed_by_clock.then_some(true));
        self.optional(r#","claimable_in_ms":"#, *claimable_in_ms);
        self.optional(r#","asked_for":"#, asked_for.then_some(true));
        self.raw("}")
    }

    fn ship(&mut self, ship: &Option<Ship>) -> &mut Self {
        let Some(Ship { at, dir }) = ship else {
            return self.raw("null");
        };
        self.raw(r#"{"at":""#).cell(*at);
        match dir {
            Direction::Horizontal => self.raw(r#"","dir":"h"}"#),
            Direction::Vertical => self.raw(r#"","dir":"v"}"#),
        }
    }
}
