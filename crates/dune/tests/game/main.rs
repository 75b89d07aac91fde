//! The rules of Dune, tested through the game interface.

mod advisors;
mod alliances;
mod audit;
mod battles;
mod branch;
mod compatibility;
mod components;
mod conversion;
mod economy;
mod expansions;
mod parents;
mod powers;
mod promises;
mod responses;
mod samples;
mod saves;
mod secrecy;
mod table;
mod travel;
mod truthtrance;
mod uses;
mod victory;
mod weather;
