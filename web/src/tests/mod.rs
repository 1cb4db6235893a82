//! A tab between a pretend page and a pretend room, and what is served over HTTP.

mod by_ear;
mod entering;
mod over_time;
mod playing;
mod site;
mod stand_in;
