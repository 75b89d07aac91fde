//! A card and its printed figures.

use strum::VariantArray;

use super::abilities::AbilityWord;
use super::error::{Fault, Parsed, Span, ensure};
use super::limits;
use super::parser::Parser;
use super::scope::{CardScope, Home};
use super::tokens::{Keyword, Symbol, keywords};
use crate::{
    Alliance, Allies, Card, CardType, Comparison, DeckRule, Extras, Faction, PrintedCost, Side, Subtype, fold_title,
};

keywords! {
    Figure {
        Title, Type, Faction, Subtypes, Pools, Unique, DeckLimit, Influence, Cost, TrashCost, Strength, Memory,
        Requirement, Points, Link, MinimumDeck, InfluenceLimit, Alliance, Brings, DeckRules }
}
keywords! { Bound { AtLeast, AtMost } }

keywords! {
    DeckRuleWord { StarterOnly, Singleton, ForeignAgendas, Without, FirstCopyFree }
}

/// 1.4.7.
const USUAL_DECK_LIMIT: u32 = 3;

/// Where a card gives the two things that no other card can share.
pub struct Places {
    pub id: Span,
    pub title: Span,
}

/// Where each figure was given, if it was.
type Given = [Option<Span>; Figure::VARIANTS.len()];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Presence {
    Required,
    Optional,
    Absent,
}

impl Figure {
    /// Whether a card like this one has the figure (2.3 to 2.12).
    fn presence(self, card: &Card) -> Presence {
        use CardType::{Agenda, Asset, Ice, Identity, Operation, Program, Upgrade};
        match (self, card.card_type, card.side()) {
            (Self::Cost | Self::Influence, Identity, _) | (Self::Cost, Agenda, _) => Presence::Absent,
            (Self::Strength, Program, _) if card.subtypes.contains(&Subtype::Icebreaker) => Presence::Required,
            (Self::Alliance, ..) if card.subtypes.contains(&Subtype::Alliance) => Presence::Optional,
            (Self::Title | Self::Type | Self::Faction | Self::Cost, ..)
            | (Self::TrashCost, Asset | Upgrade, _)
            | (Self::Strength, Ice, _)
            | (Self::Memory, Program, _)
            | (Self::Requirement | Self::Points, Agenda, _)
            | (Self::Memory | Self::Link, Identity, Side::Runner)
            | (Self::MinimumDeck, Identity, _) => Presence::Required,
            (Self::Subtypes | Self::Pools | Self::Unique | Self::DeckLimit | Self::Influence | Self::Brings, ..)
            | (Self::TrashCost, Ice | Operation, _)
            | (Self::Strength, Program, _)
            | (Self::InfluenceLimit | Self::DeckRules, Identity, _) => Presence::Optional,
            _ => Presence::Absent,
        }
    }
}

fn side_of(card_type: CardType) -> Option<Side> {
    match card_type {
        CardType::Identity => None,
        CardType::Agenda | CardType::Asset | CardType::Ice | CardType::Operation | CardType::Upgrade => {
            Some(Side::Corp)
        }
        CardType::Event | CardType::Hardware | CardType::Program | CardType::Resource => Some(Side::Runner),
    }
}

/// A card before any figure is read. Its title, type and faction count only once they are given.
fn blank(id: &str) -> Card {
    Card {
        id: id.to_owned(),
        title: String::new(),
        card_type: CardType::Identity,
        faction: Faction::NeutralCorp,
        subtypes: Vec::new(),
        pools: Vec::new(),
        unique: false,
        deck_limit: USUAL_DECK_LIMIT,
        influence: None,
        alliance: None,
        brings: None,
        cost: None,
        trash_cost: None,
        strength: None,
        strength_is_x: false,
        memory: None,
        requirement: None,
        requirement_is_x: false,
        points: None,
        link: None,
        minimum_deck: None,
        influence_limit: None,
        deck_rules: Vec::new(),
        abilities: Vec::new(),
        source: String::new(),
    }
}

fn check_figures(card: &Card, given: &Given, id: Span) -> Parsed<Places> {
    let place = |figure: Figure| {
        let word: &str = figure.into();
        given[figure as usize].ok_or_else(|| Fault::new(id, format!("this card needs `{word}` before its abilities")))
    };
    let (title, type_span, _) = (place(Figure::Title)?, place(Figure::Type)?, place(Figure::Faction)?);
    let (side, card_type) = (card.side(), card.card_type.word());
    ensure(
        side_of(card.card_type).is_none_or(|owner| owner == side),
        type_span,
        format_args!(
            "`{}` is a {} faction, which has no cards of type `{card_type}`",
            card.faction.word(),
            side.name()
        ),
    )?;
    for (&figure, &span) in Figure::VARIANTS.iter().zip(given) {
        match (figure.presence(card), span) {
            (Presence::Required, _) => _ = place(figure)?,
            (Presence::Absent, Some(span)) => {
                let word: &str = figure.into();
                return Err(Fault::new(span, format!("a {} {card_type} has no `{word}`", side.name())));
            }
            _ => {}
        }
    }
    Ok(Places { id, title })
}

impl<'a> Parser<'a> {
    /// Reads a card. Its abilities are added to the library, but it is not.
    pub fn card(&mut self) -> Parsed<(Card, Places)> {
        let start = self.here();
        self.expect("card")?;
        let (id, id_span) = self.spanned(Self::card_id)?;
        let open = self.here();
        self.expect("{")?;

        let (mut card, mut given) = (blank(id), Given::default());
        while self.card_continues(open)? && AbilityWord::spelled(self.peek()).is_none() {
            let span = self.here();
            let figure = self.eat_keyword().ok_or_else(|| {
                self.unknown("a figure or an ability", Figure::spellings().chain(AbilityWord::spellings()))
            })?;
            self.figure(figure, &mut card)?;
            let repeated = given[figure as usize].replace(self.since(span)).is_some();
            ensure(!repeated, span, "the card already has this figure")?;
        }
        let places = check_figures(&card, &given, id_span)?;
        if card.card_type == CardType::Identity && given[Figure::DeckLimit as usize].is_none() {
            card.deck_limit = 1;
        }

        let icebreaker = card.subtypes.contains(&Subtype::Icebreaker);
        self.card = CardScope { card_type: Some(card.card_type), icebreaker, ..CardScope::default() };
        while self.card_continues(open)? {
            ensure(Figure::spelled(self.peek()).is_none(), self.here(), "figures come before abilities")?;
            card.abilities.push(self.ability(Home::Printed)?);
        }
        self.expect("}")?;
        let Span { start, end } = self.since(start);
        let fits = end - start <= limits::CARD_BYTES;
        ensure(fits, id_span, format_args!("a card can have at most {} bytes", limits::CARD_BYTES))?;
        card.source = self.text[start..end].to_owned();
        Ok((card, places))
    }

    fn card_continues(&self, open: Span) -> Parsed<bool> {
        ensure(!self.sees(Symbol::End) && self.peek() != "card", open, "this `{` is never closed")?;
        Ok(self.peek() != "}")
    }

    fn card_id(&mut self) -> Parsed<&'a str> {
        let is_word = self.sees(Symbol::Word) || self.sees(Symbol::Digits);
        if !is_word || self.peek().bytes().any(|byte| byte.is_ascii_uppercase()) {
            return Err(self.expected("an id of small letters, digits and `_`"));
        }
        Ok(self.take())
    }

    fn figure(&mut self, figure: Figure, card: &mut Card) -> Parsed<()> {
        match figure {
            Figure::Title => card.title = self.title()?,
            Figure::Type => card.card_type = self.keyword("a card type")?,
            Figure::Faction => card.faction = self.keyword("a faction")?,
            Figure::Subtypes => card.subtypes = self.distinct_words("a subtype")?,
            Figure::Pools => card.pools = self.distinct_words("a pool")?,
            Figure::Unique => card.unique = true,
            Figure::DeckLimit => card.deck_limit = self.natural()?.unsigned_abs(),
            Figure::Influence => card.influence = Some(self.natural()?.unsigned_abs()),
            Figure::Alliance => card.alliance = Some(self.alliance()?),
            Figure::Brings if self.eat("identities") => card.brings = Some(Extras::Identities),
            Figure::Brings => card.brings = Some(Extras::Subtype(self.keyword("`identities` or a subtype")?)),
            Figure::Cost if self.eat("X") => card.cost = Some(PrintedCost::X),
            Figure::Cost => card.cost = Some(PrintedCost::Credits(self.natural()?)),
            Figure::TrashCost => card.trash_cost = Some(self.natural()?),
            Figure::Strength if self.eat("X") => (card.strength, card.strength_is_x) = (Some(0), true),
            Figure::Strength => card.strength = Some(self.literal()?),
            Figure::Memory => card.memory = Some(self.natural()?),
            Figure::DeckRules => card.deck_rules = self.separated(",", Self::deck_rule)?,
            Figure::Requirement if self.eat("X") => (card.requirement, card.requirement_is_x) = (Some(0), true),
            Figure::Requirement => card.requirement = Some(self.natural()?),
            Figure::Points => card.points = Some(self.literal()?),
            Figure::Link => card.link = Some(self.natural()?),
            Figure::MinimumDeck => card.minimum_deck = Some(self.natural()?.unsigned_abs()),
            Figure::InfluenceLimit => card.influence_limit = Some(self.natural()?.unsigned_abs()),
        }
        Ok(())
    }

    fn deck_rule(&mut self) -> Parsed<DeckRule> {
        Ok(match self.keyword("a rule for decks")? {
            DeckRuleWord::StarterOnly => DeckRule::StarterOnly,
            DeckRuleWord::Singleton => DeckRule::Singleton,
            DeckRuleWord::ForeignAgendas => DeckRule::ForeignAgendas(self.natural()?.unsigned_abs()),
            DeckRuleWord::Without => DeckRule::Without(self.keyword("a faction")?),
            DeckRuleWord::FirstCopyFree => DeckRule::FirstCopyFree(self.keyword("a card type")?),
        })
    }

    /// `at_least N of ALLIES`, or the same with `at_most`.
    fn alliance(&mut self) -> Parsed<Alliance> {
        let comparison = match self.keyword("`at_least` or `at_most`")? {
            Bound::AtLeast => Comparison::AtLeast,
            Bound::AtMost => Comparison::AtMost,
        };
        let count = self.natural()?;
        self.expect("of")?;
        let allies = if self.eat("cards") {
            Allies::All
        } else if self.sees(Symbol::Quoted) {
            Allies::Titled(self.title()?)
        } else if let Some(faction) = self.eat_keyword() {
            Allies::Faction(faction)
        } else {
            Allies::Type(self.keyword("`cards`, a faction, a card type or a title")?)
        };
        Ok(Alliance { allies, comparison, count })
    }

    fn natural(&mut self) -> Parsed<i32> {
        ensure(self.peek() != "-", self.here(), "this figure cannot be negative")?;
        self.literal()
    }

    pub fn distinct_words<K: Keyword + PartialEq>(&mut self, what: &str) -> Parsed<Vec<K>> {
        let mut words = Vec::new();
        self.separated(",", |parser| {
            let (word, span) = parser.spanned(|parser| parser.keyword(what))?;
            ensure(!words.contains(&word), span, "this is already in the list")?;
            words.push(word);
            Ok(())
        })?;
        Ok(words)
    }

    fn title(&mut self) -> Parsed<String> {
        if !self.sees(Symbol::Quoted) {
            return Err(self.expected("a title in double quotes"));
        }
        let (span, quoted) = (self.here(), self.take());
        let mut characters = quoted[1..quoted.len() - 1].chars();
        let mut title = String::with_capacity(quoted.len());
        while let Some(character) = characters.next() {
            ensure(!character.is_control(), span, "a title cannot hold control characters")?;
            title.push(match character {
                '\\' => characters
                    .next()
                    .filter(|escaped| matches!(escaped, '"' | '\\'))
                    .ok_or_else(|| Fault::new(span, r#"the only escapes are `\"` and `\\`"#))?,
                _ => character,
            });
        }
        ensure(!fold_title(&title).is_empty(), span, "a title cannot be blank")?;
        Ok(title)
    }
}
