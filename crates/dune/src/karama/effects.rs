//! The two branches of each window. The window has been taken off the stack, and its parent is on top.

use crate::frame::Frame;
use crate::machine::Machine;
use crate::phases::{Charity, Toll};
use crate::{Cause, Exposure, Faction, Happening, Response, Sight, Source};

impl Machine<'_, '_> {
    pub(super) fn allow(&mut self, response: Response) {
        use Response::*;
        let owner = response.owner();
        match response {
            AtreidesAuction => self.look_at_lot(),
            AtreidesSpice => self.look_at_spice_deck(),
            Prescience(element) => self.foresee(element),
            Kwisatz => self.battle.change(owner, |side| side.kwisatz = true),
            Advisor { location } => self.send_advisor(location),
            Voice(order) => {
                if let Some(target) = self.opponent_of(owner).map(|side| side.faction) {
                    self.battle.change(target, |side| side.voice = Some(order));
                }
            }
            BgCharity => self.gain(owner, Charity::AMOUNT, Source::Charity),
            AdvisorFlip { territory, advisors } => self.flip(territory, advisors),
            WorthlessKarama => self.end_conversion(true),
            EmperorIncome { amount } => self.gain(owner, amount, Source::Sale),
            EmperorGift { amount } => self.give(owner, amount),
            EmperorRevival { forces } => self.sponsor(forces),
            EliteStrength { .. } => self.battle.change(owner, |side| side.elites = true),
            WormSurvival { .. } => self.spare(Some(owner)),
            WormAllyProtection { .. } => self.spare(self[owner].ally),
            StormPeek => {
                if let Some(distance) = self.storm_card {
                    self.storm_card_seen = true;
                    self.show([owner], Sight::StormCard { distance });
                }
            }
            StormProtection(Exposure::Sweep) => {
                if let Some(Frame::Storm(storm)) = self.stack.last_mut() {
                    storm.fremen_halved = true;
                }
            }
            StormProtection(Exposure::Arrival { location, forces }) => self.push(Toll { location, among: forces }),
            FremenSupport => self.battle.change(owner, |side| side.free_support = true),
            GuildIncome { .. } => {
                if let Some(&Frame::Arrival(arrival)) = self.stack.last() {
                    let amount = arrival.fee.unwrap_or(0);
                    self.credit(owner, amount);
                    self.show([owner], Sight::Fee { amount });
                }
            }
            GuildTiming { early: true } => {
                self.stack.pop();
                self.begin_activity(owner);
            }
            GuildTiming { early: false } => self.shipping.guild_waiting = true,
            HarkonnenBonus => self.draw(owner),
            HarkonnenTraitor { .. } => self.battle.ally_call = Some(true),
            Capture { .. } => self.capture(),
            // The parent goes ahead.
            FremenMovement { .. } | WormPlacement { .. } | GuildRate { .. } | GuildTransport { .. } => {}
        }
    }

    pub(super) fn cancel(&mut self, response: Response) {
        use Response::*;
        let owner = response.owner();
        self.announce(Happening::Cancelled { owner, response });
        match response {
            WorthlessKarama => self.end_conversion(false),
            EmperorGift { .. } => self[owner].this_turn.gift_barred = true,
            EmperorRevival { .. } => self[owner].this_turn.sponsor_barred = true,
            StormProtection(Exposure::Arrival { location, forces }) => {
                self.kill(owner, location, forces, Cause::Storm);
                self.rouse_lone_advisors();
            }
            GuildTiming { .. } => self.shipping.guild_held = true,
            // The worm or the journey is withdrawn.
            WormPlacement { .. } | FremenMovement { .. } | GuildRate { .. } | GuildTransport { .. } => {
                self.stack.pop();
                self.shipping.change(|turn| {
                    turn.short_move |= matches!(response, FremenMovement { .. });
                    turn.full_price |= matches!(response, GuildRate { .. });
                    turn.no_transport |= matches!(response, GuildTransport { .. });
                });
            }
            // Nothing was given in advance, so the parent goes on without the effect.
            AtreidesAuction | AtreidesSpice | Prescience(_) | Kwisatz => {}
            Advisor { .. } | Voice(_) | BgCharity | AdvisorFlip { .. } => {}
            EmperorIncome { .. } | EliteStrength { .. } | GuildIncome { .. } => {}
            WormSurvival { .. }
            | WormAllyProtection { .. }
            | StormPeek
            | StormProtection(Exposure::Sweep)
            | FremenSupport => {}
            HarkonnenBonus | HarkonnenTraitor { .. } | Capture { .. } => {}
        }
    }

    fn spare(&mut self, faction: Option<Faction>) {
        if let (Some(Frame::Worm(worm)), Some(faction)) = (self.stack.last_mut(), faction) {
            worm.spared.insert(faction);
        }
    }
}
