//! Dune as an environment.

mod columns;
mod extras;
mod options;
mod pieces;
mod settings;
mod terms;
mod view;

use rulebound_core::Seated;
use rulebound_dune::Dune;

pub(crate) use settings::Settings;

use crate::Encoded;
use crate::layout::Layout;

impl Encoded for Dune {
    const LAYOUT: &'static Layout = &columns::LAYOUT;

    fn encode(seat: &Seated<Self>, cells: &mut [i16], options: &mut Vec<i16>) {
        let view = seat.view();
        let sight = view::Sight::of(&view);
        sight.write(columns::Sheet::over(cells));
        for &choice in seat.options() {
            options::append(choice, seat.quote(choice).map_or(0, |quote| quote.spice), &sight, options);
        }
    }
}
