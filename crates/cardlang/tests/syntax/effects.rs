use rulebound_cardlang::*;

use crate::support::*;

fn this() -> Target {
    Target { cards: Cards::This, pick: None }
}

fn picked(quantity: Quantity, var: u8) -> Target {
    Target { cards: GRIP, pick: Some(Pick { quantity, var: Var(var), distinct: false }) }
}

fn one(var: u8) -> Target {
    picked(Quantity::Exactly(n(1)), var)
}

fn effect(verb: Verb) -> Effect {
    Effect { who: None, verb, result: None, unpreventable: false }
}

fn just(verb: Verb) -> Block {
    vec![Statement::Instruction(vec![effect(verb)])]
}

#[test]
fn every_verb_has_a_spelling() {
    let breaking = |quantity, ice| Verb::Break { quantity, ice, var: Var(0), spared: None };
    let modify = |holder, stat, amount, period| Verb::Modify { holder, stat, amount, period };
    let linger = |period, once, while_active| Verb::Linger {
        lifetime: Lifetime { period, once, while_active },
        abilities: vec![id(0)],
    };
    for (text, expected) in [
        ("gain 2 credits", Verb::Gain(Token::Credits, n(2))),
        ("gain 1 bad_publicity", Verb::Gain(Token::BadPublicity, n(1))),
        ("lose 1 click", Verb::Lose(Token::Clicks, n(1))),
        ("lose 2 tags", Verb::Lose(Token::Tags, n(2))),
        ("place 1 virus on self", Verb::Place { counter: Counter::Virus, amount: n(1), on: this(), load: false }),
        ("load 3 credits on self", Verb::Place { counter: Counter::Credit, amount: n(3), on: this(), load: true }),
        ("remove 1 power from self", Verb::Remove { counter: Counter::Power, amount: n(1), from: this() }),
        ("take 2 credits from self", Verb::Take { counter: Counter::Credit, amount: n(2), from: this() }),
        ("advance self", Verb::Advance(this())),
        ("purge", Verb::Purge),
        ("draw 2", Verb::Draw { amount: n(2), both: false, up_to: false }),
        ("both draw 2", Verb::Draw { amount: n(2), both: true, up_to: false }),
        ("both draw up_to 1", Verb::Draw { amount: n(1), both: true, up_to: true }),
        ("damage 2 core", Verb::Damage(Damage::Core, n(2))),
        ("sabotage 3", Verb::Sabotage(n(3))),
        ("trash 1 of grip", Verb::Trash(one(0))),
        ("trash up_to 2 of grip", Verb::Trash(picked(Quantity::UpTo(n(2)), 0))),
        ("trash any of grip", Verb::Trash(picked(Quantity::Any, 0))),
        ("trash random 2 of grip", Verb::Trash(picked(Quantity::Random(n(2)), 0))),
        ("add self to hand", Verb::Add(this(), Destination::Hand)),
        ("add self to deck_top", Verb::Add(this(), Destination::DeckTop)),
        ("add self to deck_bottom", Verb::Add(this(), Destination::DeckBottom)),
        ("add self to shuffled_deck", Verb::Add(this(), Destination::DeckShuffled)),
        ("add self to corp.scored", Verb::Add(this(), Destination::Scored(Side::Corp))),
        ("add self to removed", Verb::Add(this(), Destination::Removed)),
        (
            "add self to runner.scored as_agenda -1",
            Verb::AddAsAgenda { card: this(), side: Side::Runner, points: n(-1) },
        ),
        ("host 1 of grip on 1 of grip", Verb::Host { card: one(0), on: one(1), facedown: false }),
        ("host 1 of grip on self facedown", Verb::Host { card: one(0), on: this(), facedown: true }),
        ("become_condition on 1 of grip { static { } }", Verb::HostAsCondition { on: one(0), abilities: vec![id(0)] }),
        ("look self", Verb::Look(this())),
        ("reveal self", Verb::Reveal(this())),
        ("expose self", Verb::Expose(this())),
        ("search 1 of grip", Verb::Search(one(0))),
        ("shuffle stack", Verb::Shuffle(Side::Runner)),
        ("arrange top 5 of rd", Verb::ArrangeDeck(Side::Corp, n(5))),
        ("arrange_ice hq", Verb::ArrangeIce(Servers::Hq)),
        ("swap self with 1 of grip", Verb::Swap(this(), Some(one(0)))),
        ("swap 2 of grip", Verb::Swap(picked(Quantity::Exactly(n(2)), 0), None)),
        ("forfeit self", Verb::Forfeit(this())),
        (
            "play 1 of grip less 2",
            Verb::Play(one(0), Terms { waiver: Waiver::None, discount: Some(n(2)), ..Terms::default() }),
        ),
        ("play 1 of grip then_remove", Verb::Play(one(0), Terms { then_remove: true, ..Terms::default() })),
        ("rez self ignoring all", Verb::Rez(this(), Terms { waiver: Waiver::All, ..Terms::default() })),
        ("derez self", Verb::Derez(this())),
        ("turn_faceup self", Verb::TurnFaceup(this())),
        ("turn_facedown self", Verb::TurnFacedown(this())),
        ("flip", Verb::Flip),
        ("run any", Verb::Run { servers: Servers::All, free: false, linked: vec![] }),
        ("run mark { on success { } }", Verb::Run { servers: Servers::Mark, free: false, linked: vec![id(0)] }),
        ("end_run", Verb::EndRun),
        ("jack_out", Verb::JackOut),
        ("redirect archives", Verb::Redirect(Servers::Archives)),
        ("encounter self", Verb::Encounter(this())),
        ("bypass", Verb::Bypass),
        ("break 1 on self", breaking(Quantity::Exactly(n(1)), Cards::This)),
        ("break up_to 2", breaking(Quantity::UpTo(n(2)), Cards::Encountered)),
        ("break any", breaking(Quantity::Any, Cards::Encountered)),
        ("break all", breaking(Quantity::Exactly(n(i16::MAX.into())), Cards::Encountered)),
        ("breach rd", Verb::Breach(Servers::Rd)),
        ("access self", Verb::Access(this())),
        ("access_more 1", Verb::AccessMore(n(1))),
        ("identify_mark", Verb::IdentifyMark),
        ("let a = choose 1 of grip", Verb::Choose(one(0))),
        ("let a = choose_server remote", Verb::ChooseServer(Servers::Remote)),
        ("let a = choose_subroutine self", Verb::ChooseSubroutine(Cards::This)),
        ("let a = choose_name runner", Verb::ChooseName(Side::Runner)),
        ("let a = choose_subroutine self resolve a", Verb::ResolveSubroutine(Var(0))),
        ("boost 2", modify(Holder::Cards(Cards::This), Stat::Strength, n(2), Period::Encounter)),
        ("runner.link += 1 until run", modify(Holder::Player(Side::Runner), Stat::Link, n(1), Period::Run)),
        ("corp.max_hand -= 2 until turn", modify(Holder::Player(Side::Corp), Stat::MaxHand, n(-2), Period::Turn)),
        (
            "self.points -= X until turn",
            modify(
                Holder::Cards(Cards::This),
                Stat::Points,
                Number::Difference(boxed([n(0), Number::X])),
                Period::Turn,
            ),
        ),
        ("until run once { on tag { } }", linger(Some(Period::Run), true, false)),
        ("until while_active { on tag { } }", linger(None, false, true)),
        ("until turn while_active once { on tag { } }", linger(Some(Period::Turn), true, true)),
        ("end_action_phase", Verb::EndActionPhase),
        ("prevent 1", Verb::Prevent(Some(n(1)))),
        ("prevent all", Verb::Prevent(None)),
        ("increase 1", Verb::Increase(n(1))),
        ("set_amount 2", Verb::SetAmount(n(2))),
        ("arrive_with 4 agenda", Verb::ArriveWith(Counter::Agenda, n(4))),
        ("instead { draw event.amount }", Verb::Instead(id(0))),
    ] {
        assert_eq!(verb(text), expected, "{text}");
    }
}

#[test]
fn install_takes_options_in_any_order() {
    let plain = || Install {
        card: one(0),
        site: Site::Anywhere,
        depth: Depth::Outermost,
        terms: Terms::default(),
        facedown: false,
        and_rez: false,
        if_able: false,
    };
    let terms = Terms { waiver: Waiver::Credits, discount: Some(n(3)), ..Terms::default() };
    for (options, expected) in [
        ("", plain()),
        ("facedown", Install { facedown: true, ..plain() }),
        ("inward_from self", Install { site: Site::InwardFrom(Cards::This), ..plain() }),
        (
            "less 3 if_able in remote ignoring credits and_rez",
            Install { site: Site::In(Servers::Remote), terms, and_rez: true, if_able: true, ..plain() },
        ),
    ] {
        assert_eq!(verb(&format!("install 1 of grip {options}")), Verb::Install(expected), "{options}");
    }
}

#[test]
fn every_statement_has_a_spelling() {
    let (purge, flip) = (|| just(Verb::Purge), || just(Verb::Flip));
    let (corp, var) = (Some(Side::Corp), Var(0));
    let ways = || vec![vec![CostPart::SpendClicks(n(1))], vec![CostPart::TakeTags(n(1))]];
    let on_corp_turn = |then, otherwise| Statement::If { condition: CORP_TURN, then, otherwise };
    for (text, expected) in [
        (
            "corp: purge and flip",
            Statement::Instruction(vec![Effect { who: corp, ..effect(Verb::Purge) }, effect(Verb::Flip)]),
        ),
        (
            "let a = corp: trash 1 of grip",
            Statement::Instruction(vec![Effect {
                who: corp,
                verb: Verb::Trash(one(0)),
                result: Some(Var(1)),
                unpreventable: false,
            }]),
        ),
        ("let a = 2", Statement::Let { var, value: Binding::Number(n(2)) }),
        ("let a = hq", Statement::Let { var, value: Binding::Cards(Cards::Zone(Zone::Hq)) }),
        ("let a = any", Statement::Let { var, value: Binding::Servers(Servers::All) }),
        ("if turn is corp { purge } else { flip }", on_corp_turn(purge(), flip())),
        (
            "if turn is corp { purge } else if turn is corp { flip }",
            on_corp_turn(purge(), vec![on_corp_turn(flip(), vec![])]),
        ),
        ("corp: may { purge } else { flip }", Statement::May { who: corp, then: purge(), otherwise: flip() }),
        (
            "may pay [1 click] | [take 1 tag] { purge } else { flip }",
            Statement::Pay { who: None, ways: ways(), paid: purge(), unpaid: flip(), forced: false },
        ),
        (
            "unless corp pays [1 click] | [take 1 tag] { purge } else { flip }",
            Statement::Pay { who: corp, ways: ways(), paid: flip(), unpaid: purge(), forced: false },
        ),
        (
            "corp: modes { purge } or { flip }",
            Statement::Modes {
                who: corp,
                most: n(1),
                modes: vec![purge(), flip()],
                taken: var,
                forced: false,
                exact: false,
            },
        ),
        (
            "modes up_to 2 { purge } or { flip }",
            Statement::Modes {
                who: None,
                most: n(2),
                modes: vec![purge(), flip()],
                taken: var,
                forced: false,
                exact: false,
            },
        ),
        ("repeat 2 { purge }", Statement::Repeat { times: n(2), body: purge(), left: var }),
        (
            "trace 3 { purge } else { flip }",
            Statement::Trace { base: n(3), success: purge(), failure: flip(), result: var },
        ),
        ("psi { purge } else { flip }", Statement::Psi { differ: purge(), matched: flip(), result: var }),
    ] {
        assert_eq!(statement(text), expected, "{text}");
    }
}

#[test]
fn bindings_are_numbered_across_the_card_and_seen_by_nested_abilities() {
    let library = library(RESOURCE, "on tag { let a = 1 } on tag { let a = 2 until turn { on tag { sabotage a } } }");
    assert_eq!(library[id(1)].body, just(Verb::Sabotage(Number::Var(Var(1)))));
}
