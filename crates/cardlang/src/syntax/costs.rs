//! Costs (1.16).

use super::checks;
use super::error::Parsed;
use super::parser::Parser;
use super::scope::Tested;
use super::tokens::{Keyword, keywords};
use super::values::{Type, Value};
use crate::{Cards, Cost, CostPart, Fate, Number, Token};

keywords! { CostWord { Less, Lose, Remove, Take, Suffer, Store } }
keywords! { FateWord { Trash, Forfeit, RemoveFromGame, Derez, Reveal, RevealAndTrash, AddToHand, AddToDeckBottom, ShuffleIn, TurnFacedown } }

impl From<FateWord> for Fate {
    fn from(word: FateWord) -> Self {
        match word {
            FateWord::Trash => Self::Trash,
            FateWord::Forfeit => Self::Forfeit,
            FateWord::RemoveFromGame => Self::RemoveFromGame,
            FateWord::Derez => Self::Derez,
            FateWord::Reveal => Self::Reveal,
            FateWord::RevealAndTrash => Self::RevealAndTrash,
            FateWord::AddToHand => Self::AddToHand,
            FateWord::AddToDeckBottom => Self::AddToDeckBottom,
            FateWord::ShuffleIn => Self::ShuffleIn,
            FateWord::TurnFacedown => Self::TurnFacedown,
        }
    }
}

impl Parser<'_> {
    /// `[cost] | [cost]`.
    pub fn ways_to_pay(&mut self) -> Parsed<Vec<Cost>> {
        let (ways, span) = self.spanned(|parser| parser.separated("|", Self::cost))?;
        checks::alternatives(ways.len(), "ways to pay", span)?;
        Ok(ways)
    }

    pub fn cost(&mut self) -> Parsed<Cost> {
        self.expect("[")?;
        let cost = self.separated(",", Self::cost_part)?;
        self.expect("]")?;
        Ok(cost)
    }

    fn cost_part(&mut self) -> Parsed<CostPart> {
        if let Some(fate) = self.eat_keyword::<FateWord>() {
            return self.cards_given_up(fate.into());
        } else if self.eat("add_as_agenda") {
            self.expect("self")?;
            self.expect("worth")?;
            let fate = Fate::AddAsAgenda(self.literal()?);
            return Ok(CostPart::Cards { fate, count: Number::Literal(1), from: Cards::This, random: false });
        }
        let word = self.eat_keyword();
        if word.is_none() && !self.sees_term() {
            let known = CostWord::spellings().chain(FateWord::spellings()).chain(self.bound_words());
            return Err(self.unknown("a cost", known));
        }
        let amount = self.amount()?;
        match word {
            None if self.eat_unit(Token::Clicks) => Ok(CostPart::SpendClicks(amount)),
            None if self.eat_unit(Token::Credits) => {
                Ok(CostPart::Credits { amount, only: self.after("from", |parser| parser.filter(Tested::Card))? })
            }
            None => Err(self.unknown("`credits` or `clicks`", ["credits", "clicks"])),
            Some(CostWord::Less) => {
                self.expect("if")?;
                Ok(CostPart::Discount { amount, condition: self.condition()? })
            }
            Some(CostWord::Lose) if self.eat_unit(Token::BadPublicity) => Ok(CostPart::RemoveBadPublicity(amount)),
            Some(CostWord::Lose) => self.unit(Token::Clicks).map(|()| CostPart::LoseClicks(amount)),
            Some(CostWord::Remove) if self.eat_unit(Token::Tags) => Ok(CostPart::RemoveTags(amount)),
            Some(CostWord::Remove) => {
                let counter = self.counter()?;
                Ok(match self.after("from", Self::cards)? {
                    Some(from) => CostPart::CountersFrom { counter, amount, from },
                    None => CostPart::Counters(counter, amount),
                })
            }
            Some(CostWord::Store) => self.unit(Token::BadPublicity).map(|()| CostPart::StoreBadPublicity(amount)),
            Some(CostWord::Take) if self.eat_unit(Token::BadPublicity) => Ok(CostPart::TakeBadPublicity(amount)),
            Some(CostWord::Take) => self.unit(Token::Tags).map(|()| CostPart::TakeTags(amount)),
            Some(CostWord::Suffer) => Ok(CostPart::Damage(self.damage_kind()?, amount)),
        }
    }

    /// `self` or `[random] N of CARDS`.
    fn cards_given_up(&mut self, fate: Fate) -> Parsed<CostPart> {
        let random = self.eat("random");
        let first = self.sum(Type::Number)?;
        match first.value {
            Value::Cards(Cards::This) if !random => {
                Ok(CostPart::Cards { fate, count: Number::Literal(1), from: Cards::This, random })
            }
            Value::Number(_) => {
                let count = first.into_amount()?;
                self.expect("of")?;
                Ok(CostPart::Cards { fate, count, from: self.cards()?, random })
            }
            _ => Err(first.mismatch(if random { "a number" } else { "`self` or a number" })),
        }
    }
}
