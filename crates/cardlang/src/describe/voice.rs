//! What a phrase depends on besides its own piece of the tree: who reads it, and what was named before it.

use super::english::{ordinal, with_s};
use super::nouns::conjuncts;
use crate::{
    Ability, AbilityId, AbilityKind, Binding, Block, CardDef, Cards, Condition, Declaration, Effect, EventKind,
    Library, Number, Pattern, Quantity, Servers, Side, Statement, Target, Timing, Trait, Var, Verb, Zone,
};

/// How one ability holds another.
#[derive(Clone, Copy)]
pub(super) enum Link<'a> {
    /// It is given to some card, which becomes "this card".
    Granted,
    /// It belongs to the condition counter that this card becomes.
    Counter,
    /// It lasts for a run on one of these servers.
    Run(&'a Servers),
    /// It lingers, or stands in for an effect.
    Inner,
}

/// How the text speaks of a binding: "the found card".
struct Name<'a> {
    var: Var,
    origin: &'static str,
    noun: &'static str,
    /// The set that its cards came from.
    source: Option<&'a Cards>,
}

/// The names that a printed ability binds, and the way down from it to one ability inside it.
pub(super) struct Scope<'a> {
    library: &'a Library,
    printed: AbilityId,
    path: Vec<(AbilityId, Link<'a>)>,
    names: Vec<Name<'a>>,
}

impl<'a> Scope<'a> {
    pub fn around(library: &'a Library, wanted: AbilityId) -> Self {
        let explored = |printed| {
            let mut scope = Self { library, printed, path: Vec::new(), names: Vec::new() };
            (scope.explore(printed, wanted), scope)
        };
        let printed = &library[library[wanted].card].abilities;
        printed.iter().copied().map(explored).find(|&(found, _)| found).unwrap_or_else(|| explored(wanted)).1
    }

    /// The voice of the wanted ability, read by the owner of its card.
    pub fn voice(&self) -> Voice<'_> {
        let ability = &self.library[self.printed];
        let card = &self.library[ability.card];
        let outside = Voice {
            scope: self,
            card,
            ability,
            reader: card.side(),
            controller: card.side(),
            this: card.card_type.word(),
            answers: &[],
            run: None,
        };
        let printed = outside.enter(self.printed, Link::Inner);
        self.path.iter().rev().fold(printed, |voice, &(inner, link)| voice.enter(inner, link))
    }

    /// Collects the names under `id`. If `wanted` is there too, notes the way to it, innermost first.
    fn explore(&mut self, id: AbilityId, wanted: AbilityId) -> bool {
        let ability = &self.library[id];
        let mut inner = Vec::new();
        for declaration in ability.declarations() {
            if let Declaration::Grant { ability, .. } | Declaration::Subroutines { subroutine: ability, .. } =
                declaration
            {
                inner.push((*ability, Link::Granted));
            }
        }
        self.explore_block(&ability.body, &mut inner);
        let mut found = id == wanted;
        for (child, link) in inner {
            if self.explore(child, wanted) && !found {
                self.path.push((child, link));
                found = true;
            }
        }
        found
    }

    fn explore_block(&mut self, block: &'a Block, inner: &mut Vec<(AbilityId, Link<'a>)>) {
        for statement in block {
            match statement {
                Statement::Instruction(effects) => effects.iter().for_each(|effect| self.explore_effect(effect, inner)),
                Statement::Let { var, value } => {
                    let (noun, source) = match value {
                        Binding::Number(_) => ("number", None),
                        Binding::Cards(cards) => (card_or_cards(self.is_single(cards)), Some(cards)),
                        Binding::Servers(_) => ("server", None),
                    };
                    self.names.push(Name { var: *var, origin: "noted", noun, source });
                }
                Statement::If { then: first, otherwise: second, .. }
                | Statement::May { then: first, otherwise: second, .. }
                | Statement::Pay { paid: first, unpaid: second, .. }
                | Statement::Trace { success: first, failure: second, .. }
                | Statement::Psi { differ: first, matched: second, .. } => {
                    self.explore_block(first, inner);
                    self.explore_block(second, inner);
                }
                Statement::Again => {}
                Statement::Modes { modes, .. } => modes.iter().for_each(|mode| self.explore_block(mode, inner)),
                Statement::Repeat { body, .. } => self.explore_block(body, inner),
            }
        }
    }

    fn explore_effect(&mut self, effect: &'a Effect, inner: &mut Vec<(AbilityId, Link<'a>)>) {
        let (abilities, link) = match &effect.verb {
            Verb::Run { servers, linked, .. } => (linked.as_slice(), Link::Run(servers)),
            Verb::HostAsCondition { abilities, .. } => (abilities.as_slice(), Link::Counter),
            Verb::Linger { abilities, .. } => (abilities.as_slice(), Link::Inner),
            Verb::Instead(ability) => (std::slice::from_ref(ability), Link::Inner),
            _ => (&[][..], Link::Inner),
        };
        inner.extend(abilities.iter().map(|&ability| (ability, link)));

        let Some(var) = effect.result else { return };
        let target = if let Verb::Search(target) = &effect.verb { Some(target) } else { effect.verb.targets()[0] };
        let noun = match &effect.verb {
            Verb::ChooseServer(_) | Verb::Run { .. } => "server",
            Verb::ChooseSubroutine(_) => "subroutine",
            Verb::ChooseName(_) => "name",
            Verb::ChooseSubtype { .. } => "subtype",
            Verb::ChooseType(_) => "type",
            Verb::ChooseNumber(..) => "number",
            Verb::Lose(..) => "amount",
            Verb::Damage(_, amount) | Verb::Draw { amount, both: false, .. } | Verb::Sabotage(amount) => {
                card_or_cards(*amount == Number::Literal(1))
            }
            _ => card_or_cards(target.is_some_and(|target| self.is_single_target(target))),
        };
        self.names.push(Name { var, origin: origin(&effect.verb), noun, source: target.map(|target| &target.cards) });
    }

    /// Whether the set never holds more than one card.
    pub fn is_single(&self, cards: &Cards) -> bool {
        match cards {
            Cards::This
            | Cards::It
            | Cards::EventCard
            | Cards::Encountered
            | Cards::Approached
            | Cards::Accessed
            | Cards::Latest(_)
            | Cards::GivenUp
            | Cards::Identity(_) => true,
            Cards::Var(var) => self.find(*var).is_some_and(|name| name.noun == "card"),
            Cards::Top(_, count) => **count == Number::Literal(1),
            Cards::Host(cards) | Cards::Filter(cards, _) => self.is_single(cards),
            Cards::Drawn
            | Cards::TopThrough(..)
            | Cards::EventCards
            | Cards::Subjects(_)
            | Cards::Installed
            | Cards::Zone(_)
            | Cards::Hosted(_)
            | Cards::Protecting(_)
            | Cards::Root(_)
            | Cards::Union(_) => false,
        }
    }

    pub fn is_single_target(&self, target: &Target) -> bool {
        match target.pick.as_ref().map(|pick| &pick.quantity) {
            Some(Quantity::Exactly(count) | Quantity::UpTo(count) | Quantity::Random(count)) => {
                *count == Number::Literal(1)
            }
            Some(Quantity::Any) | None => self.is_single(&target.cards),
        }
    }

    fn find(&self, var: Var) -> Option<&Name<'a>> {
        self.names.iter().find(|name| name.var == var)
    }

    /// The phrase for a binding. Those that would read alike are told apart by their order.
    pub fn name(&self, var: Var) -> String {
        let Some(name) = self.find(var) else { return "what was chosen".into() };
        let alike = || self.names.iter().filter(|other| (other.origin, other.noun) == (name.origin, name.noun));
        match alike().position(|other| other.var == var).filter(|_| alike().count() > 1) {
            Some(place) => format!("the {} {} {}", ordinal(place), name.origin, name.noun),
            None => format!("the {} {}", name.origin, name.noun),
        }
    }
}

fn card_or_cards(single: bool) -> &'static str {
    if single { "card" } else { "cards" }
}

/// The adjective for what a verb leaves in its result.
fn origin(verb: &Verb) -> &'static str {
    match verb {
        _ if verb.only_chooses() => "chosen",
        Verb::Search(_) => "found",
        Verb::Lose(..) => "lost",
        Verb::Look(_) => "viewed",
        Verb::PutAside { .. } => "set-aside",
        Verb::Access(_) => "accessed",
        Verb::Reveal(_) => "revealed",
        Verb::Expose(_) => "exposed",
        Verb::Draw { .. } => "drawn",
        Verb::Damage(..) | Verb::Trash(_) | Verb::Sabotage(_) => "trashed",
        Verb::Install(_) => "newly installed",
        Verb::Rez(..) => "newly rezzed",
        Verb::Derez(_) => "derezzed",
        Verb::Play(..) => "played",
        Verb::TurnFaceup(_) | Verb::TurnFacedown(_) => "turned",
        Verb::Add(..) | Verb::AddAsAgenda { .. } | Verb::Host { .. } => "moved",
        Verb::Swap(..) => "swapped",
        Verb::Forfeit(_) => "forfeited",
        Verb::Run { .. } => "attacked",
        _ => "affected",
    }
}

/// The point of view from which one ability is put into words.
#[derive(Clone, Copy)]
pub(super) struct Voice<'a> {
    pub scope: &'a Scope<'a>,
    pub card: &'a CardDef,
    pub ability: &'a Ability,
    /// The player called "you".
    pub reader: Side,
    pub controller: Side,
    /// The noun that follows "this".
    pub this: &'static str,
    /// The events that the ability answers.
    pub answers: &'a [Pattern],
    /// The servers on offer for the run that the ability is linked to.
    pub run: Option<&'a Servers>,
}

impl<'a> Voice<'a> {
    /// The voice of an ability inside this one.
    pub fn enter(self, id: AbilityId, link: Link<'a>) -> Self {
        let ability: &Ability = &self.scope.library[id];
        let subroutine = ability.kind == AbilityKind::Subroutine;
        let controller = ability.user.unwrap_or(if subroutine { Side::Corp } else { self.controller });
        let answers = match &ability.kind {
            AbilityKind::On(patterns) | AbilityKind::Paid { timing: Timing::Interrupt(patterns), .. } => patterns,
            AbilityKind::Replace(pattern) => std::slice::from_ref(pattern),
            _ => self.answers,
        };
        let voice = Self { ability, controller, answers, ..self };
        match link {
            Link::Granted => Self { this: if subroutine { "ice" } else { "card" }, ..voice },
            Link::Counter => Self { this: "counter", ..voice },
            Link::Run(servers) => Self { run: Some(servers), ..voice },
            Link::Inner if ability.converted => Self { this: "card", ..voice },
            Link::Inner => voice,
        }
    }

    pub fn player(self, side: Side) -> String {
        if side == self.reader { "you".into() } else { format!("the {}", side.name()) }
    }

    pub fn possessive(self, side: Side) -> String {
        if side == self.reader { "your".into() } else { format!("the {}'s", side.name()) }
    }

    /// A player and a verb that agrees: "you have", "the Corp has".
    pub fn player_does(self, side: Side, verb: &str) -> String {
        let verb = if side == self.reader { verb.into() } else { with_s(verb) };
        format!("{} {verb}", self.player(side))
    }

    pub fn zone(self, zone: Zone) -> String {
        match zone {
            Zone::Stack | Zone::Grip | Zone::Heap => format!("{} {}", self.possessive(Side::Runner), zone.word()),
            Zone::CorpScored => format!("{} score area", self.possessive(Side::Corp)),
            Zone::RunnerScored => format!("{} score area", self.possessive(Side::Runner)),
            Zone::Rd | Zone::Hq | Zone::Archives | Zone::Play | Zone::SetAside | Zone::Removed | Zone::Outside => {
                zone.name().into()
            }
        }
    }

    /// Whose cards these are, where the source makes it certain.
    pub fn owner(self, cards: &Cards) -> Option<Side> {
        match cards {
            Cards::This => (self.this != "card").then(|| self.card.side()),
            Cards::Var(var) => self.owner(self.scope.find(*var)?.source?),
            Cards::Zone(Zone::Stack | Zone::Grip | Zone::Heap) => Some(Side::Runner),
            Cards::Zone(Zone::Play | Zone::SetAside | Zone::Removed | Zone::Outside) => None,
            Cards::Zone(_) | Cards::Encountered | Cards::Approached | Cards::Accessed => Some(Side::Corp),
            Cards::Protecting(_) | Cards::Root(_) => Some(Side::Corp),
            Cards::Top(side, _) | Cards::TopThrough(side, _) | Cards::Identity(side) => Some(*side),
            Cards::Drawn => match self.answers {
                [draw] => draw.actor.filter(|_| draw.kind == EventKind::Draw),
                _ => None,
            },
            Cards::Filter(cards, filter) => self.owner(cards).or_else(|| {
                conjuncts(filter)
                    .into_iter()
                    .find_map(|test| if let Condition::It(Trait::Side(side)) = test { Some(*side) } else { None })
            }),
            Cards::Union(parts) => {
                parts.iter().map(|part| self.owner(part)).reduce(|a, b| a.filter(|_| a == b)).flatten()
            }
            Cards::EventCards | Cards::GivenUp | Cards::Subjects(_) | Cards::Latest(_) => None,
            Cards::It | Cards::EventCard | Cards::Installed | Cards::Host(_) | Cards::Hosted(_) => None,
        }
    }
}
