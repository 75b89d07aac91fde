//! Every command, run through the binary.

mod cards;
mod deck;
mod desk;
mod dune;
mod general;
mod judge;
mod play;
mod replay;
mod sim;
mod sim_ab;
mod sim_cards;
mod sim_gauntlet;
#[cfg(unix)]
mod sim_interrupt;
mod sim_merge;
mod sim_outputs;

mod tutorial;
