//! Putting a question and answering it (15).

use serde::{Deserialize, Serialize};

use super::{Answer, Claim, Connective, Promise, Question, Topic};
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::{LAST_TURN, State, traitor_cards};
use crate::{Card, Class, Commander, Decision, Faction, Factions, Happening, Leader, Move, Phase, Territory};

const MOST_SPICE_ASKED: u8 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Trance {
    pub asker: Faction,
    target: Faction,
    question: Question,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stage {
    Topic,
    Claim(Topic),
    HowMany(Territory),
    Extend,
    Answer,
}

impl Trance {
    /// A question is private until it is put.
    pub fn as_others_see_it(self) -> Self {
        if self.stage == Stage::Answer {
            self
        } else {
            Self { question: Question::default(), stage: Stage::Topic, ..self }
        }
    }

    fn is_open(self, topic: Topic, state: &State) -> bool {
        let alone = self.question.claims().next().is_none();
        match topic {
            Topic::Cards | Topic::Traitors | Topic::Spice => true,
            Topic::Prediction => self.target == Faction::BeneGesserit,
            Topic::Plan => alone && state.battle.side(self.target).is_some() && !state.battle.revealed,
            Topic::Shipment => {
                let declared =
                    state.stack.iter().any(|frame| matches!(frame, Frame::Journey(it) if it.mover == self.target));
                alone && state.phase == Phase::Shipment && state.shipping.may_yet_ship(self.target) && !declared
            }
            Topic::Spoken => alone && !state[self.asker].this_turn.balked,
        }
    }

    fn offer_claims(self, topic: Topic, state: &State, options: &mut Vec<Move>) {
        let cards = || state.designs();
        let claims: Vec<Claim> = match topic {
            Topic::Cards => {
                cards().map(Claim::Holds).chain(Class::ALL.iter().copied().map(Claim::HoldsClass)).collect()
            }
            Topic::Traitors => traitor_cards(state.rules, state.seated).map(Claim::HasTraitor).collect(),
            Topic::Spice => {
                (1..=MOST_SPICE_ASKED).flat_map(|it| [Claim::SpiceAtLeast(it), Claim::SpiceAtMost(it - 1)]).collect()
            }
            Topic::Prediction => {
                let factions = state.seated.without(self.target).iter().map(Claim::PredictedFaction);
                factions.chain((1..=LAST_TURN).map(Claim::PredictedTurn)).collect()
            }
            Topic::Plan => {
                let fighter = state.battle.side(self.target).map_or(self.target, |side| side.fighter());
                let forces = state.most_possible(fighter, state[fighter].within(state.battlefield()));
                let leaders = Leader::of(self.target)
                    .chain(state.leaders.retained(self.target))
                    .map(Commander::Leader)
                    .chain([Commander::Nobody])
                    .map(Claim::Fields);
                let played = cards().filter(|it| it.fits_weapon_slot() || it.fits_defense_slot()).map(Claim::Plays);
                let dials = (1..=2 * (forces.count() + forces.elite))
                    .filter(|it| state.is_advanced() || fighter.sheet().half_strength || it % 2 == 0);
                let supports = (1..=forces.count()).filter(|_| state.is_advanced()).map(Claim::SupportsAtLeast);
                let classes = Class::of_plans().map(Claim::PlaysClass);
                leaders.chain(classes).chain(played).chain(dials.map(Claim::DialsAtLeast)).chain(supports).collect()
            }
            Topic::Shipment | Topic::Spoken => return options.extend(Territory::all().map(Move::Territory)),
        };
        options.extend(claims.into_iter().map(Move::Claim));
    }

    /// The promise that an answer would make, if the question is about the future.
    fn promise(self, state: &State, yes: bool) -> Option<Promise> {
        let claim = self.question.claims().next().filter(|&it| it != Claim::Spoken)?;
        claim.truth(state, self.target).is_none().then_some(Promise { faction: self.target, claim, yes })
    }

    fn may_answer(self, state: &State, yes: bool) -> bool {
        match self.promise(state, yes) {
            Some(promise) => {
                let mut means = state.means(self.target);
                means.promises.push(promise);
                state.can_keep(self.target, &means)
            }
            None => self.question.truth(state, self.target).is_none_or(|truth| truth == yes),
        }
    }

    fn adding(self, claim: Claim, state: &State) -> Self {
        let question = self.question.with(claim);
        let may_grow = claim.truth(state, self.target).is_some() && question.claims.contains(&None);
        Self { question, stage: if may_grow { Stage::Extend } else { Stage::Answer }, ..self }
    }

    fn conclude(self, game: &mut Machine, answer: Answer) {
        game.announce(Happening::Answered { faction: self.target, answer });
        if answer == Answer::Unknown {
            game[self.asker].this_turn.balked = true;
            return;
        }
        game.discard(self.asker, Card::Truthtrance);
        let promise = self.promise(game, answer == Answer::Yes);
        game.promises.extend(promise);
    }
}

impl Procedure for Trance {
    fn asked(self, _state: &State) -> Factions {
        Factions::only(if self.stage == Stage::Answer { self.target } else { self.asker })
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        let Self { asker, target, question, .. } = self;
        Some(match self.stage {
            Stage::Topic => Decision::Topic { target },
            Stage::Claim(Topic::Shipment) => Decision::AskWhere { target },
            Stage::Claim(_) => Decision::Claim { target },
            Stage::HowMany(territory) => Decision::AskHowMany { target, territory },
            Stage::Extend => Decision::Extend { target, question },
            Stage::Answer => Decision::Answer { asker, question },
        })
    }

    fn offer(self, state: &State, _faction: Faction, options: &mut Vec<Move>) {
        use Topic::*;
        match self.stage {
            Stage::Topic => {
                let topics = [Cards, Traitors, Spice, Prediction, Plan, Shipment, Spoken];
                options.extend(topics.into_iter().filter(|&it| self.is_open(it, state)).map(Move::Topic));
            }
            Stage::Claim(topic) => self.offer_claims(topic, state, options),
            Stage::HowMany(_) => options.extend((1..=Faction::FORCES.into()).map(Move::Amount)),
            Stage::Extend => {
                options.push(Move::Accept);
                let fits = |&it: &Connective| self.question.claims().count() == 1 || it == self.question.connective;
                options.extend([Connective::And, Connective::Or].into_iter().filter(fits).map(Move::Join));
            }
            Stage::Answer => {
                let answers = [(Answer::Yes, true), (Answer::No, false)].into_iter();
                options.extend(answers.filter(|it| self.may_answer(state, it.1)).map(|it| Move::Answer(it.0)));
                if self.question.claims().eq([Claim::Spoken]) {
                    options.push(Move::Answer(Answer::Unknown));
                }
            }
        }
    }

    fn answer(self, game: &mut Machine, _faction: Faction, choice: Move) {
        let next = match (self.stage, choice) {
            (_, Move::Answer(answer)) => return self.conclude(game, answer),
            (_, Move::Topic(Topic::Spoken)) => self.adding(Claim::Spoken, game),
            (_, Move::Topic(topic)) => Self { stage: Stage::Claim(topic), ..self },
            (_, Move::Claim(claim)) => self.adding(claim, game),
            (_, Move::Territory(territory)) => Self { stage: Stage::HowMany(territory), ..self },
            (Stage::HowMany(territory), Move::Amount(count)) => {
                self.adding(Claim::Ships { territory, at_least: count as u8 }, game)
            }
            (_, Move::Join(connective)) => {
                Self { question: Question { connective, ..self.question }, stage: Stage::Topic, ..self }
            }
            _ => Self { stage: Stage::Answer, ..self },
        };
        if next.stage == Stage::Answer {
            game.announce(Happening::Asked { faction: self.asker, target: self.target, question: next.question });
        }
        game.push(next);
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        let held = state[self.asker].hand.contains(&Card::Truthtrance);
        require(held && state.seated.without(self.asker).contains(self.target), "15.1", "no such question can be asked")
    }
}

impl State {
    #[inline]
    pub fn offer_truthtrance(&self, faction: Faction, options: &mut Vec<Move>) {
        // No promise needs this card.
        if self.has_free(faction, Card::Truthtrance) {
            options.extend(self.seated.without(faction).iter().map(Move::Truthtrance));
        }
    }
}

impl Machine<'_, '_> {
    pub(super) fn begin_trance(&mut self, asker: Faction, target: Faction) {
        self.announce(Happening::TruthtranceBegun { faction: asker, target });
        self.push(Trance { asker, target, question: Question::default(), stage: Stage::Topic });
    }
}
