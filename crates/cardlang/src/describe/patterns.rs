//! Patterns of events, as clauses in whatever tense their use calls for.

use super::english::{Noun, list, past, spaced, with_s};
use super::figures::type_noun;
use super::nouns::conjuncts;
use super::voice::Voice;
use crate::{CardType, Cards, Condition, EventKind, History, Marks, Pattern, Servers, Side, Stretch, Zones};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tense {
    Present,
    Past,
    PastDenied,
    Forbidden,
}

/// The grammatical subject of an event.
pub(super) enum Doer {
    Player(Side),
    Anyone,
    Thing(String),
}

/// An event in words, before it is given a tense.
pub(super) struct Happening {
    pub doer: Doer,
    verb: &'static str,
    rest: String,
}

impl Happening {
    /// "install a program".
    pub fn infinitive(&self) -> String {
        spaced(self.verb, &self.rest)
    }
}

const DAMAGE_MARKS: [(Marks, &str); 3] = [(Marks::NET, "net"), (Marks::MEAT, "meat"), (Marks::CORE, "core")];

/// What is said of an event with each mark, and of one without it.
const MARKS: [(Marks, &str, &str); 16] = [
    (Marks::POOL, "from the credit pool", "from outside the credit pool"),
    (Marks::PAID_FOR, "by spending credits", "without spending credits"),
    (Marks::AT_ATTACKED, "at the attacked server", "other than at the attacked server"),
    (Marks::IN_RUN, "during a run", "outside a run"),
    (Marks::AFTER_ENCOUNTER, "straight after encountering it", "without having just encountered it"),
    (Marks::FULLY_BROKEN, "after an encounter in which it was fully broken", "without having just fully broken it"),
    (Marks::BASIC, "with a basic action", "other than with a basic action"),
    (Marks::SUBROUTINE, "through a subroutine", "other than through a subroutine"),
    (Marks::INSTALLING, "as part of an installation", "other than as part of an installation"),
    (Marks::ACCESSED, "while it is being accessed", "while it is not being accessed"),
    (Marks::SUCCESSFUL, "after being declared successful", "without being declared successful"),
    (Marks::UNADVANCED, "while it has no advancement counters", "while it has an advancement counter"),
    (Marks::INSTALLED, "while it is installed", "while it is not installed"),
    (Marks::FACEUP, "while it is faceup", "while it is facedown"),
    (Marks::ACTIVE, "while it is active", "while it is inactive"),
    (Marks::FEATURELESS, "while it has no printed characteristics", "while it has its printed characteristics"),
];

/// The only player who can do this, if there is one.
fn sole_doer(kind: EventKind) -> Option<Side> {
    use EventKind::*;
    match kind {
        BadPublicity | Advance | Purge | Rez | Score => Some(Side::Corp),
        Tag | Damage | Steal | Run | Approach | Encounter | Break | FullyBreak | Bypass | Pass | PassAll
        | UseTrashAbility | ApproachServer | SuccessfulRun | UnsuccessfulRun | JackOut | Breach | BreachEnds
        | Access | AccessEnds => Some(Side::Runner),
        _ => None,
    }
}

impl Voice<'_> {
    /// The event as a clause. The caller says how `first` applies.
    pub fn event(self, pattern: &Pattern, tense: Tense) -> String {
        let Happening { doer, verb, rest } = self.happening(pattern);
        let (subject, you) = match doer {
            Doer::Player(side) => (self.player(side), side == self.reader),
            Doer::Anyone if tense == Tense::Forbidden => return spaced(&format!("no player can {verb}"), &rest),
            Doer::Anyone if tense == Tense::PastDenied && !pattern.would => {
                return spaced(&format!("no player {}", past(verb)), &rest);
            }
            Doer::Anyone => ("a player".into(), false),
            Doer::Thing(thing) => (thing, false),
        };
        let was = if you { "were" } else { "was" };
        let verb = match (tense, pattern.would) {
            (Tense::Forbidden, _) => format!("cannot {verb}"),
            (Tense::Present, true) => format!("would {verb}"),
            (Tense::Present, false) if you => verb.into(),
            (Tense::Present, false) => with_s(verb),
            (Tense::Past, true) => format!("{was} about to {verb}"),
            (Tense::Past, false) => past(verb),
            (Tense::PastDenied, true) => format!("{was} never about to {verb}"),
            (Tense::PastDenied, false) => format!("did not {verb}"),
        };
        spaced(&format!("{subject} {verb}"), &rest)
    }

    /// Any of several events, each with its own `first`.
    pub fn events(self, patterns: &[Pattern], tense: Tense) -> String {
        list(patterns.iter().map(|pattern| self.event(pattern, tense) + &Self::first_time(pattern)), "or")
    }

    pub fn first_time(pattern: &Pattern) -> String {
        pattern.first.map(|period| format!(" for the first time each {}", period.word())).unwrap_or_default()
    }

    pub fn history(self, history: &History, tense: Tense) -> String {
        let stretch = match history.stretch {
            Stretch::This(period) => format!("this {}", period.word()),
            Stretch::LastTurn(side)
                if side != self.reader
                    && matches!(self.happening(&history.pattern).doer, Doer::Player(doer) if doer == side) =>
            {
                "during their last turn".into()
            }
            Stretch::LastTurn(side) => format!("during {} last turn", self.possessive(side)),
        };
        format!("{} {stretch}", self.events(std::slice::from_ref(&history.pattern), tense))
    }

    /// The cards that some past events concerned: "the agendas that you scored this turn".
    pub fn subjects(self, history: &History) -> String {
        let agendas = matches!(history.pattern.kind, EventKind::Score | EventKind::Steal);
        let ice = matches!(history.pattern.kind, EventKind::Approach | EventKind::Encounter | EventKind::Pass);
        let usual = if ice { type_noun(CardType::Ice) } else { Noun::regular(if agendas { "agenda" } else { "card" }) };
        let noun = history.pattern.subject.as_ref().map_or(usual.clone(), |filter| self.passing(usual, filter));
        let clause = self.history(history, Tense::Past);
        match clause.split_once(&format!(" {} ", noun.indefinite())) {
            Some((before, after)) => format!("the {} that {before} {after}", noun.many),
            None => format!("the cards concerned each time {clause}"),
        }
    }

    /// The card that an event concerns, called `usual` if the pattern does not say what it is.
    pub fn event_subject(self, pattern: &Pattern, usual: Noun) -> String {
        match (&pattern.subject, pattern.own) {
            (None, true) => self.all(&Cards::This),
            (Some(filter), true) => self.all(&Cards::Filter(Box::new(Cards::This), Box::new(filter.clone()))),
            (Some(filter), false) => self.filtered(usual, filter),
            (None, false) => usual.indefinite(),
        }
    }

    fn filtered(self, usual: Noun, filter: &Condition) -> String {
        match conjuncts(filter)[..] {
            [Condition::Among(cards)] => self.some(cards),
            _ => self.passing(usual, filter).indefinite(),
        }
    }

    pub fn happening(self, pattern: &Pattern) -> Happening {
        use EventKind::*;
        let card = || self.event_subject(pattern, Noun::regular("card"));
        let ice = || self.event_subject(pattern, type_noun(CardType::Ice));
        let agenda = || self.event_subject(pattern, type_noun(CardType::Agenda));
        let server = || self.some_server(pattern.server.as_ref().unwrap_or(&Servers::All));
        let named = pattern.own || pattern.subject.is_some();
        // Events that need no card may still be narrowed to one.
        let with = |words: &str, link: &str| if named { spaced(words, &spaced(link, &card())) } else { words.into() };
        let printed = match (pattern.with.contains(Marks::PRINTED), pattern.without.contains(Marks::PRINTED)) {
            (true, _) => "printed ",
            (_, true) => "gained ",
            _ => "",
        };
        let plain = |words: &str| with(words, "involving");
        let period = |name: &str| match pattern.actor {
            Some(side) => format!("{} {name}", self.possessive(side)),
            None => format!("either player's {name}"),
        };

        // The thing that is the subject, if no player is; the verb; its object; the word that leads to the server.
        let (thing, verb, object, place) = match pattern.kind {
            TurnBegins => (Some(period("turn")), "begin", plain(""), Some("at")),
            TurnEnds => (Some(period("turn")), "end", plain(""), Some("at")),
            ActionPhaseEnds => (Some(period("action phase")), "end", plain(""), Some("at")),
            Action => (None, "take", with("an action", "on"), Some("at")),
            ActionEnds => (None, "finish", with("an action", "on"), Some("at")),
            GainCredits => (None, "gain", plain("credits"), Some("at")),
            LoseCredits => (None, "lose", plain("credits"), Some("at")),
            SpendCredits => (None, "spend", plain("credits"), Some("at")),
            GainClicks => (None, "gain", plain("clicks"), Some("at")),
            LoseClicks => (None, "lose", plain("clicks"), Some("at")),
            SpendClicks => (None, "spend", plain("any clicks"), Some("at")),
            Tag => (None, "take", plain("any tags"), Some("at")),
            RemoveTag => (None, "remove", plain("a tag"), Some("at")),
            BadPublicity => (None, "take", plain("bad publicity"), Some("at")),
            RemoveBadPublicity => (None, "remove", plain("bad publicity"), Some("at")),
            Damage => (None, "suffer", plain(&Self::damage_kinds(pattern)), Some("at")),
            PlaceCounters => (None, "place", format!("counters on {}", card()), Some("at")),
            RemoveCounters => (None, "remove", format!("counters from {}", card()), Some("at")),
            Empty => (Some(card()), "become", "empty".into(), Some("at")),
            Advance => (None, "advance", card(), Some("at")),
            Purge => (None, "purge", plain("virus counters"), Some("at")),
            Draw => (None, "draw", if named { card() } else { "cards".into() }, Some("at")),
            Install => (None, "install", card(), Some("at")),
            Uninstall => (Some(card()), "cease", "to be installed".into(), Some("at")),
            Play => (None, "play", card(), Some("at")),
            Resolved => (Some(card()), "finish", "resolving".into(), Some("at")),
            Rez => (None, "rez", card(), Some("at")),
            Derez => (None, "derez", card(), Some("at")),
            Trash => (None, "trash", card(), Some("at")),
            Discard => (None, "discard", card(), Some("at")),
            Move => (Some(card()), "move", String::new(), Some("at")),
            Score => (None, "score", agenda(), Some("from")),
            Steal => (None, "steal", agenda(), Some("from")),
            Forfeit => (None, "forfeit", agenda(), Some("at")),
            Swap => (None, "swap", card(), Some("at")),
            Search => (None, "search", format!("for {}", card()), Some("in")),
            Shuffle => (None, "shuffle", plain("a deck"), Some("at")),
            Reveal => (None, "reveal", card(), Some("at")),
            Expose => (None, "expose", card(), Some("at")),
            Arrange => (None, "rearrange", plain("cards"), Some("at")),
            TurnFaceup => (None, "turn", format!("{} faceup", card()), Some("at")),
            TurnFacedown => (None, "turn", format!("{} facedown", card()), Some("at")),
            Flip => (None, "flip", self.event_subject(pattern, type_noun(CardType::Identity)), Some("at")),
            Use if printed.is_empty() => (None, "use", card(), Some("at")),
            Use => (None, "use", format!("a {printed}paid ability of {}", card()), Some("at")),
            Run => (None, "make", plain("a run"), Some("on")),
            Approach => (None, "approach", ice(), Some("protecting")),
            Encounter => (None, "encounter", ice(), Some("protecting")),
            EncounterEnds => (Some(with("an encounter", "with")), "end", String::new(), Some("at")),
            Break => (None, "break", with(&format!("a {printed}subroutine"), "on"), Some("at")),
            FullyBreak => (None, "break", format!("every subroutine on {}", ice()), Some("protecting")),
            Subroutine => (Some(with("a subroutine", "of")), "resolve", String::new(), Some("at")),
            Bypass => (None, "bypass", ice(), Some("protecting")),
            Pass => (None, "pass", ice(), Some("protecting")),
            ApproachServer => (None, "approach", plain(&server()), None),
            SuccessfulRun => (None, "make", plain("a successful run"), Some("on")),
            UnsuccessfulRun => (None, "make", plain("an unsuccessful run"), Some("on")),
            EndRun => (None, "end", plain("a run"), Some("on")),
            JackOut => (None, "jack", plain("out"), Some("of a run on")),
            RunEnds => {
                let run = pattern.server.as_ref().map_or("a run".into(), |_| format!("a run on {}", server()));
                (Some(plain(&run)), "end", String::new(), None)
            }
            Breach => (None, "breach", plain(&server()), None),
            BreachEnds => (None, "finish", plain(&format!("breaching {}", server())), None),
            Access => (None, "access", card(), Some("in")),
            AccessEnds => (None, "finish", format!("accessing {}", card()), Some("in")),
            Trace => (None, "take", with("part in a trace", "from"), Some("at")),
            Bid => (None, "bid", plain("in secret"), Some("at")),
            PassAll => (None, "pass", plain(&format!("all the ice protecting {}", server())), None),
            UseTrashAbility => (None, "trash", format!("{} to pay for its own ability", card()), Some("at")),
            PreventDamage => (Some(card()), "prevent", Self::damage_kinds(pattern), Some("at")),
            EncounterAbility => {
                (Some(format!("a “when encountered” ability of {}", ice())), "resolve", String::new(), Some("at"))
            }
            Setup => (Some("setup".into()), "begin", plain(""), Some("at")),
            BeforeFirstTurn => (Some("setup".into()), "end", plain(""), Some("at")),
        };

        let own_doer = (pattern.own && matches!(pattern.kind, Install | Play)).then(|| self.card.side());
        let player = sole_doer(pattern.kind).or(pattern.actor).or(own_doer);
        let actor_is_said = match thing {
            Some(_) => matches!(pattern.kind, TurnBegins | TurnEnds | ActionPhaseEnds),
            None => player == pattern.actor && pattern.kind != Damage,
        };
        let mut rest = object + &self.circumstances(pattern, place);
        if let Some(actor) = pattern.actor.filter(|_| !actor_is_said) {
            rest += &format!(" because of {}", self.player(actor));
        }
        let doer = thing.map(Doer::Thing).or(player.map(Doer::Player)).unwrap_or(Doer::Anyone);
        Happening { doer, verb, rest: rest.trim_start().into() }
    }

    fn damage_kinds(pattern: &Pattern) -> String {
        let kinds = |marks: Marks| {
            let present = DAMAGE_MARKS.iter().filter(|(mark, _)| marks.contains(*mark));
            list(present.map(|&(_, word)| word.to_owned()), "or")
        };
        let damage = spaced(&kinds(pattern.with), "damage");
        match kinds(pattern.without) {
            excepted if excepted.is_empty() => damage,
            excepted => format!("{damage} other than {excepted} damage"),
        }
    }

    /// Where, how and why, each with a space before it. With no `place`, the server has been said already.
    pub fn circumstances(self, pattern: &Pattern, place: Option<&str>) -> String {
        let mut phrases = Vec::new();
        if let Some((place, server)) = place.zip(pattern.server.as_ref()) {
            phrases.push(format!("{place} {}", self.some_server(server)));
        }
        if pattern.linked {
            phrases.extend(match self.run {
                Some(Servers::All) => None,
                Some(Servers::Filter(..)) => Some("on such a server".into()),
                None => Some("on a server that could have been chosen for it".into()),
                Some(servers) => Some(format!("on {}", self.some_server(servers))),
            });
        }
        phrases.extend(self.zones("from", pattern.from));
        phrases.extend(self.zones("to", pattern.to));
        if pattern.kind == EventKind::Trash
            && DAMAGE_MARKS.iter().any(|(mark, _)| (pattern.with | pattern.without).contains(*mark))
        {
            phrases.push(format!("with {}", Self::damage_kinds(pattern)));
        }
        let mut with = pattern.with;
        if let Some(cause) = pattern.cause.as_ref().filter(|_| with.contains(Marks::FULLY_BROKEN)) {
            let breaker = self.filtered(Noun::regular("card"), cause);
            phrases.push(format!("after an encounter in which {breaker} alone broke all its subroutines"));
            with.remove(Marks::FULLY_BROKEN);
        } else if let Some(cause) = &pattern.cause {
            let ability = if with.contains(Marks::SUBROUTINE) { "a subroutine" } else { "an ability" };
            let alone = if pattern.kind == EventKind::FullyBreak { " alone" } else { "" };
            phrases.push(format!("through {ability} of {}{alone}", self.filtered(Noun::regular("card"), cause)));
            with.remove(Marks::SUBROUTINE);
        }
        for (mark, present, absent) in MARKS {
            phrases.extend(with.contains(mark).then(|| present.into()));
            phrases.extend(pattern.without.contains(mark).then(|| absent.into()));
        }
        if let Some((comparison, number)) = &pattern.amount {
            let amount =
                if pattern.kind == EventKind::Break { "while the ice's strength is" } else { "where the amount is" };
            phrases.push(format!("{amount} {}", self.compared_to(*comparison, number)));
        }
        phrases.extend(
            pattern.after.as_ref().map(|earlier| format!("after {} in that run", self.event(earlier, Tense::Past))),
        );
        phrases.extend(pattern.batch.map(|least| format!("({least} or more at once)")));
        phrases.iter().flat_map(|phrase| [" ", phrase]).collect()
    }

    fn zones(self, preposition: &str, zones: Zones) -> Option<String> {
        let (inside, outside): (Vec<_>, Vec<_>) = Zones::ALL.iter().partition(|&zone| zones.contains(zone));
        let names = |zones: &[_]| list(zones.iter().map(|&zone| self.zone(zone)), "or");
        match (inside.len(), outside.len()) {
            (_, 0) => None,
            (0, _) => Some(format!("{preposition} nowhere")),
            (included, excluded) if included <= excluded => Some(format!("{preposition} {}", names(&inside))),
            _ => Some(format!("{preposition} anywhere but {}", names(&outside))),
        }
    }
}
