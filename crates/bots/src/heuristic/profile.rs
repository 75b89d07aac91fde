//! What a card is for, read once from its figures and abilities.

use std::cell::OnceCell;

use rulebound_cardlang::{
    AbilityDef, AbilityId, AbilityKind, CardDef, Cards, Change, Condition, Counter, Declaration, EventKind, Holder,
    Library, Number, Op, PlayerFigure, Stat, Subtype, Timing, Token, Verb,
};

// What an installed card's abilities are worth over a game, in credits.
const STOCKED_CREDIT: f32 = 0.7;
const EACH_TURN_ABILITY: f32 = 3.0;
const TRIGGERED_ABILITY: f32 = 2.5;
const EXTRA_ACCESS_ABILITY: f32 = 5.0;
const REPLACEMENT_ABILITY: f32 = 5.5;
const PAID_ABILITY: f32 = 1.5;
const DECLARATION: f32 = 1.8;

/// The guess for an amount that depends on the game.
const TYPICAL_AMOUNT: i32 = 2;

#[derive(Debug, Default)]
pub struct Profile {
    /// What having it installed and active is worth, apart from breaking ice.
    pub utility: f32,
    /// The credits that it is loaded with on arrival.
    pub stock: i32,
    /// The credits that playing it gains.
    pub payout: i32,
    pub memory_given: i32,
    /// It does something as each turn begins.
    pub ticks: bool,
    /// Its hosted credits can be spent on anything.
    pub spendable: bool,
    pub advanceable: bool,
    pub punishes_tags: bool,
    pub ends_run: bool,
    /// The most damage that one of its abilities does, other than a subroutine.
    pub damage: i32,
    /// It is trashed for having broken a subroutine.
    pub fragile: bool,
    pub breaks: Vec<BreakAbility>,
    /// Raises its own strength.
    pub boost: Option<AbilityId>,
    /// Lowers the encountered ice's strength.
    pub weaken: Option<AbilityId>,
    pub on_encounter: Vec<AbilityId>,
    pub on_approach_server: Vec<AbilityId>,
    pub on_access: Vec<AbilityId>,
    pub on_breach: Vec<AbilityId>,
}

#[derive(Clone, Copy, Debug)]
pub struct BreakAbility {
    pub ability: AbilityId,
    pub reach: Reach,
}

/// The ice that an ability can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Ice of this subtype, or of any, that is no stronger than the card.
    Interface(Option<Subtype>),
    Itself,
    Host,
    Any,
}

impl Profile {
    fn of(card: &CardDef, library: &Library) -> Self {
        let mut profile = Self::default();
        for &id in &card.abilities {
            let ability = &library[id];
            profile.punishes_tags |=
                ability.code.iter().any(|op| matches!(op, Op::JumpUnless(test, _) if asks_for_tags(test)));
            if ability.kind != AbilityKind::Subroutine {
                let damage = verbs(ability).map(|verb| if let Verb::Damage(_, it) = verb { rough(it) } else { 0 });
                profile.damage = profile.damage.max(damage.sum());
            }
            match &ability.kind {
                AbilityKind::Static(declarations) => declarations.iter().for_each(|it| profile.note_declaration(it)),
                AbilityKind::Paid { timing, .. } => profile.note_paid(id, timing, library),
                AbilityKind::On(_) | AbilityKind::When(_) => profile.note_trigger(id, ability),
                AbilityKind::Replace(_) => profile.utility += REPLACEMENT_ABILITY,
                AbilityKind::Play => {
                    let gain = |verb: &Verb| if let Verb::Gain(Token::Credits, it) = verb { rough(it) } else { 0 };
                    profile.payout += verbs(ability).map(gain).sum::<i32>();
                }
                AbilityKind::Subroutine => profile.ends_run |= ends_run(ability),
                AbilityKind::Substitute => {}
            }
        }
        profile.ends_run |= card
            .abilities
            .iter()
            .flat_map(|&id| library[id].declarations())
            .any(|it| matches!(it, Declaration::Subroutines { subroutine, .. } if ends_run(&library[*subroutine])));
        profile
    }

    /// A card that harms whoever accesses it.
    pub fn is_trap(&self) -> bool {
        !self.on_access.is_empty()
    }

    /// Rezzing it would only give it away.
    pub fn stays_hidden(&self) -> bool {
        self.is_trap() && self.utility == 0.0
    }

    pub fn is_economy(&self) -> bool {
        self.payout > 0 || self.stock > 0
    }

    /// The ice that it breaks as an icebreaker: one subtype, or with `None` any.
    pub fn interfaces(&self) -> impl Iterator<Item = Option<Subtype>> {
        self.breaks.iter().filter_map(|it| if let Reach::Interface(subtype) = it.reach { Some(subtype) } else { None })
    }

    fn note_declaration(&mut self, declaration: &Declaration) {
        match declaration {
            Declaration::Advanceable => self.advanceable = true,
            Declaration::Require(condition) => self.punishes_tags |= asks_for_tags(condition),
            Declaration::Spendable(uses) => self.spendable |= uses.is_empty(),
            Declaration::Modify { stat: Stat::Memory, change: Change::Raise, amount, .. } => {
                self.memory_given += rough(amount);
                self.utility += DECLARATION;
            }
            Declaration::Recurring(amount) => self.utility += DECLARATION * rough(amount) as f32,
            _ if declaration.is_restriction() => {}
            _ => self.utility += DECLARATION,
        }
    }

    fn note_paid(&mut self, id: AbilityId, timing: &Timing, library: &Library) {
        let mut breaks = false;
        for verb in verbs(&library[id]) {
            match verb {
                Verb::Break { ice, .. } => {
                    let reach = match (timing, ice) {
                        (Timing::Interface(subtype), _) => Reach::Interface(*subtype),
                        (_, Cards::This) => Reach::Itself,
                        (_, Cards::Host(_)) => Reach::Host,
                        _ => Reach::Any,
                    };
                    self.breaks.push(BreakAbility { ability: id, reach });
                    breaks = true;
                }
                Verb::Linger { abilities, .. } if breaks => {
                    let mut later = abilities.iter().flat_map(|&it| verbs(&library[it]));
                    self.fragile |= later.any(|it| matches!(it, Verb::Trash(target) if target.cards == Cards::This));
                }
                Verb::Modify { holder: Holder::Cards(cards), stat: Stat::Strength, .. } => match cards {
                    Cards::This => self.boost = self.boost.or(Some(id)),
                    _ => self.weaken = self.weaken.or(Some(id)),
                },
                Verb::Run { .. } if self.stock == 0 => self.utility += PAID_ABILITY,
                _ => {}
            }
        }
        if self.stock == 0 {
            self.utility += PAID_ABILITY;
        }
    }

    fn note_trigger(&mut self, id: AbilityId, ability: &AbilityDef) {
        let stock = |verb: &Verb| match verb {
            Verb::Place { counter: Counter::Credit, amount, .. } => rough(amount),
            _ => 0,
        };
        for pattern in ability.patterns() {
            match pattern.kind {
                EventKind::Install | EventKind::Rez if pattern.own => {
                    let stock: i32 = verbs(ability).map(stock).sum();
                    self.stock += stock;
                    self.utility += if stock > 0 { STOCKED_CREDIT * stock as f32 } else { TRIGGERED_ABILITY };
                }
                EventKind::Empty => {}
                EventKind::Access if pattern.own => self.on_access.push(id),
                EventKind::Encounter if pattern.own => self.on_encounter.push(id),
                EventKind::ApproachServer => {
                    self.on_approach_server.push(id);
                    self.utility += 2.0 * TRIGGERED_ABILITY;
                }
                EventKind::Breach if verbs(ability).any(|verb| matches!(verb, Verb::AccessMore(_))) => {
                    self.on_breach.push(id);
                    self.utility += EXTRA_ACCESS_ABILITY;
                }
                EventKind::TurnBegins => {
                    self.ticks = true;
                    self.utility += EACH_TURN_ABILITY;
                }
                _ => self.utility += TRIGGERED_ABILITY,
            }
        }
    }
}

/// The profiles of the cards met so far.
#[derive(Default)]
pub struct Profiles(Vec<OnceCell<Box<Profile>>>);

impl Profiles {
    pub fn make_room(&mut self, library: &Library) {
        self.0.resize_with(library.cards().len(), OnceCell::new);
    }

    pub fn get(&self, card: &CardDef, library: &Library) -> &Profile {
        self.0[usize::from(card.index.card)].get_or_init(|| Box::new(Profile::of(card, library)))
    }

    pub fn cached(&self, card: &CardDef) -> Option<&Profile> {
        self.0.get(usize::from(card.index.card))?.get().map(Box::as_ref)
    }
}

/// All that an ability might do, on any branch.
pub fn verbs(ability: &AbilityDef) -> impl Iterator<Item = &Verb> {
    ability.code.iter().filter_map(|op| if let Op::Do(effect) = op { Some(&effect.verb) } else { None })
}

fn ends_run(ability: &AbilityDef) -> bool {
    verbs(ability).any(|verb| *verb == Verb::EndRun)
}

fn rough(number: &Number) -> i32 {
    if let Number::Literal(amount) = *number { amount.clamp(-99, 99) } else { TYPICAL_AMOUNT }
}

fn asks_for_tags(condition: &Condition) -> bool {
    match condition {
        Condition::Compare(numbers, _) => matches!(numbers[0], Number::Player(_, PlayerFigure::Tags)),
        Condition::All(parts) | Condition::Any(parts) => parts.iter().any(asks_for_tags),
        _ => false,
    }
}
