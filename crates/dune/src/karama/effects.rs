//! The two branches of each window. The window has been taken off the stack, and its parent is on top.

use crate::battle::Side;
use crate::expansion::{CACHE_PRICE, Choam, Tleilaxu, VOYAGE_RANGE};
use crate::frame::Frame;
use crate::machine::Machine;
use crate::phases::{Charity, Toll};
use crate::{Cause, Errand, Exposure, Faction, Happening, Inflation, Mark, Response, Sight, Source};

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
            BgCharity => self.give_charity(owner, Charity::AMOUNT),
            AdvisorFlip { territory, advisors } => self.flip(territory, advisors),
            WorthlessKarama => self.end_conversion(true),
            EmperorIncome { amount } => self.gain(owner, amount, Source::Sale),
            EmperorGift { amount } => self.give(owner, amount),
            EmperorRevival { forces } => self.sponsor(forces),
            EliteStrength { .. } => self.change_side_of(owner, |side| side.elites = true),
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
            FremenSupport => self.change_side_of(owner, |side| side.free_support = true),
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
            RichesePurchaseIncome => self.gain(owner, CACHE_PRICE, Source::Sale),
            IxAuction => self.draft_lots(),
            IxSubstitution { count } => self.substitute(count),
            MobileStronghold => self.set_sail(VOYAGE_RANGE),
            IxTechnology => {
                self.mark(Mark::TechnologyUsed);
                self.ask_for_card(owner, Errand::Technology);
            }
            IxAllyCard => self.replace_won_card(),
            FaceDancerReplacement => self.push(Tleilaxu::Replace),
            RevivalIncome { amount } => self.gain(owner, amount, Source::Revivals),
            ChoamCharity => self.take_charity_income(),
            ChoamSale { card } => self.sell_to_bank(card),
            ChoamWorthless(trick) => self.play_trick(trick),
            ChoamInflation(face) => self.inflate(Inflation::Placed(face)),
            ChoamBattleIncome => self.take_battle_income(),
            ChoamBattleAid => self.push(Choam::Aid),
            ChoamAudit { target } => self.push(Choam::PayOff { target }),
            RicheseAuction { first } => self.mark(Mark::CacheAuction { first }),
            RicheseBlackMarket => self.open_black_market(),
            RicheseGift => self.choose_gift(),
            EcazPlacement { token, territory } => self.place_ambassador(token, territory),
            MoritaniPlacement { from, to } => self.place_terror(from, to),
            MoritaniDuke => self.hand_duke_to(Some(owner)),
            MoritaniRetention { card } => self.settle_retention(Some(card)),
            // The parent goes ahead.
            IxMovement { .. } | RicheseNoField { .. } | MoritaniAlliance { .. } | ChoamRevival { .. } => {}
            RevivalDiscount { .. } | RevivalLimit { .. } | EarlyRevival { .. } | ForeignGhola { .. } => {}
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
            WormPlacement { .. }
            | FremenMovement { .. }
            | IxMovement { .. }
            | GuildRate { .. }
            | GuildTransport { .. } => {
                self.stack.pop();
                self.shipping.change(|turn| {
                    turn.short_move |= matches!(response, FremenMovement { .. } | IxMovement { .. });
                    turn.full_price |= matches!(response, GuildRate { .. });
                    turn.no_transport |= matches!(response, GuildTransport { .. });
                });
            }
            RicheseNoField { .. } => self.withdraw_parent(Mark::NoFieldBarred),
            RevivalLimit { .. } => self.withdraw_parent(Mark::NoRaisedLimits),
            EarlyRevival { leader, .. } => self.withdraw_parent(Mark::NoEarlyRevival(leader)),
            ForeignGhola { .. } => self.withdraw_parent(Mark::NoGholas),
            EcazPlacement { .. } => drop(self.stack.pop()),
            // The request is priced again, and lapses if it can no longer be met.
            RevivalDiscount { .. } => self.mark(Mark::NoDiscount),
            ChoamRevival { .. } => self.mark(Mark::NoCheapRevival),
            IxTechnology => self.mark(Mark::TechnologyUsed),
            ChoamSale { card } => self.mark(Mark::Unsellable(card)),
            ChoamWorthless(trick) => self.mark(Mark::Unplayable(trick.card())),
            ChoamInflation(_) => self.mark(Mark::NoInflation),
            RicheseGift => self.mark(Mark::NoGift),
            MoritaniAlliance { .. } => self.withdraw_terror_offer(),
            MoritaniRetention { .. } => self.settle_retention(None),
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
            RichesePurchaseIncome | IxAuction | IxSubstitution { .. } | MobileStronghold | IxAllyCard => {}
            FaceDancerReplacement | RevivalIncome { .. } => {}
            ChoamCharity | ChoamBattleIncome | ChoamBattleAid | ChoamAudit { .. } => {}
            RicheseAuction { .. } | RicheseBlackMarket | MoritaniPlacement { .. } | MoritaniDuke => {}
        }
    }

    fn withdraw_parent(&mut self, mark: Mark) {
        self.stack.pop();
        self.mark(mark);
    }

    fn change_side_of(&mut self, fighter: Faction, change: impl FnOnce(&mut Side)) {
        if let Some(faction) = self.battle.fielding(fighter).map(|side| side.faction) {
            self.battle.change(faction, change);
        }
    }

    fn spare(&mut self, faction: Option<Faction>) {
        if let (Some(Frame::Worm(worm)), Some(faction)) = (self.stack.last_mut(), faction) {
            worm.spared.insert(faction);
        }
    }
}
