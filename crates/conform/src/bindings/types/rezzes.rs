//! Rezzing an asset, an upgrade or ice in a paid ability window (3.3.2, 3.4.3a, 3.6.3).

use rulebound_cardlang::{CardType, EventKind, Side};
use rulebound_netrunner::Window;

use super::is_paid_for;
use crate::check::Checker;
use crate::trace::{Life, Trace};
use crate::vocabulary::{code, row};

pub fn bind(trace: &Trace, check: &mut Checker) {
    trace.frames("rez").for_each(|life| _ = bind_rez(life, check));
}

fn bind_rez(life: Life, check: &mut Checker) -> Option<()> {
    let (chosen, turning) = (life.before()?.state(), life.step("8.1.2e")?);
    let (card, window) = (turning.state().rez(life.id)?.card, life.first().state().rez_window(life.id)?);
    let (at, event) = turning.through(turning.after()).find_map(|at| Some((at, at.event_of(EventKind::Rez)?)))?;
    let (before, after) = (|| row(turning.state(), card.slot()), || row(at.state(), card.slot()));
    let (actor, paid) = (event.actor, is_paid_for(life, Side::Corp));
    let allowed = || chosen.card_types().against_rezzing(card.slot()).is_none();
    let open = window.kind.allows_rez() && window.priority == Side::Corp;
    match chosen.printed(card.slot()).card_type {
        // Its text overrides 3.4.3a (1.2.1).
        CardType::Ice if chosen.is_rezzable_by_text(card.slot()) => {}
        CardType::Ice => {
            let context = rec! {
                inTraversal: turning.within("running").is_some(), approachedObject: window.approached,
                window: (window.kind == Window::Approach).then(|| code("6.9.2b")),
            };
            holds!(
                check,
                at,
                "3.4.3a",
                StandardBarrierActivationStep(before(), after(), card, actor, context, paid, allowed())
            );
        }
        CardType::Upgrade => {
            holds!(check, at, "3.6.3", UpgradeActivationStep(before(), after(), actor, open, paid, allowed()))
        }
        _ => holds!(check, at, "3.3.2", FacilityActivationStep(before(), after(), actor, open, paid, allowed())),
    }
    Some(())
}
