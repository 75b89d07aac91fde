//! Blocks of statements, and costs.

use super::effects::{Clause, Deed};
use super::english::{Noun, list};
use super::figures::counter_noun;
use super::voice::{Link, Voice};
use crate::{Binding, Cards, Cost, CostPart, Effect, Fate, Number, Quantity, Side, Statement, Token, Verb, Zone};

/// Whether the words for a statement govern whatever follows them in the same sentence.
fn runs_on(statement: &Statement) -> bool {
    match statement {
        Statement::Instruction(effects) => effects.iter().any(|effect| match &effect.verb {
            Verb::Run { linked, .. } => !linked.is_empty(),
            verb => matches!(verb, Verb::Linger { .. } | Verb::Instead(_)),
        }),
        Statement::Let { .. } | Statement::Again => false,
        Statement::If { .. }
        | Statement::May { .. }
        | Statement::Pay { .. }
        | Statement::Modes { .. }
        | Statement::Repeat { .. }
        | Statement::Trace { .. }
        | Statement::Psi { .. } => true,
    }
}

impl<'a> Voice<'a> {
    /// A block that nothing governs, with a sentence for each statement.
    pub fn sentences(self, block: &'a [Statement]) -> String {
        if block.is_empty() {
            return self.inline(block);
        }
        let sentences = block.iter().map(|statement| self.statement(statement, ". "));
        sentences
            .reduce(|text, next| format!("{text}{} {next}", if text.ends_with(".”") { "" } else { "." }))
            .unwrap_or_default()
    }

    /// A block within one sentence, so that it is plain how far a condition or an offer reaches.
    pub fn inline(self, block: &'a [Statement]) -> String {
        let Some((last, earlier)) = block.split_last() else { return "do nothing".into() };
        let earlier = earlier.iter().map(|statement| self.closed(std::slice::from_ref(statement)));
        earlier.chain([self.statement(last, "; ")]).collect::<Vec<_>>().join(", then ")
    }

    /// A block that more of the same sentence follows.
    fn closed(self, block: &'a [Statement]) -> String {
        let text = self.inline(block);
        if block.last().is_some_and(runs_on) { format!("({text})") } else { text }
    }

    /// `stop` goes between the statement's own clauses.
    fn statement(self, statement: &'a Statement, stop: &str) -> String {
        // The outcomes that do anything, each after the words that introduce it.
        let outcomes = |outcomes: [(String, &'a [Statement]); 2]| {
            let [(first_lead, first), (second_lead, second)] = outcomes;
            let first = match (first.is_empty(), second.is_empty()) {
                (true, _) => String::new(),
                (false, true) => format!("{stop}{first_lead}, {}", self.inline(first)),
                (false, false) => format!("{stop}{first_lead}, {}", self.closed(first)),
            };
            if second.is_empty() { first } else { format!("{first}{stop}{second_lead}, {}", self.inline(second)) }
        };
        let answers = |who: Side, yes, no| {
            let does = self.player_does(who, "do");
            outcomes([(format!("if {does}"), yes), (format!("if {does} not"), no)])
        };
        match statement {
            Statement::Instruction(effects) => self.instruction(effects, stop),
            Statement::Let { var: _, value } => match value {
                Binding::Number(number) => format!("note {}", self.number(number)),
                Binding::Cards(cards) => format!("note {}", self.all(cards)),
                Binding::Servers(servers) => format!("note {}", self.some_server(servers)),
            },
            Statement::If { condition, then, otherwise } if otherwise.is_empty() => {
                format!("if {}, {}", self.condition(condition), self.inline(then))
            }
            Statement::If { condition, then, otherwise } => {
                let condition = self.condition(condition);
                format!("if {condition}, {}; otherwise, {}", self.closed(then), self.inline(otherwise))
            }
            Statement::May { who, then, otherwise } => {
                let who = who.unwrap_or(self.controller);
                let offered: Vec<_> = then.iter().map_while(|statement| self.infinitive(statement, who)).collect();
                let rest = &then[offered.len()..];
                let offer = if offered.is_empty() { "use this effect".into() } else { offered.join(", then ") };
                format!("{} may {offer}{}", self.player(who), answers(who, rest, otherwise))
            }
            Statement::Again => "begin this ability again".into(),
            Statement::Pay { who, ways, paid, unpaid, forced } => {
                let who = who.unwrap_or(self.controller);
                let ways = |third_person| list(ways.iter().map(|cost| self.cost(cost, who, third_person)), "or");
                if *forced {
                    format!("{} must {} if able{}", self.player(who), ways(false), answers(who, paid, unpaid))
                } else if paid.is_empty() {
                    format!("unless {} {}, {}", self.player(who), ways(who != self.reader), self.inline(unpaid))
                } else {
                    format!("{} may {}{}", self.player(who), ways(false), answers(who, paid, unpaid))
                }
            }
            Statement::Modes { who, most, modes, taken: _, forced, exact } => {
                let who = who.unwrap_or(self.controller);
                let count = match most {
                    _ if *forced => "one that can be done in full".into(),
                    Number::Literal(1) => "one".into(),
                    _ if *exact => format!("{} in any order", self.amount(most, Noun::regular("different option"))),
                    Number::If(condition, pair) if pair[1] == Number::Literal(1) => {
                        format!("one (or up to {}, if {})", self.number(&pair[0]), self.condition(condition))
                    }
                    _ => format!("at least one and at most {}", self.number(most)),
                };
                let choice = self.deeds(&[Deed::new(who, "choose", count)]);
                // An order could be mistaken for one to the chooser.
                let modes = modes.iter().map(|mode| match &mode[..] {
                    [only] if who != self.reader && !runs_on(only) => match self.infinitive(only, self.reader) {
                        Some(phrase) => format!("you {phrase}"),
                        None => self.closed(mode),
                    },
                    _ => self.closed(mode),
                });
                format!("{choice}: {}", modes.collect::<Vec<_>>().join("; or "))
            }
            Statement::Repeat { times, body, left: _ } => {
                let times = self.amount(times, Noun::regular("time"));
                let times = times.strip_prefix("1 time").map(|rest| format!("once{rest}")).unwrap_or(times);
                format!("do this {times}: {}", self.inline(body))
            }
            Statement::Trace { base, success, failure, result: _ } => {
                let results = outcomes([("if it succeeds".into(), success), ("if it fails".into(), failure)]);
                let trace = Deed::new(Side::Corp, "start", format!("a trace of base strength {}", self.number(base)));
                self.deeds(&[trace]) + &results
            }
            Statement::Psi { differ, matched, result: _ } => {
                let results = outcomes([("if the bids differ".into(), differ), ("if the bids match".into(), matched)]);
                format!("each player secretly bids 0, 1 or 2 credits, then reveals and spends that bid{results}")
            }
        }
    }

    pub fn instruction(self, effects: &'a [Effect], stop: &str) -> String {
        let (mut clauses, mut deeds) = (Vec::new(), Vec::<Deed>::new());
        for effect in effects {
            let clause = self.effect(effect);
            let same_doer = matches!(&clause, Clause::Deed(deed) if deeds.iter().all(|other| other.who == deed.who));
            if !same_doer && !deeds.is_empty() {
                clauses.push(self.deeds(&std::mem::take(&mut deeds)));
            }
            match clause {
                Clause::Deed(deed) => deeds.push(deed),
                Clause::Whole(whole) => clauses.push(whole),
            }
        }
        clauses.extend((!deeds.is_empty()).then(|| self.deeds(&deeds)));
        let riders = effects.iter().flat_map(|effect| self.riders(effect));
        [clauses.join(", and ")].into_iter().chain(riders).collect::<Vec<_>>().join(stop)
    }

    /// Deeds of one player: orders to the reader, or statements about the other.
    fn deeds(self, deeds: &[Deed]) -> String {
        let other = deeds.first().map(|deed| deed.who).filter(|&who| who != self.reader);
        let phrases = list(deeds.iter().map(|deed| deed.phrase(other.is_some())), "and");
        other.map(|who| format!("{} {phrases}", self.player(who))).unwrap_or(phrases)
    }

    /// The statement as it would follow "may", if `who` does all of it.
    fn infinitive(self, statement: &'a Statement, who: Side) -> Option<String> {
        let Statement::Instruction(effects) = statement else { return None };
        let phrases = effects.iter().map(|effect| match (&effect.verb, self.effect(effect)) {
            (Verb::Instead(ability), _) => {
                let substitute = self.enter(*ability, Link::Inner);
                let steps = substitute.ability.body.iter().map(|step| substitute.infinitive(step, who));
                let steps = steps.collect::<Option<Vec<_>>>().filter(|steps| !steps.is_empty())?;
                Some(format!("instead {}", steps.join(", then ")))
            }
            (_, Clause::Deed(deed)) if deed.who == who => Some(deed.phrase(false)),
            _ => None,
        });
        let phrase = list(phrases.collect::<Option<Vec<_>>>()?, "and");
        let riders: String =
            effects.iter().flat_map(|effect| self.riders(effect)).map(|it| format!(" ({it})")).collect();
        Some(phrase + &riders)
    }

    /// What `payer` does to pay, without a subject.
    pub fn cost(self, cost: &Cost, payer: Side, third_person: bool) -> String {
        let (mut deeds, mut discounts) = (Vec::new(), String::new());
        for part in cost {
            let deed = |verb, rest| Deed::new(payer, verb, rest);
            deeds.push(match part {
                CostPart::Credits { amount, only } => {
                    let sources = only.as_ref().map(|filter| self.passing(Noun::regular("card"), filter).many);
                    let sources = sources.map(|cards| format!(" from {cards} only")).unwrap_or_default();
                    deed("pay", self.tokens(Token::Credits, amount) + &sources)
                }
                CostPart::Discount { amount, condition } => {
                    let less = self.amount(amount, Noun::regular("credit").before("less"));
                    discounts += &format!(" ({less} if {})", self.condition(condition));
                    continue;
                }
                CostPart::SpendClicks(amount) => deed("spend", self.tokens(Token::Clicks, amount)),
                CostPart::LoseClicks(amount) => deed("lose", self.tokens(Token::Clicks, amount)),
                CostPart::Counters(counter, amount) => {
                    let hosted = counter_noun(*counter).before("from").before(&self.all(&Cards::This));
                    deed("remove", self.amount(amount, hosted))
                }
                CostPart::CountersFrom { counter, amount, from } => {
                    let hosted = counter_noun(*counter).before("from among").before(&self.all(from));
                    deed("remove", self.amount(amount, hosted))
                }
                CostPart::TakeBadPublicity(amount) => self.gain(payer, Token::BadPublicity, amount),
                CostPart::StoreBadPublicity(amount) => deed(
                    "move",
                    format!("{} onto {}", self.tokens(Token::BadPublicity, amount), self.all(&Cards::This)),
                ),
                CostPart::TakeTags(amount) => self.gain(payer, Token::Tags, amount),
                CostPart::RemoveTags(amount) => deed("remove", self.tokens(Token::Tags, amount)),
                CostPart::RemoveBadPublicity(amount) => deed("remove", self.tokens(Token::BadPublicity, amount)),
                CostPart::Damage(damage, amount) => self.damage(payer, *damage, amount),
                CostPart::Cards { fate, count, from, random } => {
                    let quantity = if *random { Quantity::Random } else { Quantity::Exactly };
                    self.giving_up(payer, *fate, from, self.picked(&quantity(count.clone()), from))
                }
            });
        }
        if deeds.is_empty() {
            deeds.push(Deed::new(payer, "pay", "nothing"));
        }
        list(deeds.iter().map(|deed| deed.phrase(third_person)), "and") + &discounts
    }

    pub fn giving_up(self, payer: Side, fate: Fate, from: &Cards, cards: String) -> Deed {
        let home = |zone: fn(Side) -> Zone, name: &str| {
            self.owner(from).map_or(format!("the owner's {name}"), |it| self.zone(zone(it)))
        };
        match fate {
            Fate::Trash => Deed::new(payer, "trash", cards),
            Fate::Forfeit => Deed::new(payer, "forfeit", cards),
            Fate::RemoveFromGame => Deed::new(payer, "remove", cards + " from the game"),
            Fate::AddToHand => Deed::new(payer, "return", format!("{cards} to {}", home(Zone::hand, "hand"))),
            Fate::AddToDeckBottom => {
                Deed::new(payer, "move", format!("{cards} to the bottom of {}", home(Zone::deck, "deck")))
            }
            Fate::ShuffleIn => Deed::new(payer, "shuffle", format!("{cards} into {}", home(Zone::deck, "deck"))),
            Fate::TurnFacedown => Deed::new(payer, "turn", format!("facedown {cards}")),
            Fate::AddAsAgenda(points) => {
                let area = Zone::scored(payer).name();
                Deed::new(
                    payer,
                    "move",
                    format!("{cards} to {area} as an agenda worth {}", Noun::regular("point").counted(points)),
                )
            }
            Fate::Derez => Deed::new(payer, "derez", cards),
            Fate::Reveal => Deed::new(payer, "reveal", cards),
            Fate::RevealAndTrash => Deed::new(payer, "reveal and trash", cards),
        }
    }
}
