//! Sets of cards and of servers, as noun phrases.

use super::english::{Noun, list};
use super::figures::{subtype_noun, subtype_word, type_noun};
use super::voice::Voice;
use crate::{CardFigure, CardType, Cards, Condition, Number, Pick, Quantity, Servers, Side, Target, Trait, Zone};

/// The set under all the filters, and the conditions that they make together.
pub(super) fn unfiltered(cards: &Cards) -> (&Cards, Vec<&Condition>) {
    let Cards::Filter(inner, filter) = cards else { return (cards, Vec::new()) };
    let (base, mut tests) = unfiltered(inner);
    tests.extend(conjuncts(filter));
    (base, tests)
}

pub(super) fn conjuncts(condition: &Condition) -> Vec<&Condition> {
    match condition {
        Condition::All(parts) => parts.iter().flat_map(conjuncts).collect(),
        single => vec![single],
    }
}

/// The word that can stand before a noun for this test, with its place in the usual order of such words.
fn adjective(test: &Condition) -> Option<(u8, String)> {
    match test {
        Condition::It(quality) => match quality {
            Trait::Other => Some((0, "other".into())),
            Trait::Installed => Some((1, "installed".into())),
            Trait::Rezzed => Some((2, "rezzed".into())),
            Trait::Unrezzed => Some((2, "unrezzed".into())),
            Trait::Faceup => Some((2, "faceup".into())),
            Trait::Facedown => Some((2, "facedown".into())),
            Trait::Active => Some((2, "active".into())),
            Trait::Flipped => Some((2, "flipped".into())),
            Trait::Outermost => Some((1, "outermost".into())),
            Trait::Unique => Some((3, "unique".into())),
            Trait::Side(side) => Some((4, side.name().into())),
            Trait::Subtype(subtype) => Some((5, subtype_word(*subtype))),
            Trait::Type(_)
            | Trait::In(_)
            | Trait::Advanceable
            | Trait::New
            | Trait::Named(_)
            | Trait::ChosenSubtype(_)
            | Trait::HasTrashCost
            | Trait::ChosenType(_)
            | Trait::HasTrashAbility
            | Trait::AdvancedThisTurn => None,
        },
        Condition::Not(inner) => match **inner {
            Condition::It(Trait::Type(card_type)) => Some((3, format!("non-{}", card_type.word()))),
            Condition::It(Trait::Subtype(subtype)) => Some((3, format!("non-{}", subtype_word(subtype)))),
            _ => None,
        },
        _ => None,
    }
}

/// The noun that says all that this test does: by type, or with `subtypes` by a subtype too.
fn head(test: &Condition, subtypes: bool) -> Option<Noun> {
    match test {
        Condition::It(Trait::Type(card_type)) => Some(type_noun(*card_type)),
        Condition::It(Trait::Subtype(subtype)) if subtypes => subtype_noun(*subtype),
        Condition::Any(parts) => {
            parts.iter().map(|part| head(part, subtypes)).collect::<Option<Vec<_>>>().map(Noun::either)
        }
        _ => None,
    }
}

impl Voice<'_> {
    /// The phrase for a set that is pointed at and not described: "this ice", "the top 3 cards of R&D".
    pub fn definite(self, cards: &Cards) -> Option<String> {
        Some(match cards {
            Cards::This => format!("this {}", self.this),
            Cards::It => "it".into(),
            Cards::Var(var) => self.scope.name(*var),
            Cards::EventCard => "that card".into(),
            Cards::EventCards => "those cards".into(),
            Cards::GivenUp => "what was given up to pay".into(),
            Cards::Subjects(history) => self.subjects(history),
            Cards::Latest(history) => format!("the last of {}", self.subjects(history)),
            Cards::Encountered => "the encountered ice".into(),
            Cards::Approached => "the approached ice".into(),
            Cards::Accessed => "the accessed card".into(),
            Cards::Drawn => "the cards being drawn".into(),
            Cards::Top(side, count) => {
                let deck = self.zone(Zone::deck(*side));
                match **count {
                    Number::Literal(1) => format!("the top card of {deck}"),
                    Number::Literal(_) | Number::X => format!("the top {} cards of {deck}", self.number(count)),
                    _ => format!("the top N cards of {deck} (where N is {})", self.number(count)),
                }
            }
            Cards::TopThrough(side, filter) => {
                let last = self.passing(Noun::regular("card"), filter).one;
                format!("the top cards of {} down to the first {last}", self.zone(Zone::deck(*side)))
            }
            Cards::Identity(side) => format!("{} identity", self.possessive(*side)),
            Cards::Host(hosted) => format!("the card that hosts {}", self.some(hosted)),
            Cards::Union(parts) => {
                list(parts.iter().map(|part| self.definite(part)).collect::<Option<Vec<_>>>()?, "and")
            }
            Cards::Installed
            | Cards::Zone(_)
            | Cards::Hosted(_)
            | Cards::Protecting(_)
            | Cards::Root(_)
            | Cards::Filter(..) => return None,
        })
    }

    /// What a member of the set is called: "installed program".
    pub fn noun(self, cards: &Cards) -> Noun {
        self.zone_noun(cards, Some("in"))
    }

    /// `preposition` leads to the cards' zone. Without one, where they are is left for the caller to say.
    pub fn zone_noun(self, cards: &Cards, preposition: Option<&str>) -> Noun {
        const INSTALLED: &Condition = &Condition::It(Trait::Installed);
        let (base, mut tests) = unfiltered(cards);
        let usual = match base {
            Cards::Protecting(_) => type_noun(CardType::Ice),
            Cards::Zone(zone) if zone.is_scored() => type_noun(CardType::Agenda),
            _ => Noun::regular("card"),
        };
        let installed = *base == Cards::Installed;
        let whereabouts = preposition.filter(|_| !installed).map(|word| self.whereabouts(base, word));
        // Only an installed card is rezzed or unrezzed (8.1.1).
        let implied = tests.iter().any(|test| matches!(test, Condition::It(Trait::Rezzed | Trait::Unrezzed)));
        if installed && preposition.is_some() && !implied {
            tests.push(INSTALLED);
        }
        self.described(usual, tests, &whereabouts.unwrap_or_default())
    }

    /// What a card that passes the filter is called.
    pub fn passing(self, usual: Noun, filter: &Condition) -> Noun {
        self.described(usual, conjuncts(filter), "")
    }

    fn whereabouts(self, base: &Cards, preposition: &str) -> String {
        let zone = |cards: &Cards| if let Cards::Zone(zone) = cards { Some(self.zone(*zone)) } else { None };
        match base {
            Cards::Zone(zone) => format!("{preposition} {}", self.zone(*zone)),
            Cards::Hosted(host) => format!("hosted on {}", self.some(host)),
            Cards::Protecting(servers) => format!("protecting {}", self.some_server(servers)),
            Cards::Root(servers) => format!("in the root of {}", self.some_server(servers)),
            Cards::Union(parts) => match parts.iter().map(zone).collect::<Option<Vec<_>>>() {
                Some(zones) => format!("{preposition} {}", list(zones, "or")),
                None => format!("among {}", list(parts.iter().map(|part| self.all(part)), "and")),
            },
            pointed_at => format!("among {}", self.all(pointed_at)),
        }
    }

    fn described(self, usual: Noun, mut tests: Vec<&Condition>, whereabouts: &str) -> Noun {
        let found = |subtypes| tests.iter().enumerate().find_map(|(at, test)| Some((at, head(test, subtypes)?)));
        let mut noun = found(false).or_else(|| found(true)).map_or(usual, |(at, noun)| {
            tests.remove(at);
            noun
        });
        let mut adjectives: Vec<_> = tests.iter().filter_map(|test| adjective(test)).collect();
        adjectives.sort_by_key(|&(place, _)| place);
        adjectives.dedup();
        for (_, word) in adjectives.iter().rev() {
            noun = noun.after(word);
        }
        tests.retain(|test| adjective(test).is_none());
        let noun = noun.before(whereabouts);
        let clauses = |plural| list(tests.iter().map(|test| self.relative_clause(test, plural)), "and");
        Noun::new(noun.clone().before(&clauses(false)).one, noun.before(&clauses(true)).many)
    }

    fn relative_clause(self, test: &Condition, plural: bool) -> String {
        if let Condition::Compare(pair, comparison) = test
            && let Number::Of(cards, figure) = &pair[0]
            && **cards == Cards::It
        {
            let verb = if matches!(figure, CardFigure::Points | CardFigure::PrintedPoints) { "are" } else { "is" };
            let figure = Self::figure_name(*figure);
            return format!("whose {figure} {verb} {}", self.compared_to(*comparison, &pair[1]));
        }
        if let Condition::Not(excepted) = test
            && matches!(**excepted, Condition::All(_))
        {
            let excepted = self.passing(Noun::regular("card"), excepted);
            return format!("other than {}", if plural { excepted.many } else { excepted.indefinite() });
        }
        match self.predicate(test, plural, true) {
            Some(predicate) => format!("that {predicate}"),
            None => format!("such that {}", self.condition(test)),
        }
    }

    /// The whole set, taking a plural verb unless it is one card.
    pub fn all(self, cards: &Cards) -> String {
        self.pointed_at(cards).unwrap_or_else(|| format!("all {}", self.noun(cards).many))
    }

    /// The whole set, one member at a time.
    pub fn each(self, cards: &Cards) -> String {
        match self.pointed_at(cards) {
            Some(name) if self.scope.is_single(cards) => name,
            Some(name) => format!("each of {name}"),
            None => format!("each {}", self.noun(cards).one),
        }
    }

    /// Any one member of the set.
    pub fn some(self, cards: &Cards) -> String {
        match self.pointed_at(cards) {
            Some(name) if self.scope.is_single(cards) => name,
            Some(name) => format!("one of {name}"),
            None => self.noun(cards).indefinite(),
        }
    }

    /// Like `definite`, and also for one card that must pass a filter.
    fn pointed_at(self, cards: &Cards) -> Option<String> {
        let (base, tests) = unfiltered(cards);
        let name = self.definite(base)?;
        if tests.is_empty() {
            return Some(name);
        }
        let tests = list(tests.iter().map(|test| self.condition(test)), "and");
        self.scope.is_single(base).then(|| format!("{name} (if {tests})"))
    }

    pub fn target(self, target: &Target) -> String {
        match &target.pick {
            Some(pick) => self.picked(&pick.quantity, &target.cards) + Self::distinction(pick),
            None => self.all(&target.cards),
        }
    }

    pub fn distinction(pick: &Pick) -> &'static str {
        if pick.distinct { " (no two with the same name)" } else { "" }
    }

    /// A target that takes the effect card by card, as counters are placed.
    pub fn each_target(self, target: &Target) -> String {
        match &target.pick {
            None => self.each(&target.cards),
            Some(_) if self.scope.is_single_target(target) => self.target(target),
            Some(_) => format!("each of {}", self.target(target)),
        }
    }

    pub fn picked(self, quantity: &Quantity, cards: &Cards) -> String {
        match self.definite(cards) {
            Some(name) if self.scope.is_single(cards) && *quantity == Quantity::Exactly(Number::Literal(1)) => name,
            Some(name) if *quantity == Quantity::Any => format!("any of {name}"),
            Some(name) => self.quantity(quantity, Noun::mass(&format!("of {name}"))),
            None => self.quantity(quantity, self.zone_noun(cards, Some("from"))),
        }
    }

    pub fn quantity(self, quantity: &Quantity, noun: Noun) -> String {
        match quantity {
            Quantity::Exactly(count) => self.amount(count, noun),
            Quantity::UpTo(count) => format!("up to {}", self.amount(count, noun)),
            Quantity::Any => format!("any number of {}", noun.many),
            Quantity::Random(count) => self.amount(count, noun.before("at random")),
        }
    }

    /// Any one server of the set.
    pub fn some_server(self, servers: &Servers) -> String {
        match servers {
            Servers::Hq => "HQ".into(),
            Servers::Rd => "R&D".into(),
            Servers::Archives => "Archives".into(),
            Servers::Central => "a central server".into(),
            Servers::Remote => "a remote server".into(),
            Servers::All => "a server".into(),
            Servers::Attacked => "the attacked server".into(),
            Servers::Mark => "the mark".into(),
            Servers::It => "it".into(),
            Servers::Var(var) => self.scope.name(*var),
            Servers::EventServer => "that server".into(),
            Servers::Of(cards) if **cards == Cards::This && self.card.side() == Side::Corp => "this server".into(),
            Servers::Of(cards) => format!("the server of {}", self.some(cards)),
            Servers::Union(parts) => list(parts.iter().map(|part| self.some_server(part)), "or"),
            Servers::Filter(servers, filter) => {
                format!("{}, provided that {}", self.some_server(servers), self.condition(filter))
            }
        }
    }
}
