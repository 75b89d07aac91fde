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

mod tutorial;
