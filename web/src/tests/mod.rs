//! A tab between a pretend page and a pretend room, and what is served over HTTP.

mod entering;
mod playing;
mod site;
mod stand_in;
