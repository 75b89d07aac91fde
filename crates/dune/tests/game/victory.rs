//! The ways to win (11, 17.1).

use crate::table::*;

const ARRAKEEN: &str = "arrakeen:10";
const CARTHAG: &str = "carthag:11";
const HABBANYA: &str = "habbanya_sietch:17";
const TABR: &str = "sietch_tabr:14";
const TUEKS: &str = "tueks_sietch:5";

fn holding(position: Position, faction: Faction, strongholds: &[&str]) -> Position {
    strongholds.iter().fold(position, |position, place| position.forces(faction, place, 1, 0))
}

fn three_for_the_emperor(position: Position) -> Position {
    holding(position, Emperor, &[ARRAKEEN, CARTHAG, TUEKS])
}

fn result(position: Position) -> Option<(Vec<Faction>, &'static str)> {
    let mut table = position.start();
    table.end_turn();
    table.game.outcome().map(|it| (it.winners.iter().filter_map(|seat| table.game.faction(seat)).collect(), it.reason))
}

fn last_turn(factions: &[Faction]) -> Position {
    Position::of(Rules::Basic, factions).set("turn", json!(10))
}

#[test]
fn three_strongholds_win_alone_and_four_between_two_players() {
    assert_eq!(result(three_for_the_emperor(basic())), Some((vec![Emperor], "strongholds")));
    let duel = three_for_the_emperor(Position::of(Rules::Basic, &[Emperor, Guild]));
    assert_eq!(result(duel.clone()), None);
    assert_eq!(result(holding(duel, Emperor, &[TABR])), Some((vec![Emperor], "strongholds")));
}

#[test]
fn allies_need_four_and_win_together() {
    let position = three_for_the_emperor(basic()).allies(Emperor, Guild);
    assert_eq!(result(position.clone()), None);
    assert_eq!(result(holding(position, Guild, &[TABR])), Some((vec![Emperor, Guild], "strongholds")));
}

#[test]
fn an_enemy_spoils_a_stronghold_and_an_advisor_does_not() {
    let position = three_for_the_emperor(advanced().storm(9, 1));
    assert_eq!(result(holding(position.clone(), Guild, &[ARRAKEEN])), None);
    assert_eq!(result(position.advisors(ARRAKEEN, 1)), Some((vec![Emperor], "strongholds")));
}

#[test]
fn the_prediction_takes_the_win_only_on_its_turn() {
    let predicting = |faction, turn| {
        let position = holding(three_for_the_emperor(basic()), Guild, &[TABR]).allies(Emperor, Guild);
        result(position.set("prediction", json!(Prediction { faction, turn })))
    };
    assert_eq!(predicting(Guild, 2), Some((vec![BeneGesserit], "prediction")));
    assert_eq!(predicting(Guild, 3), Some((vec![Emperor, Guild], "strongholds")));
    assert_eq!(predicting(Fremen, 2), Some((vec![Emperor, Guild], "strongholds")));
}

#[test]
fn the_fremen_win_at_the_end_if_the_sietches_are_clear() {
    let position = holding(last_turn(&Faction::ALL).allies(Fremen, Atreides), Guild, &[TUEKS]);
    let position = position.set("prediction", json!(Prediction { faction: Fremen, turn: 10 }));
    assert_eq!(result(position), Some((vec![Atreides, Fremen], "the Fremen's special victory")));
}

#[test]
fn otherwise_the_guild_wins_at_the_end_with_its_ally() {
    for (spoiler, place) in
        [(Atreides, TABR), (Guild, HABBANYA), (Atreides, TUEKS), (Emperor, TUEKS), (Harkonnen, TUEKS)]
    {
        let position = last_turn(&Faction::ALL).allies(Fremen, Atreides).allies(Guild, Harkonnen);
        let expected = Some((vec![Guild, Harkonnen], "the Guild's special victory"));
        assert_eq!(result(holding(position, spoiler, &[place])), expected);
    }
}

#[test]
fn without_the_guild_the_fremen_win_and_without_either_the_most_strongholds() {
    let position = holding(last_turn(&[Emperor, Fremen]), Emperor, &[TABR]);
    assert_eq!(result(position), Some((vec![Fremen], "the Fremen's default victory")));
    let position = holding(last_turn(&[Atreides, Emperor, Harkonnen]), Atreides, &[ARRAKEEN, TABR]);
    let position = holding(holding(position, Emperor, &[CARTHAG, TUEKS]), Harkonnen, &[HABBANYA]);
    assert_eq!(result(position.allies(Emperor, Harkonnen)), Some((vec![Atreides, Emperor], "most strongholds")));
}
