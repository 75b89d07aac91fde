//! The observations of both games: their layouts, their features and their secrecy.

mod features;
mod layouts;
mod secrecy;
mod support;
