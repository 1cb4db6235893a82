//! Writes an update without serde's escaping of every key, which was a tenth of a server's work.
//!
//! Structs are taken apart in full, so a new field cannot be forgotten here, and a test holds the
//! output to serde's, byte for byte.

use serde::Serialize;

use super::{
    update::{Event, Update},
    view::{Player, View},
};
use crate::{Direction, Rules, Ship, Shot};

pub fn update(Update { id, seq, event, view }: &Update) -> String {
    let mut json = Json(Vec::with_capacity(1000));
    json.raw(r#"{"type":"update""#).optional(r#","id":"#, id.as_ref()).field(r#","seq":"#, seq);
    match event {
        Event::Shot(shot) => json.raw(r#","event":{"type":"shot","#).shot_fields(shot),
        other => json.field(r#","event":"#, other),
    };
    json.raw(r#","view":"#).view(view).raw("}");
    String::from_utf8(json.0).expect("JSON is UTF-8")
}

struct Json(Vec<u8>);

impl Json {
    fn raw(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    fn field(&mut self, key: &str, value: &impl Serialize) -> &mut Self {
        serde_json::to_writer(&mut self.raw(key).0, value).expect("values have only string keys");
        self
    }

    fn optional(&mut self, key: &str, value: Option<impl Serialize>) -> &mut Self {
        match value {
            Some(value) => self.field(key, &value),
            None => self,
        }
    }

    fn list<T>(
        &mut self,
        key: &str,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        self.raw(key).raw("[");
        for (index, item) in items.into_iter().enumerate() {
            write(if index > 0 { self.raw(",") } else { self }, item);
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
        } = view;
        self.raw(r#"{"code":""#).raw(code.as_str()).field(r#"","game":"#, game).field(r#","phase":"#, phase);
        self.field(r#","seat":"#, seat).field(r#","turn":"#, turn).field(r#","shots_left":"#, shots_left);
        self.field(r#","winner":"#, winner).field(r#","ended_by":"#, ended_by);
        match last_shot {
            Some(shot) => self.raw(r#","last_shot":{"#).shot_fields(shot),
            None => self.raw(r#","last_shot":null"#),
        };
        self.raw(r#","rules":"#).rules(rules).list(r#","players":"#, players, Self::player);
        self.field(r#","spectators":"#, spectators).optional(r#","turn_left_ms":"#, *turn_left_ms).raw("}")
    }

    fn shot_fields(&mut self, Shot { by, at, result, ship, timed_out }: &Shot) -> &mut Self {
        self.field(r#""by":"#, by).raw(r#","at":""#).raw(at.as_str()).field(r#"","result":"#, result);
        self.optional(r#","ship":"#, *ship).optional(r#","timed_out":"#, timed_out.then_some(true)).raw("}")
    }

    fn rules(&mut self, Rules { size, fleet, touching, turn, clock_ms }: &Rules) -> &mut Self {
        self.field(r#"{"size":"#, size)
            .field(r#","fleet":"#, &fleet.as_slice())
            .field(r#","touching":"#, touching);
        self.field(r#","turn":"#, turn).optional(r#","clock_ms":"#, *clock_ms).raw("}")
    }

    fn player(&mut self, player: &Player) -> &mut Self {
        let Player { nick, online, placed, grid, ships, wins, wants_rematch, computer, claimable_in_ms } =
            player;
        self.field(r#"{"nick":"#, nick).field(r#","online":"#, online).field(r#","placed":"#, placed);
        grid.with_rows(|rows| {
            _ = self.list(r#","grid":"#, rows, |json, row| json.raw("\"").raw(row).raw("\""))
        });
        self.list(r#","ships":"#, ships, Self::ship).field(r#","wins":"#, wins);
        self.optional(r#","wants_rematch":"#, wants_rematch.then_some(true))
            .optional(r#","computer":"#, *computer);
        self.optional(r#","claimable_in_ms":"#, *claimable_in_ms).raw("}")
    }

    fn ship(&mut self, ship: &Option<Ship>) -> &mut Self {
        let Some(Ship { at, dir }) = ship else { return self.raw("null") };
        self.raw(r#"{"at":""#).raw(at.as_str()).raw(if *dir == Direction::Horizontal {
            r#"","dir":"h"}"#
        } else {
            r#"","dir":"v"}"#
        })
    }
}
