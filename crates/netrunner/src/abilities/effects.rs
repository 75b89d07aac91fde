//! Carries out each verb of the card language. The work itself is in `operations` and `run`.

use rulebound_cardlang::{CardType, Destination, Effect, EventKind, Holder, Number, Side, Target, Verb, Zone};
use rulebound_core::List;

use super::resolve::{Resolve, Stage};
use crate::event::{Chosen, Event, Fact};
use crate::machine::Machine;
use crate::question::Question;
use crate::state::{Board, Both, Ending, Object, Objects, Server, Slot, Status, Value, var};

impl Board {
    /// The two cards of a swap, if they can still be exchanged.
    fn swap_pair(&self, work: &Resolve, first: &Target, second: Option<&Target>) -> Option<(Slot, Slot)> {
        let env = work.env();
        let mut cards = self.targeted(first, &env);
        if let Some(second) = second {
            cards.truncate(1);
            cards.extend(self.targeted(second, &env));
        }
        let (first, second) = (cards.first()?.slot, cards.get(1)?.slot);
        self.can_swap(first, second).then_some((first, second))
    }

    /// An effect as data: what it is expected to do, in the form that interrupts can edit (9.9.2).
    pub fn expected_events(&self, work: &Resolve, effect: &Effect) -> List<Event, 4> {
        let (env, cause) = (work.env(), work.cause(effect.who));
        let moving = |slot, to| Event { to, ..self.about(EventKind::Move, slot, cause) };
        let mut events = List::new();
        match &effect.verb {
            Verb::Gain(token, amount) => events.push(cause.gain(*token, self.number(amount, &env))),
            Verb::Damage(kind, amount) => events.push(cause.damage(*kind, self.number(amount, &env))),
            Verb::Draw { amount, up_to, .. } => {
                let amount = |side| {
                    if *up_to { self.bound_number(cause.scope, var::draws(side)) } else { self.number(amount, &env) }
                };
                events.extend(
                    self.drawers(work, effect).map(|side| cause.by(side).event(EventKind::Draw).amount(amount(side))),
                );
            }
            Verb::Trash(target) => {
                events.extend(self.targeted(target, &env).iter().filter_map(|card| self.trashing(card.slot, cause)));
            }
            Verb::Add(target, destination) => {
                let cards = self.targeted(target, &env);
                events.extend(cards.iter().map(|card| moving(card.slot, self.zone_for(card.slot, *destination))));
            }
            Verb::Swap(first, second) => {
                if let Some((first, second)) = self.swap_pair(work, first, second.as_ref()) {
                    events.extend([moving(first, self[second].zone), moving(second, self[first].zone)]);
                }
            }
            Verb::Steal(target) => {
                let stealable = |&slot: &Slot| {
                    self.is_type(slot, CardType::Agenda)
                        && !self[slot].zone.is_scored()
                        && self.permits_for(EventKind::Steal, slot, cause).is_ok()
                };
                let cards = self.targeted(target, &env);
                events.extend(
                    cards.iter().map(|card| card.slot).filter(stealable).map(|slot| moving(slot, Zone::RunnerScored)),
                );
            }
            Verb::EndRun => {
                events.push(Event { server: self.running().map(|run| run.server), ..cause.event(EventKind::EndRun) })
            }
            _ => {}
        }
        events
    }

    /// Who draws by an effect, the active player first.
    pub fn drawers(&self, work: &Resolve, effect: &Effect) -> impl Iterator<Item = Side> + use<> {
        let (both, own) = (matches!(effect.verb, Verb::Draw { both: true, .. }), work.player(effect.who));
        [self.active_side, self.active_side.other()].into_iter().filter(move |&side| both || side == own)
    }

    pub fn zone_for(&self, slot: Slot, destination: Destination) -> Zone {
        match destination {
            Destination::Hand => Zone::hand(self[slot].owner),
            Destination::DeckTop | Destination::DeckBottom | Destination::DeckShuffled => Zone::deck(self[slot].owner),
            Destination::Scored(side) => Zone::scored(side),
            Destination::Removed => Zone::Removed,
        }
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    #[inline(never)]
    pub fn perform(&mut self, work: &Resolve, effect: &Effect) {
        let side = work.player(effect.who);
        match effect.verb {
            Verb::ChooseServer(_)
            | Verb::ChooseName(_)
            | Verb::ChooseNumber(..)
            | Verb::ChooseType(_)
            | Verb::MoveUpgrade { .. }
            | Verb::ChooseSubroutine(_)
            | Verb::ChooseSubtype { .. }
            | Verb::SetCopy(_)
            | Verb::Redirect(_)
            | Verb::Attack(_)
            | Verb::AccessIn(..)
            | Verb::Breach(_) => return self.ask(side, Question::Choice),
            Verb::GainSubroutines { ref from, .. } => return self.gain_subroutines(*work, from),
            Verb::TakeAction { click_less, .. } => return self.grant_action(*work, side, click_less),
            Verb::Sabotage(_) => return self.ask(Side::Corp, Question::Sabotage),
            _ => {}
        }
        self.begin("9.1.2", "resolve an instruction");
        self.resolve_from(work.at, Stage::Waiting);
        if let (Verb::Gain(token, amount), None) = (&effect.verb, effect.result)
            && self.imminent.is_empty()
        {
            return self.gain(*token, work.cause(effect.who).gain(*token, self.number(amount, &work.env())));
        } else if let (&Verb::Lose(token, _), Some(result)) = (&effect.verb, effect.result) {
            let before = self.held(token, side);
            self.carry_out(work, effect);
            let lost = before - self.held(token, side);
            return self.rebind(work.context.scope, result, [Value::Number(lost)]);
        }
        let affected = if effect.verb.expected().is_empty() {
            self.carry_out(work, effect)
        } else {
            self.carry_out_as_edited(work, effect)
        };
        if let Some(result) = effect.result {
            let cards: Objects = affected.iter().map(|card| self.object(card.slot)).collect();
            self.rebind(work.context.scope, result, cards.into_iter().map(Value::Card));
        }
    }

    /// The verbs that interrupts can see coming. Returns the cards affected.
    fn carry_out_as_edited(&mut self, work: &Resolve, effect: &Effect) -> Objects {
        let cause = work.cause(effect.who);
        let (mut settled, mut affected) = (List::<_, 4>::new(), Objects::new());
        for &event in &self.expected_events(work, effect) {
            let Some(edited) = self.settle_imminent(event) else { continue };
            affected.extend(edited.event.subject);
            settled.push(edited);
        }
        match &effect.verb {
            Verb::Draw { .. } => {
                let amount =
                    |side| settled.iter().find(|it| it.event.actor == Some(side)).map_or(0, |it| it.event.amount);
                self.start_draw(Both(Side::BOTH.map(amount)), cause);
            }
            Verb::Add(target, destination) => self.add_cards(&settled, target, *destination, cause),
            Verb::Steal(_) => settled.iter().for_each(|entry| self.steal(entry)),
            Verb::Swap(..) => match settled.as_slice() {
                [first, second] => self.swap(first, second, cause),
                _ => affected.clear(),
            },
            verb => {
                for event in settled.iter().map(|it| it.event) {
                    match verb {
                        Verb::Gain(token, _) => self.gain(*token, event),
                        Verb::Damage(..) => affected = self.damage(event),
                        Verb::Trash(_) => self.trash(event, cause),
                        _ => self.end_run(event),
                    }
                }
            }
        }
        affected
    }

    /// The other verbs. Returns the cards affected.
    fn carry_out(&mut self, work: &Resolve, effect: &Effect) -> Objects {
        let (env, cause, side) = (work.env(), work.cause(effect.who), work.player(effect.who));
        let (mut first, mut second) = (Objects::new(), Objects::new());
        for (target, found) in effect.verb.targets().into_iter().zip([&mut first, &mut second]) {
            if let Some(target) = target {
                self.collect_targeted(target, &env, found);
            }
        }
        let slots = || first.iter().map(|card| card.slot);
        let number = |board: &Board, number: &Number| board.number(number, &env);
        match &effect.verb {
            Verb::Gain(token, amount) => self.gain(*token, cause.gain(*token, number(self, amount))),
            Verb::Lose(token, amount) => self.lose(*token, number(self, amount), cause),
            Verb::Place { counter, amount, load, .. } => {
                let amount = number(self, amount);
                for slot in slots() {
                    self[slot].loaded |= u8::from(*load) << *counter as u8;
                    self.place_counters(slot, *counter, amount, cause);
                }
            }
            Verb::Remove { counter, amount, .. } => {
                let amount = number(self, amount);
                slots().for_each(|slot| _ = self.remove_counters(slot, *counter, amount, cause));
            }
            Verb::Take { counter, amount, .. } => self.take_counters(&first, *counter, number(self, amount), cause),
            Verb::MoveCounters { counter, amount, .. } => {
                if let Some(to) = second.first() {
                    let amount = number(self, amount);
                    let moved = slots().map(|slot| self.remove_counters(slot, *counter, amount, cause)).sum();
                    self.place_counters(to.slot, *counter, moved, cause);
                }
            }
            Verb::Score(_) => slots().take(1).for_each(|slot| {
                if self.may_score(slot).is_ok() {
                    self.start_score(slot)
                }
            }),
            Verb::Win => self.end_game(Ending::Ability(side)),
            Verb::Advance(_) => slots().for_each(|slot| self.advance(slot, cause)),
            Verb::Charge(_) => slots().for_each(|slot| self.charge(slot, cause)),
            Verb::Purge => self.purge(cause),

            Verb::AddAsAgenda { side, points, .. } => {
                let points = number(self, points);
                slots().for_each(|slot| self.add_as_agenda(slot, *side, points, cause));
            }
            Verb::Host { facedown, .. } => {
                if let Some(host) = second.first() {
                    slots().for_each(|slot| self.host(slot, host.slot, !facedown, cause));
                }
            }
            Verb::HostAsCondition { abilities, .. } => {
                if let Some(host) = slots().next() {
                    self.become_condition(work.context, host, abilities);
                }
            }
            Verb::Look(_) => {
                self.in_public_order(&first).iter().for_each(|it| self.show(side, it.slot, cause.scope, true))
            }
            Verb::Reveal(_) => self.reveal(&first, EventKind::Reveal, cause),
            Verb::Expose(_) => {
                let unrezzed: Objects = first.iter().copied().filter(|it| self[it.slot].is_unrezzed()).collect();
                self.reveal(&unrezzed, EventKind::Expose, cause);
            }
            Verb::Search(_) => self.start_search(),
            Verb::Shuffle(side) => self.shuffle(*side),
            Verb::ArrangeDeck(owner, count) => self.start_deck_arrangement(*owner, number(self, count), cause),
            Verb::PutAside { facedown, .. } => slots().for_each(|slot| self.put_aside(slot, !facedown, cause)),
            Verb::ArrangeAside(cards) => self.start_aside_arrangement(&self.live_cards(cards, &env), cause),
            Verb::MoveIce { innermost, server, .. } => {
                if let Some(&server) = self.servers(server, &env).first() {
                    slots().for_each(|ice| self.move_ice(ice, server, *innermost, cause));
                }
            }
            Verb::ArrangeIce(servers) => {
                if let Some(&server) = self.servers(servers, &env).first() {
                    self.start_ice_arrangement(server, cause);
                }
            }
            Verb::Forfeit(_) => slots().for_each(|slot| self.forfeit(slot, cause)),
            Verb::Install(_) => {
                let terms = self.install_terms(work, effect);
                if let Some(slot) = slots().find(|&slot| self.may_install(slot, &terms).is_ok()) {
                    self.start_install(slot, cause);
                }
                // The install's frame binds the result, if the card gets as far as being installed.
                return Objects::new();
            }
            Verb::Play(_, terms) => {
                let terms = self.fix_terms(terms, &env);
                if let Some(slot) = slots().find(|&slot| self.may_play(slot, terms, cause).is_ok()) {
                    self.start_play(slot, terms, cause);
                }
            }
            Verb::Rez(_, terms) => {
                let terms = self.fix_terms(terms, &env);
                slots().rev().for_each(|slot| self.start_rez(slot, terms, cause));
            }
            Verb::Derez(_) => slots().for_each(|slot| self.derez(slot, cause)),
            Verb::TurnFaceup(_) => slots().for_each(|slot| self.turn_face(slot, true, cause)),
            Verb::TurnFacedown(_) => {
                self.in_public_order(&first).iter().for_each(|it| self.turn_face(it.slot, false, cause))
            }
            Verb::Flip => {
                let identity = self.identity(side);
                self[identity].status ^= Status::FLIPPED;
                self.emit_about(EventKind::Flip, identity, cause);
            }
            Verb::SwitchIdentity(_) => slots().take(1).for_each(|slot| self.switch_identity(slot, side, cause)),

            Verb::Run { .. } => self.start_run(None, cause),
            Verb::JackOut => self.jack_out(cause),
            Verb::Encounter(_) => slots().take(1).for_each(|ice| self.start_encounter(ice, true)),
            Verb::MoveRunner { encounter, .. } => slots().take(1).for_each(|ice| self.move_runner(ice, *encounter)),
            Verb::Bypass => _ = self.bypass(cause),
            Verb::Break { var, .. } => _ = self.break_announced(*var, cause),
            Verb::Access(_) if first.len() > 1 => self.start_listed_accesses(&first, cause),
            Verb::Access(_) => slots().for_each(|slot| self.start_access(slot)),
            Verb::MustTrash { by_trash_cost } => self.demand_trash(*by_trash_cost),
            Verb::AccessMore(amount) => self.raise_access_limit(number(self, amount)),
            Verb::IdentifyMark if self.mark.is_none() => {
                let mark = Server::CENTRAL[self.other_chance.roll().below(Server::CENTRAL.len())];
                self.mark = Some(mark);
                self.past.mark_set = self.past.now();
                self.report(Fact::Chose(side, Chosen::Mark(mark)));
            }
            Verb::IdentifyMark => {}
            Verb::Choose(_) => slots().for_each(|slot| self.report(Fact::Chose(side, Chosen::Card(slot)))),

            Verb::ResolveSubroutine(var) => {
                let chosen: List<Value, 2> = self.bound(cause.scope, *var).collect();
                if let [Value::Subroutine(subroutine), Value::Source(ice, here)] = *chosen.as_slice() {
                    self.resolve_subroutine(ice, subroutine, here);
                }
            }
            Verb::Retrigger(kind, _) => self.retrigger(*kind, &first),
            Verb::CopySubroutines { ice, period } => {
                self.live_cards(ice, &env).into_iter().for_each(|ice| self.copy_subroutines(ice, *period));
            }
            Verb::Modify { holder, stat, amount, period } => {
                let holders = match holder {
                    Holder::Cards(cards) => self.live_cards(cards, &env),
                    Holder::Player(side) => [self.object(self.identity(*side))].into_iter().collect(),
                };
                let amount = number(self, amount);
                holders.into_iter().for_each(|holder: Object| self.modify(holder, *stat, amount, *period));
            }
            Verb::Linger { lifetime, abilities } => self.linger(work.context, *lifetime, abilities),
            Verb::EndActionPhase => self.force_action_phase_end(side),
            Verb::Prevent(_)
            | Verb::Increase(_)
            | Verb::Reduce(_)
            | Verb::SetAmount(_)
            | Verb::ArriveWith(..)
            | Verb::Instead(_) => {
                self.edit_imminent(work, &effect.verb);
            }

            // These go through `perform` or `carry_out_as_edited`.
            Verb::Draw { .. }
            | Verb::Damage(..)
            | Verb::Trash(_)
            | Verb::Add(..)
            | Verb::Swap(..)
            | Verb::EndRun
            | Verb::Sabotage(_)
            | Verb::Redirect(_)
            | Verb::Breach(_)
            | Verb::ChooseServer(_)
            | Verb::ChooseSubroutine(_)
            | Verb::ChooseName(_)
            | Verb::ChooseNumber(..)
            | Verb::ChooseType(_)
            | Verb::MoveUpgrade { .. }
            | Verb::Steal(_)
            | Verb::TakeAction { .. }
            | Verb::ChooseSubtype { .. }
            | Verb::SetCopy(_)
            | Verb::Attack(_)
            | Verb::AccessIn(..)
            | Verb::GainSubroutines { .. } => {}
        }
        first
    }
}
