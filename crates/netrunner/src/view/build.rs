//! Builds a seat's view from what it knows.

use rulebound_cardlang::{AbilityId, CardType, PlayerFigure, Side, Stat, Zone, describe};

use super::{
    AbilityView, CardView, ClueView, Counters, EffectView, Face, PileView, PlayerView, RunView, ServerView,
    SubroutineView, TraceView, View,
};
use crate::CardRef;
use crate::operations::bid::Trace;
use crate::state::{Board, Ending, Place, Slot, Status, Value, var};
use crate::windows::paid::PaidWindow;

impl Board {
    /// A card's face, if a seat knows it. A seat that is no player's knows what both players do.
    pub(super) fn face(&self, seat: Option<Side>, slot: Slot) -> Option<Face<'_>> {
        self[slot].status.contains(seat.map_or(Status::SEEN, Status::seen_by)).then(|| Face(self.def(slot)))
    }

    pub(super) fn ability_view(&self, id: AbilityId) -> AbilityView<'_> {
        AbilityView { library: self.library(), id }
    }

    pub(super) fn card_view(&self, seat: Option<Side>, slot: Slot) -> CardView<'_> {
        let (card, face) = (&self[slot], self.face(seat, slot));
        let on_table = card.zone == Zone::Play || card.zone.is_scored();
        let shown_type =
            face.filter(|_| on_table || self.encountered() == Some(slot)).and_then(|_| self.card_type(slot));
        let stat = |stat, applies: bool| (shown_type.is_some() && applies).then(|| self.stat(slot, stat));
        let (agenda, encountered) = (shown_type == Some(CardType::Agenda), self.encountered() == Some(slot));
        let subroutines = if shown_type == Some(CardType::Ice) { self.subroutines(slot) } else { Default::default() };
        let subroutine = |subroutine: crate::abilities::subroutines::Subroutine| SubroutineView {
            text: self.ability_view(subroutine.ability),
            broken: encountered && self.has_status(subroutine, var::BROKEN),
            resolved: encountered && self.has_status(subroutine, var::RESOLVED),
        };
        let guests = on_table.then(|| self.hosted_on(self.object(slot))).into_iter().flatten();
        let reference = match self.reference(seat.unwrap_or(card.owner), slot) {
            CardRef::Pile { zone, .. } if face.is_none() => CardRef::Unseen(zone),
            reference => reference,
        };
        CardView {
            reference,
            face,
            faceup: card.is(Status::FACEUP),
            new: card.is(Status::NEW),
            flipped: card.is(Status::FLIPPED),
            counters: Counters(card.counters),
            strength: stat(Stat::Strength, self.def(slot).strength.is_some() && !agenda),
            requirement: stat(Stat::Requirement, agenda && card.zone == Zone::Play),
            points: stat(Stat::Points, agenda),
            subroutines: subroutines.into_iter().map(subroutine).collect(),
            hosted: guests.map(|guest| self.card_view(seat, guest)).collect(),
        }
    }

    fn pile_view(&self, seat: Option<Side>, zone: Zone, owner: Side) -> PileView<'_> {
        let cards = || self.pile(zone).iter().copied().filter(|&slot| self[slot].owner == owner);
        let mut known: Vec<_> =
            cards().filter(|&slot| self.face(seat, slot).is_some()).map(|slot| self.card_view(seat, slot)).collect();
        known.sort_by_key(|card| card.reference);
        PileView { count: cards().count(), known }
    }

    fn player_view(&self, seat: Option<Side>, side: Side) -> PlayerView<'_> {
        let view = |slot| self.card_view(seat, slot);
        let scored = self.pile(Zone::scored(side)).iter().copied().filter(|&slot| self[slot].place == Place::Pile);
        let adrift = |place| matches!(place, Place::Hosted(host) if self.live(host).is_none());
        let in_play = self.in_play(|card| {
            card.owner == side && (matches!(card.place, Place::Staging | Place::Played) || adrift(card.place))
        });
        PlayerView {
            identity: view(self.identity(side)),
            credits: self.players[side].credits,
            clicks: self.players[side].clicks,
            points: self.points(side),
            points_to_win: self.points_to_win(side),
            max_hand: self.player_figure(side, PlayerFigure::MaxHand, 0),
            hand: self.pile_view(seat, Zone::hand(side), side),
            deck: self.pile_view(seat, Zone::deck(side), side),
            discard: self.pile_view(seat, Zone::discard(side), side),
            set_aside: self.pile_view(seat, Zone::SetAside, side),
            removed: self.pile_view(seat, Zone::Removed, side),
            outside: if seat == Some(side) { self.pile_view(seat, Zone::Outside, side).known } else { Vec::new() },
            identity_copy: Some(self.identity_copy[side])
                .filter(|&copy| copy > 0 && (seat == Some(side) || self[self.identity(side)].is(Status::FLIPPED))),
            scored: scored.map(view).collect(),
            in_play: in_play.map(view).collect(),
        }
    }

    fn run_view(&self) -> Option<RunView> {
        let run = self.running()?;
        let inward =
            self.positions_of(run.server).take_while(|position| run.position.is_some_and(|at| at != position.id));
        let placed = run.position.is_some() || run.phase != crate::Phase::Initiation;
        Some(RunView {
            server: run.server,
            phase: run.phase,
            at: run.position.and_then(|position| self.ice_at(position)).map(|ice| self[ice].label),
            ice_ahead: if placed {
                inward.filter(|position| position.ice.is_some()).count()
            } else {
                self.protecting(run.server).count()
            },
            bad_publicity_fund: run.fund,
            successful: run.successful,
            accesses: run.accesses,
        })
    }

    fn effect_views(&self, seat: Option<Side>) -> Vec<EffectView<'_>> {
        let library = self.library();
        let chosen = |value| match value {
            Value::Server(server) => Some(server.to_string()),
            Value::Name(card) => Some(library[card].title.clone()),
            Value::Type(card_type) => Some(super::capitalised(card_type.word())),
            Value::Subtype(subtype) => Some(describe::subtype_name(subtype)),
            // 10.2.3b.
            Value::Card(card) => {
                self.live(card).filter(|&slot| self[slot].is(Status::INSTALLED)).map(|slot| self.name(seat, slot))
            }
            _ => None,
        };
        let view = |lingering: &crate::abilities::lingering::Lingering| {
            let bindings = self.bindings.iter().filter(|bound| bound.scope == lingering.context.scope);
            let mut chosen: Vec<String> = bindings.filter_map(|bound| chosen(bound.value)).collect();
            chosen.dedup();
            EffectView {
                source: Face(&library[library[lingering.ability].card]),
                text: self.ability_view(lingering.ability),
                chosen,
            }
        };
        self.lingering.iter().filter(|lingering| !lingering.retains).map(view).collect()
    }

    pub fn view(&self, seat: Option<Side>) -> View<'_> {
        let view = |slot| self.card_view(seat, slot);
        let server = |&server| ServerView {
            server,
            ice: self.protecting(server).map(view).collect(),
            root: self.root(server).map(view).collect(),
        };
        let clues = self.clues.iter().filter(|clue| seat == Some(clue.owner.other()));
        let mut clues: Vec<_> = clues
            .map(|it| ClueView { card: Face(&self.library()[it.def]), zones: it.zones.iter().collect() })
            .collect();
        clues.sort_by(|a, b| (a.card.index, &a.zones).cmp(&(b.card.index, &b.zones)));
        View {
            library: self.library(),
            seat,
            turn: self.turn,
            active_side: self.active_side,
            points_to_win: self.fixed.points_to_win,
            window: self.frames::<PaidWindow>().next().map(|(_, window)| window.kind),
            corp: self.player_view(seat, Side::Corp),
            runner: self.player_view(seat, Side::Runner),
            bad_publicity: self.all_bad_publicity(0),
            tags: self.all_tags(0),
            core_damage: self.core_damage,
            link: self.player_figure(Side::Runner, PlayerFigure::Link, 0),
            free_memory: self.free_memory(0),
            mark: self.mark,
            servers: self.state.servers.iter().map(server).collect(),
            rig: self.in_play(|card| card.place == Place::Rig).map(view).collect(),
            run: self.run_view(),
            encounter: self.encountered().map(view),
            accessed: self.accessed().map(view),
            trace: self
                .frames::<Trace>()
                .next()
                .map(|(_, it)| TraceView { base: it.base, corp_bid: it.bids[Side::Corp] }),
            effects: self.effect_views(seat),
            clues,
            waiting_for: self.asked.map(|(side, _)| side),
            prompt: self
                .asked
                .filter(|&(side, _)| seat == Some(side))
                .map(|(side, question)| self.prompt(side, question)),
            outcome: self.ending.map(Ending::outcome),
        }
    }
}
