//! In these tests `^` marks the place that the error must name.

use miette::{Diagnostic, SourceSpan};

use crate::support::*;

#[track_caller]
fn assert_abilities_refused(cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        assert_refused(&card(RESOURCE, text), cause);
    }
}

#[track_caller]
fn assert_statements_refused(cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        assert_refused(&card(RESOURCE, &format!("on tag {{ {text} }}")), cause);
    }
}

#[test]
fn an_error_is_a_diagnostic_with_source_and_span() {
    let error = compile_text("\u{feff}card x {\r\n title \"é\" type asest }").unwrap_err();
    assert_eq!(error.to_string(), "test.card:2:17: expected a card type, found `asest`; did you mean `asset`?");
    let span: SourceSpan = *error.labels().unwrap().next().unwrap().inner();
    let contents = error.source_code().unwrap().read_span(&span, 0, 0).unwrap();
    assert_eq!((contents.name(), contents.data()), (Some("test.card"), &b"asest"[..]));
}

#[test]
fn options_must_suit_their_effect() {
    assert_statements_refused(&[
        ("derez self ^unpreventable", "nothing can prevent"),
        ("trash random 2 ^different of grip", "cannot be `different`"),
        ("retrigger ^rez on self", "`score`, `install` or `encounter`"),
        ("copy_subroutines self until ^turn", "`run` or `encounter`"),
        ("install 1 of hq ^in_vacated innermost", "position twice"),
        ("^must { purge }", "two or more blocks"),
        ("^reduce 1", "only an interrupt"),
        ("let a = 1 until turn { static { gain_subtype ^a on self } }", "expected a subtype"),
    ]);
    assert_abilities_refused(&[
        ("^dividends 1", "on an agenda"),
        ("static { selects 1 for ^tag }", "is not damage"),
        ("^alliance at_least 6 of shaper", "has no `alliance`"),
    ]);
}

#[test]
fn unknown_words_get_suggestions() {
    assert_abilities_refused(&[
        ("^statc { }", "did you mean `static`?"),
        ("on ^turn_begin { }", "did you mean `turn_begins`?"),
        ("on tag ^persistant { }", "did you mean `persistent`?"),
        ("on trash(^acessed) { }", "did you mean `accessed`?"),
        ("static { ^recuring 1 }", "did you mean `recurring`?"),
        ("paid [^tarsh self] { }", "did you mean `trash`?"),
    ]);
    assert_statements_refused(&[
        ("^gian 1 credit", "did you mean `gain`?"),
        ("trash installed[^progam]", "did you mean `program`?"),
        ("let found = self trash ^fuond", "did you mean `found`?"),
        ("let a = ^serach 1 of rd", "did you mean `search`?"),
        ("draw self.^strenght", "did you mean `strength`?"),
        ("if ^taged { }", "did you mean `tagged`?"),
    ]);
}

#[test]
fn malformed_text_is_refused() {
    for (text, cause) in [
        ("card x { ^; }", "unexpected character `;`"),
        ("card x { title ^“X” }", "unexpected character `“`"),
        ("card x { title ^\"X\\\" }\n\"", "not closed on its line"),
        ("card x { title ^\"\\n\" }", "the only escapes"),
        ("card x { title ^\"a\tb\" }", "control characters"),
        ("card x { title ^\" \" }", "cannot be blank"),
        ("card ^Big { }", "small letters"),
        ("card x^\n", "found the end of the file"),
        ("^title \"X\"", "expected `card`"),
        ("card x ^{ title \"X\" type event faction adam cost 0", "never closed"),
        ("card x ^{ title \"X\" type event faction adam cost 0\ncard y { }", "never closed"),
        ("card x { title \"X\" type event faction adam cost 0 play ^{ purge", "never closed"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn figures_must_fit_the_type() {
    for (figures, missing) in [
        ("faction nbn", "type"),
        ("type asset", "faction"),
        ("type event faction adam", "cost"),
        ("type asset faction nbn cost 1", "trash_cost"),
        ("type ice faction nbn cost 1", "strength"),
        ("type program faction adam cost 1", "memory"),
        ("type program faction adam subtypes icebreaker cost 1 memory 1", "strength"),
        ("type agenda faction nbn points 1", "requirement"),
        ("type agenda faction nbn requirement 1", "points"),
        ("type identity faction nbn", "minimum_deck"),
        ("type identity faction adam minimum_deck 45 memory 4", "link"),
    ] {
        assert_refused(&format!("card ^x {{ title \"X\" {figures} }}"), &format!("needs `{missing}`"));
    }
    for (figures, cause) in [
        ("^type ice faction anarch cost 1 strength 1", "`anarch` is a Runner faction"),
        ("type agenda faction nbn requirement 1 points 1 ^cost 1", "a Corp agenda has no `cost`"),
        ("type identity faction nbn minimum_deck 45 ^link 1", "a Corp identity has no `link`"),
        ("type event faction adam cost 1 ^strength 1", "has no `strength`"),
        ("cost 1 ^cost 2", "already has"),
        ("cost ^-1", "cannot be negative"),
        ("subtypes ap, ^ap", "already in the list"),
        ("type event faction adam cost 1 play { } ^unique", "figures come before abilities"),
    ] {
        assert_refused(&card(figures, ""), cause);
    }
}

#[test]
fn types_and_units_are_checked() {
    assert_statements_refused(&[
        ("draw ^grip", "expected a number, found cards"),
        ("draw 1 + ^mark", "expected a number, found servers"),
        ("trash ^remote", "expected cards, found servers"),
        ("run ^grip", "expected servers, found cards"),
        ("run remote | ^grip", "expected servers, found cards"),
        ("trash ^self.ice", "expected servers, found cards"),
        ("if ^runner.credits { }", "expected a condition, found a number"),
        ("if runner.credits ^= 1 { }", "`==`"),
        ("gain 1 ^virus", "expected `credits`"),
        ("place 1 ^click on self", "a kind of counter"),
        ("take 1 ^power from self", "expected `credits`"),
        ("damage 1 ^credit", "`net`, `meat` or `core`"),
        ("draw ^-1", "cannot be negative"),
        ("draw corp.^tags", "only the Runner"),
        ("shuffle ^hq", "`rd` or `stack`"),
        ("let a = choose_name corp trash ^a", "holds a card name"),
        ("let a = self resolve ^a", "expected a subroutine"),
        ("let a = ^draw 1", "no result"),
        ("runner.^strength += 1 until run", "only a card"),
        ("self.^max_hand += 1 until run", "only a player"),
        ("corp.^memory += 1 until run", "only the Runner"),
    ]);
    assert_abilities_refused(&[
        ("paid [1 ^tag] { }", "`credits` or `clicks`"),
        ("paid [lose 1 ^credit] { }", "`clicks`"),
        ("paid [trash ^grip] { }", "`self` or a number"),
    ]);
}

#[test]
fn names_must_be_in_scope() {
    assert_statements_refused(&[
        ("may { let a = self } trash ^a", "found `a`"),
        ("let a = ^a", "found `a`"),
        ("let a = look self and trash ^a", "found `a`"),
        ("let a = 1 may { let ^a = 2 }", "already bound"),
        ("let ^hq = 1", "a word of the language"),
        ("let ^self = 1", "a word of the language"),
        ("trash ^it", "only inside a filter"),
        ("if ^among grip { }", "filter on cards"),
        ("run any[^same_type grip]", "filter on cards"),
        ("run any[^ice]", "expected a condition"),
    ]);
    assert_abilities_refused(&[
        ("on tag { let a = 1 } on tag { draw ^a }", "found `a`"),
        ("paid [1 click] { draw ^event.amount }", "`event` means"),
        ("paid [^event.amount credits] { }", "`event` means"),
        ("when tagged { draw ^event.amount }", "`event` means"),
        ("on trash([among ^event.card]) { }", "`event` means"),
        ("on tag { until turn { static { blank ^event.card } } }", "`event` means"),
    ]);
}

#[test]
fn effects_must_be_well_formed() {
    assert_statements_refused(&[
        ("^search rd", "how many"),
        ("^search 1 of rd | hq", "one zone"),
        ("^search 1 of installed[ice]", "one zone"),
        ("^install 2 of grip", "use `repeat`"),
        ("^play up_to 1 of grip", "use `repeat`"),
        ("^encounter any of installed", "use `repeat`"),
        ("^access random 2 of hq", "use `repeat`"),
        ("^swap 3 of installed", "`2 of CARDS`"),
        ("^swap self", "`2 of CARDS`"),
        ("^choose_server any", "needs a name"),
        ("install self ^if_able", "needs `and_rez`"),
        ("install self ^facedown and_rez", "cannot be rezzed"),
        ("install self in hq ^in rd", "already has"),
        ("rez self less 1 ^less 2", "already has"),
        ("until ^{ static { } }", "a lifetime"),
        ("self.strength += 1 ^purge", "expected `until`"),
        ("^self.strength = 1 until run", "only a static"),
        ("^modes { purge }", "two or more"),
        ("^runner: if tagged { }", "a side can be named only"),
        ("^forbid steal", "belongs in `static`"),
    ]);
    for edit in ["prevent 1", "increase 1", "set_amount 1", "arrive_with 1 power", "instead { }"] {
        for around in ["on tag { @ }", "replace tag { instead { @ } }", "replace tag { until run { on tag { @ } } }"] {
            assert_refused(&card(RESOURCE, &around.replace('@', &format!("^{edit}"))), "only an interrupt");
        }
    }
}

#[test]
fn patterns_must_fit_their_use() {
    assert_abilities_refused(&[
        ("on ^would rez { }", "cannot be interrupted"),
        ("replace ^rez { }", "cannot be interrupted"),
        ("paid [1 credit] interrupt tag | ^rez { }", "cannot be interrupted"),
        ("replace ^tag | damage { }", "one pattern"),
        ("on ^would tag | damage { }", "either every pattern"),
        ("static { forbid ^turn_ends }", "cannot be forbidden"),
        ("static { forbid ^would tag }", "`would` belongs"),
        ("static { price ^draw += 1 }", "not paid for"),
        ("static { additional ^draw [1 click] }", "not paid for"),
        ("static { spendable for ^draw }", "not paid for"),
        ("static { price rez ^= 1 }", "`+=` or `-=`"),
        ("static if during ^access { }", "does not last"),
        ("on ^success { }", "block of a `run`"),
        ("on tag { run hq { on tag { until run { on ^success { } } } } }", "block of a `run`"),
        ("on rez(by corp, ^by runner) { }", "already has"),
        ("on rez(basic, ^not basic) { }", "already has"),
        ("on damage(net, ^meat) { }", "only one kind"),
        ("on rez(not ^self) { }", "`from`, `to` or a mark"),
    ]);
}

#[test]
fn abilities_must_fit_their_place() {
    assert_abilities_refused(&[
        ("^sub { }", "printed on ice"),
        ("^play { }", "event or an operation"),
        ("paid [1 credit] ^interface { }", "icebreaker"),
        ("on tag ^access { }", "only a paid ability"),
        ("paid [1 credit] access ^interrupt tag { }", "already has"),
        ("on tag in ^grip { }", "`heap` or `runner.scored`"),
        ("on tag once_per ^encounter { }", "`turn`, `run` or `breach`"),
        ("static ^once_per turn { }", "no uses"),
        ("static { ^gain 1 credit }", "not instructions"),
        ("static { ^may { } }", "not instructions"),
        ("static { self.strength += 1 ^until run }", "not instructions"),
        ("on tag { until turn { static { ^advanceable } } }", "nested ability"),
        ("static { grant self { static { ^price rez(self) -= 1 } } }", "nested ability"),
    ]);
    assert_refused(&card(ICE, "static { grant self { ^sub { } } }"), "printed on ice");
}
