//! What the server counts, for Prometheus.

use battleship_protocol::{ErrorCode, Phase};
use prometheus_client::{
    encoding::text::encode,
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};
use serde::Serialize;

type Label = [(&'static str, String); 1];

pub struct Metrics {
    registry: Registry,
    pub connections: Gauge,
    pub rooms_in_memory: Gauge,
    pub shots: Counter,
    pub store_seconds: Histogram,
    pub shot_seconds: Histogram,
    rooms: Family<Label, Gauge>,
    refusals: Family<Label, Counter>,
}

impl Metrics {
    pub fn new() -> Self {
        let seconds = || Histogram::new(exponential_buckets(0.00025, 2.0, 15));
        let mut all = Self {
            registry: Registry::with_prefix("battleship"),
            connections: Gauge::default(),
            rooms_in_memory: Gauge::default(),
            shots: Counter::default(),
            store_seconds: seconds(),
            shot_seconds: seconds(),
            rooms: Family::default(),
            refusals: Family::default(),
        };
        let registry = &mut all.registry;
        registry.register(
            "connections",
            "Connections open to this node",
            all.connections.clone(),
        );
        registry.register("rooms", "Stored rooms, by phase", all.rooms.clone());
        registry.register(
            "rooms_in_memory",
            "Rooms that this node has loaded",
            all.rooms_in_memory.clone(),
        );
        registry.register("shots", "Shots stored by this node", all.shots.clone());
        registry.register("refusals", "Errors sent, by code", all.refusals.clone());
        registry.register(
            "store_seconds",
            "Time for one commit",
            all.store_seconds.clone(),
        );
        registry.register(
            "shot_seconds",
            "Time from reading a shot to its answer",
            all.shot_seconds.clone(),
        );
        all
    }

    pub fn refused(&self, code: ErrorCode) {
        self.refusals
            .get_or_create(&[("code", wire_name(code))])
            .inc();
    }

    pub fn set_rooms(&self, phase: Phase, count: i64) {
        self.rooms
            .get_or_create(&[("phase", wire_name(phase))])
            .set(count);
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        encode(&mut text, &self.registry).expect("a string takes any write");
        text
    }
}

pub fn wire_name(value: impl Serialize) -> String {
    serde_json::to_string(&value)
        .unwrap_or_default()
        .replace('"', "")
}
