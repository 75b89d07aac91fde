//! Netrunner as an environment.

mod columns;
mod options;
mod settings;
mod table;
mod view;

use rulebound_core::Seated;
use rulebound_netrunner::Netrunner;

pub(crate) use settings::Settings;

use crate::Encoded;
use crate::layout::{Layout, Row};

impl Encoded for Netrunner {
    const LAYOUT: &'static Layout = &columns::LAYOUT;

    fn encode(seat: &Seated<Self>, cells: &mut [i16], options: &mut Vec<i16>) {
        let view = seat.view();
        let table = table::Table::of(&view);
        view::write(&view, &table, columns::Sheet::over(cells));
        for &choice in seat.options() {
            options::features(choice, &seat.quote(choice).unwrap_or_default(), &view, &table).append_to(options);
        }
    }
}
