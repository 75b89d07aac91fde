//! Options in plain words.

use rulebound_cardlang::{Op, Side, Zone, describe};

use super::counted;
use crate::abilities::resolve::Resolve;
use crate::costs::payment::Payment;
use crate::costs::purse::Purse;
use crate::moves::{CardRef, Move};
use crate::question::Question;
use crate::run::breach::Breach;
use crate::state::{Board, Place, Server, Slot, Status};

impl Board {
    /// A card's title if a seat knows it, and else what anyone can tell of it.
    pub(super) fn title(&self, seat: Option<Side>, slot: Slot) -> &str {
        match (self.face(seat, slot), self[slot].place) {
            (Some(face), _) => &face.0.title,
            (None, Place::Ice(_)) => "unrezzed ice",
            (None, Place::Pile | Place::Aside(_) | Place::Staging) => "a card",
            (None, _) => "a facedown card",
        }
    }

    /// A card, with enough about where it is to tell it from others.
    pub(super) fn name(&self, seat: Option<Side>, slot: Slot) -> String {
        let (card, title) = (&self[slot], self.title(seat, slot));
        let title = if card.zone == Zone::Play || card.zone.is_scored() {
            format!("{title} [{}]", card.label.0)
        } else {
            title.to_owned()
        };
        match (card.place, card.zone) {
            (Place::Ice(server), _) => format!("{title} protecting {server}"),
            (Place::Root(server), _) if server.is_remote() => format!("{title} in {server}"),
            (Place::Root(server), _) => format!("{title} in the root of {server}"),
            (Place::Hosted(host), _) if self.live(host).is_some() => {
                format!("{title} on {}", self.title(seat, host.slot))
            }
            (Place::Pile, Zone::Archives) if !card.is(Status::FACEUP) => format!("{title}, facedown in Archives"),
            (Place::Pile, zone) => format!("{title} in {}", zone.name()),
            _ => title,
        }
    }

    pub fn label(&self, side: Side, question: Question, choice: Move, card: Option<Slot>) -> String {
        let words = self.option_words(side, question, choice, card).unwrap_or_else(|| "Go on".into());
        let interrupted = match choice {
            _ if question != Question::Interrupt => None,
            Move::Use { effect, .. } => self.under_interruption().nth(effect.into()).map(|imminent| &imminent.event),
            Move::Trigger { nth, .. } => self.pending_of(side).nth(nth.into()).map(|pending| &pending.event),
            _ => None,
        };
        if let Some(effect) = interrupted.and_then(|event| self.interrupted_effect(side, event)) {
            return format!("{words} (As {effect}.)");
        }
        let quote = self.quote(side, question, choice, card);
        let mut price = Vec::new();
        if quote.clicks > i32::from(question == Question::Action) {
            price.push(counted(quote.clicks, "click"));
        }
        if quote.credits > 0 {
            price.push(counted(quote.credits, "credit"));
        }
        price.extend(quote.other.iter().map(|part| part.to_lowercase()));
        let spelled_out = matches!(choice, Move::Use { .. } | Move::Pay(_) | Move::Number(_));
        if price.is_empty() || spelled_out { words } else { format!("{words} ({})", price.join(", ")) }
    }

    fn option_words(&self, side: Side, question: Question, choice: Move, card: Option<Slot>) -> Option<String> {
        use Question as Q;
        let (library, seat) = (self.library(), Some(side));
        let (name, title) = (|| Some(self.name(seat, card?)), || Some(self.title(seat, card?)));
        let text = |ability| describe::ability_text(library, ability);
        Some(match (choice, question) {
            (Move::Pass, _) => self.pass_words(question)?.into(),
            (Move::Credit, _) => "Gain 1 credit".into(),
            (Move::Draw, _) => "Draw 1 card".into(),
            (Move::Play(_), _) => format!("Play {}", title()?),
            (Move::Install(_), _) => format!("Install {}", title()?),
            (Move::Advance(_), _) => format!("Advance {}", name()?),
            (Move::Rez(_), _) => format!("Rez {}", name()?),
            (Move::Score(_), _) => format!("Score {}", name()?),
            (Move::Use { ability, .. }, _) => format!("Use {}: {}", name()?, text(ability)),
            (Move::Trigger { ability, .. }, _) => {
                format!("Resolve {}: {}", library[library[ability].card].title, text(ability))
            }
            (Move::Run(server), _) | (Move::Server(server), Q::RunServer) => format!("Run {server}"),
            (Move::TrashResource(_), _) | (Move::Card(_), Q::TrashLike | Q::Memory | Q::Sabotage) => {
                format!("Trash {}", name()?)
            }
            (Move::RemoveTag, _) => "Remove 1 tag".into(),
            (Move::Purge, _) => "Purge virus counters".into(),
            (Move::JackOut, _) => "Jack out".into(),
            (Move::AccessNext, _) if self.top::<Breach>()?.server == Server::HQ => "Access a random card in HQ".into(),
            (Move::AccessNext, _) => "Access the next card in R&D".into(),
            (Move::Access(_), _) => format!("Access {}", name()?),
            (Move::TrashAccessed, _) => format!("Trash {}", title()?),
            (Move::Steal, _) => format!("Steal {}", title()?),
            (Move::Yes, Q::Mulligan) => "Take a mulligan".into(),
            (Move::No, Q::Mulligan) => "Keep this hand".into(),
            (Move::Yes | Move::Pay(_) | Move::Mode(_), Q::May | Q::NestedCost | Q::Mode) => {
                self.branch_words(side, choice)?
            }
            (Move::Mode(index), Q::Choice)
                if let Some(card_type) = self.types_in_question().get(usize::from(index)) =>
            {
                super::capitalised(card_type.word())
            }
            (Move::Mode(index), Q::Choice) => {
                describe::subtype_name(*self.subtypes_in_question().get(usize::from(index))?)
            }
            (Move::Pay(way), Q::AdditionalCost) => {
                let order = self.top::<Payment>()?.order;
                let (cost, ability) = (
                    self.bill(library, &order).open_ways.get(usize::from(way))?,
                    self.def(order.card()?.slot).abilities.first()?,
                );
                describe::cost_text(library, *ability, side, cost)
            }
            (Move::No, Q::NestedCost | Q::AdditionalCost) => "Do not pay".into(),
            (Move::Yes | Move::Pay(_) | Move::Mode(_), _) => "Yes".into(),
            (Move::No, _) => "No".into(),
            (Move::Card(_), Q::Discard) => format!("Discard {}", title()?),
            (Move::Card(_), Q::InstallSite) => format!("On {}", name()?),
            (Move::Card(CardRef::Pile { card, .. }), Q::Search) => format!("Find {}", library[card].title),
            (Move::Card(CardRef::Deck { depth, .. }), _) => {
                format!("Choose {}, number {} from the top", name()?, depth + 1)
            }
            (Move::Card(_), _) => format!("Choose {}", name()?),
            (Move::Server(server), _) => server.to_string(),
            (Move::NewRemote, _) => "A new remote server".into(),
            (Move::Subroutine(index), _) => {
                let subroutine = *self.subroutines(self.ice_in_question()?).get(usize::from(index))?;
                format!(
                    "{} subroutine {}: {}",
                    if question == Q::Break { "Break" } else { "Choose" },
                    index + 1,
                    text(subroutine.ability)
                )
            }
            (Move::Number(bid), Q::TraceBid | Q::PsiBid) => format!("Spend {}", counted(bid, "credit")),
            (Move::Number(place), Q::InstallSite) => format!("Position {place}, counting from the innermost"),
            (Move::Number(number), _) => number.to_string(),
            (Move::Name(card), _) => format!("Name {}", library[card].title),
            (Move::PayFrom { purse, credits }, _) => {
                let source = match purse {
                    Purse::BadPublicity => "the bad publicity fund".into(),
                    Purse::Pool => "your credit pool".into(),
                    Purse::Card(_) => self.name(seat, self.purse_card(purse)?),
                };
                format!("Pay {} from {source}", counted(credits, "credit"))
            }
        })
    }

    fn pass_words(&self, question: Question) -> Option<&'static str> {
        use Question as Q;
        Some(match question {
            Q::PaidWindow | Q::Reaction | Q::Interrupt => "Pass",
            Q::JackOut => "Go on with the run",
            Q::MidAccess => "Leave it",
            Q::TrashLike if self.picked().is_empty() => "Trash nothing",
            Q::TrashLike => "Trash no more",
            Q::InstallSite => "In the rig",
            Q::Search => "Find nothing more",
            Q::PartPayment => "Pay in credits alone",
            Q::Sabotage => "Trash the rest from the top of R&D",
            Q::Target | Q::Break | Q::Mode => "Choose no more",
            _ => return None,
        })
    }

    fn branch_words(&self, side: Side, choice: Move) -> Option<String> {
        let (library, work) = (self.library(), self.top::<Resolve>()?);
        match (work.op(library)?, choice) {
            (Op::May { then, .. }, _) => Some(describe::block_text(library, work.ability, side, then)),
            (Op::Pay { ways, .. }, Move::Pay(way)) => {
                Some(describe::cost_text(library, work.ability, side, ways.get(usize::from(way))?))
            }
            (Op::Modes { modes, .. }, Move::Mode(mode)) => {
                Some(describe::block_text(library, work.ability, side, &modes.get(usize::from(mode))?.1))
            }
            _ => None,
        }
    }
}
