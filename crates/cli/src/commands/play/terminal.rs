//! The conversation with the person.

use std::io::BufRead;
use std::path::Path;

use rulebound_cardlang::Library;

use super::request::{HELP, Request};
use super::save::SaveFile;
use super::table::Table;
use crate::Failure;
use crate::commands::replay;
use crate::games::Playable;
use crate::output::{self, Output};

/// How many past events a resumed game opens with.
const RECAP_EVENTS: usize = 20;

pub struct Terminal<'a, G: Playable> {
    table: &'a mut Table<G>,
    save_file: &'a mut SaveFile,
    library: &'a Library,
    output: Output,
    autopass: bool,
    events_shown: usize,
    /// Until the person has moved there is nothing to lose.
    has_moved: bool,
}

impl<'a, G: Playable> Terminal<'a, G> {
    pub fn new(
        table: &'a mut Table<G>,
        save_file: &'a mut SaveFile,
        library: &'a Library,
        output: Output,
        autopass: bool,
    ) -> Self {
        let events_shown = table.record().told(table.seat_name()).count().saturating_sub(RECAP_EVENTS);
        Self { table, save_file, library, output, autopass, events_shown, has_moved: false }
    }

    /// Plays until the game ends or the person leaves. However it stops, an unfinished game is saved.
    pub fn run(mut self, input: &mut impl BufRead) -> Result<(), Failure> {
        let played = self.converse(input);
        self.leave().and(played)
    }

    fn converse(&mut self, input: &mut impl BufRead) -> Result<(), Failure> {
        let saving = match self.save_file.path() {
            Some(path) => format!("The game is saved to {} after every move.", path.display()),
            None => "Type `save` to have the game saved after every move.".to_owned(),
        };
        let seat = self.table.seat_name();
        self.output.line(format_args!("You play the {seat}. {saving} Type `help` for more.\n"))?;
        loop {
            self.table.play_to_person(self.autopass)?;
            if let Err(failure) = self.save_file.update(self.table.record()) {
                output::warn(format_args!("warning: the game is not saved: {failure}"));
            }
            self.show_events()?;
            self.show_board()?;
            if let Some(ending) = &self.table.record().result {
                return self.output.line(format_args!("\nThe game is over: {ending}."));
            }
            let Some(choice) = self.ask(input)? else { return Ok(()) };
            self.table.play(choice)?;
            self.has_moved = true;
            self.output.line("")?;
        }
    }

    /// `None` if the person leaves.
    fn ask(&mut self, input: &mut impl BufRead) -> Result<Option<G::Move>, Failure> {
        loop {
            self.output.text("> ")?;
            if self.output.is_closed() {
                return Ok(None);
            }
            let request = Request::read(input).map_err(|error| Failure::new(format!("cannot read the input: {error}")));
            let options = self.table.seat().options();
            let reply = match request? {
                Request::Option(number) if (1..=options.len()).contains(&number) => {
                    return Ok(Some(options[number - 1]));
                }
                Request::Option(_) | Request::Unclear => {
                    format!("Type a number from 1 to {}, or `help`.", options.len())
                }
                Request::Quit => return Ok(None),
                Request::Board => {
                    self.show_board()?;
                    continue;
                }
                Request::Card(title) => G::describe_card(&self.table.setup, self.library, &title),
                Request::Log => replay::log(self.table.record(), Some(self.table.seat_name())).join("\n"),
                Request::Save(file) => self.save(file.as_deref()).unwrap_or_else(|why| format!("Not saved. {why}")),
                Request::Autopass(on) => {
                    self.autopass = on;
                    format!("Autopass is {}.", if on { "on" } else { "off" })
                }
                Request::Help => HELP.to_owned(),
            };
            self.output.line(reply)?;
        }
    }

    fn show_events(&mut self) -> Result<(), Failure> {
        for told in self.table.record().told(self.table.seat_name()).skip(self.events_shown) {
            self.output.line(format_args!("* {}", told.text))?;
            self.events_shown += 1;
        }
        Ok(())
    }

    fn show_board(&mut self) -> Result<(), Failure> {
        let seat = self.table.seat();
        self.output.line(format_args!("\n{}", seat.view().to_string().trim_end()))?;
        for (number, &choice) in (1..).zip(seat.options()) {
            self.output.line(format_args!("{number:>3}. {}", seat.label(choice)))?;
        }
        Ok(())
    }

    fn save(&mut self, file: Option<&str>) -> Result<String, Failure> {
        let record = self.table.record();
        match (file, self.save_file.path()) {
            (Some(file), _) => self.save_file.save_as(Path::new(file), record)?,
            (None, Some(_)) => self.save_file.update(record)?,
            (None, None) => self.save_file.save_as_new(record)?,
        }
        Ok(self.how_to_resume())
    }

    fn how_to_resume(&self) -> String {
        let path = self.save_file.path().unwrap_or(Path::new("FILE")).display();
        format!("Saved. To go on later: rulebound play --resume {path}")
    }

    fn leave(&mut self) -> Result<(), Failure> {
        if self.table.record().result.is_some() {
            return Ok(());
        }
        let farewell = match self.save_file.path().is_some() || self.has_moved {
            false => "You made no move, so nothing is saved.".to_owned(),
            true => self
                .save(None)
                .or_else(|_| self.save_file.save_as_new(self.table.record()).map(|()| self.how_to_resume()))
                .map_err(|why| Failure::new(format_args!("the game could not be saved: {why}")))?,
        };
        if self.output.line(format_args!("\n{farewell}")).is_err() || self.output.is_closed() {
            output::warn(farewell);
        }
        Ok(())
    }
}
