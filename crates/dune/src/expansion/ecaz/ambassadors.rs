//! Ambassadors (28.1 to 28.3).

use serde::{Deserialize, Serialize};

use super::ECAZ;
use crate::expansion::{Point, offer_consent};
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::phases::Journey;
use crate::state::State;
use crate::{
    Decision, Errand, Faction, Factions, Happening, Locations, Move, Purpose, Response, Revival, Sight, Source,
    Territory, Way,
};

const DRAWN: usize = 5;
const EMPEROR_GIFT: u16 = 5;
const CARD_PRICE: u16 = 3;
const MOST_REVIVED: u8 = 4;

/// Every token but Ecaz's own.
fn envoys() -> Factions {
    Faction::EVERY.into_iter().filter(|&it| it != ECAZ && it != Faction::Moritani).collect()
}

/// An Ambassador, from an entry until its effect is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Embassy {
    entrant: Faction,
    /// Ecaz, or the ally to whom it gives the effect.
    user: Faction,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stage {
    Trigger {
        territory: Territory,
        token: Faction,
    },
    Mimic {
        among: Factions,
    },
    /// These four are Ecaz's own token.
    Own,
    Consent,
    Refused,
    Lend,
    BuyCard,
    Revive,
}

impl Embassy {
    fn then(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }

    fn trigger(self, game: &mut Machine, token: Faction) {
        let ecaz = &mut game.ecaz;
        let in_hand = ecaz.supply | ecaz.used | ecaz.placed.iter().map(|it| it.1).collect();
        let among = (envoys() - in_hand).without(Faction::BeneGesserit);
        ecaz.placed.retain(|it| it.1 != token);
        if token == ECAZ { &mut ecaz.supply } else { &mut ecaz.used }.insert(token);
        game.announce(Happening::AmbassadorUsed { token, user: self.user });
        if token == Faction::BeneGesserit {
            game.ecaz.gone.insert(token);
            game.push(self.then(Stage::Mimic { among }));
        } else {
            self.take_effect(game, token);
        }
        if game.ecaz.used.len() >= DRAWN {
            game.draw_ambassadors();
        }
    }

    fn take_effect(self, game: &mut Machine, token: Faction) {
        let Self { entrant, user, .. } = self;
        match token {
            Faction::Ecaz => game.push(self.then(Stage::Own)),
            Faction::Atreides => {
                let hand = game[entrant].hand.clone();
                game.show_cards(user, entrant, &hand);
            }
            Faction::Choam => game.ask_for_card(user, Errand::Cash),
            Faction::Emperor => game.gain(user, EMPEROR_GIFT, Source::Ambassador),
            Faction::Fremen => game.push(Journey::new(user, Way::Transfer)),
            Faction::Guild => game.push(Journey::new(user, Way::Envoy)),
            Faction::Harkonnen => {
                let traitors = game[entrant].traitors.clone();
                if let Some(&leader) = game.chance.other.roll().pick(&traitors) {
                    game.show([user], Sight::TraitorOf { faction: entrant, leader });
                }
            }
            Faction::Ixians => game.ask_for_card(user, Errand::Cycle),
            Faction::Richese => game.push(self.then(Stage::BuyCard)),
            Faction::Tleilaxu => game.push(self.then(Stage::Revive)),
            Faction::BeneGesserit | Faction::Moritani => {}
        }
    }
}

impl Procedure for Embassy {
    fn asked(self, _state: &State) -> Factions {
        Factions::only(if self.stage == Stage::Consent { self.entrant } else { self.user })
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        let entrant = self.entrant;
        Some(match self.stage {
            Stage::Trigger { token, .. } => Decision::Ambassador { token, entrant },
            Stage::Mimic { .. } => Decision::Mimic,
            Stage::Own | Stage::Refused => Decision::Embassy { entrant },
            Stage::Consent => Decision::Alliance { with: ECAZ },
            Stage::Lend => Decision::LendDuke { to: entrant },
            Stage::BuyCard => Decision::BuyCard,
            Stage::Revive => Decision::FreeRevival,
        })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        match self.stage {
            Stage::Trigger { token, .. } => {
                offer_consent(true, options);
                options.extend(state[ECAZ].ally.filter(|_| token != ECAZ).map(Move::Faction));
            }
            Stage::Mimic { among } => options.extend(among.iter().map(Move::Faction)),
            Stage::Own | Stage::Refused => {
                offer_consent(state.is_duke_free_for(ECAZ), options);
                let are_free = state[ECAZ].ally.or(state[self.entrant].ally).is_none();
                options.extend((are_free && self.stage == Stage::Own).then_some(Move::Propose(self.entrant)));
            }
            Stage::Consent => offer_consent(true, options),
            Stage::Lend => offer_consent(state.is_duke_free_for(self.entrant), options),
            Stage::BuyCard => offer_consent(state.has_room(faction) && state.can_spare(faction, CARD_PRICE), options),
            Stage::Revive => {
                options.push(Move::Pass);
                let revivals = state.revivable(faction, MOST_REVIVED).filter(|&it| it != Revival::KwisatzHaderach);
                options.extend(revivals.map(Move::Revive));
            }
        }
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        match (self.stage, choice) {
            (Stage::Consent, Move::Pass) => {
                game.announce(Happening::Declined { faction });
                game.push(self.then(Stage::Refused));
            }
            (_, Move::Pass) => {}
            (Stage::Trigger { token, .. }, Move::Faction(user)) => Self { user, ..self }.trigger(game, token),
            (Stage::Trigger { token, .. }, _) => self.trigger(game, token),
            (_, Move::Faction(token)) => {
                game.announce(Happening::AmbassadorUsed { token, user: faction });
                self.take_effect(game, token);
            }
            (_, Move::Propose(to)) => {
                game.announce(Happening::Proposed { faction, to });
                game.push(self.then(Stage::Consent));
            }
            (_, Move::Revive(revival)) => game.revive(faction, revival),
            (Stage::Consent, _) => {
                game.ally(ECAZ, faction);
                game.push(self.then(Stage::Lend));
            }
            (Stage::Lend, _) => game.hand_duke_to(Some(self.entrant)),
            (Stage::BuyCard, _) => {
                game.pay(faction, CARD_PRICE, Purpose::Card);
                game.draw(faction);
            }
            _ => game.hand_duke_to(Some(ECAZ)),
        }
    }

    fn validate(self, state: &State, below: &[Frame]) -> Verdict {
        let entered = matches!(below.last(), Some(Frame::Cue(it)) if matches!(it.point, Point::Entry { entrant, .. } if entrant == self.entrant));
        let is_there = !matches!(self.stage, Stage::Trigger { territory, token } if state.ambassador_for(self.entrant, territory) != Some(token));
        let is_user = state.seated.contains(ECAZ) && state.side_of(ECAZ).contains(self.user) && self.entrant != ECAZ;
        require(entered && is_there && is_user, "28.2", "no such Ambassador has been met")
    }
}

impl State {
    pub(in crate::expansion) fn ecaz_responses(&self) -> Vec<Response> {
        let taken = self.ecaz.placed.iter().map(|it| it.0).collect();
        let open = self.strongholds() - taken - self.stormy().territories();
        let placements = |token| open.iter().map(move |territory| Response::EcazPlacement { token, territory });
        self.ecaz.supply.iter().flat_map(placements).collect()
    }

    /// What declaring an ability commits its owner to pay.
    pub fn price_of(&self, response: Response) -> u16 {
        if let Response::EcazPlacement { .. } = response { u16::from(self[ECAZ].this_turn.envoys) + 1 } else { 0 }
    }

    /// The token that a faction's fighters would set off in a territory.
    pub fn ambassador_for(&self, entrant: Faction, territory: Territory) -> Option<Faction> {
        let (_, token) = *self.ecaz.placed.iter().find(|it| it.0 == territory)?;
        (token != entrant && !self.side_of(ECAZ).contains(entrant)).then_some(token)
    }
}

impl Machine<'_, '_> {
    pub fn draw_ambassadors(&mut self) {
        let mut pool: Vec<Faction> = (envoys() - self.ecaz.gone).iter().collect();
        self.chance.other.roll().shuffle(&mut pool);
        let tokens = pool.into_iter().take(DRAWN).collect();
        let own = if self.ecaz.placed.is_empty() { Factions::only(ECAZ) } else { Factions::NONE };
        (self.ecaz.supply, self.ecaz.used) = (own | tokens, Factions::NONE);
        self.announce(Happening::AmbassadorsDrawn { tokens });
    }

    pub fn place_ambassador(&mut self, token: Faction, territory: Territory) {
        self.pay(ECAZ, self.price_of(Response::EcazPlacement { token, territory }), Purpose::Ambassador);
        self[ECAZ].this_turn.envoys = self[ECAZ].this_turn.envoys.saturating_add(1);
        self.ecaz.supply.remove(token);
        self.ecaz.placed.push((territory, token));
        self.announce(Happening::AmbassadorPlaced { token, territory });
    }

    /// A storm or an explosion sends them back to the supply.
    #[inline]
    pub fn scatter_ambassadors(&mut self, area: Locations) {
        while let Some((_, token)) = self.ecaz.placed.remove_first(|it| area.contains(it.0.site())) {
            self.ecaz.supply.insert(token);
            self.announce(Happening::AmbassadorLost { token });
        }
    }

    pub fn meet_ambassador(&mut self, point: Point) {
        if let Point::Entry { entrant, territory } = point
            && let Some(token) = self.ambassador_for(entrant, territory)
            && self[entrant].occupied().contains(territory)
        {
            self.push(Embassy { entrant, user: ECAZ, stage: Stage::Trigger { territory, token } });
        }
    }
}
