//! When to cancel an ability in a game with an expansion, where there are too many for fixed rules.

use rulebound_core::Dice;
use rulebound_dune::{Faction, Forces, Move, Response, Territory, Use};

use super::situation::{FORCE, Situation, within};
use super::tricks;

/// What a Karama must stop, as a share of its worth, is drawn from this range, so that nobody can count on the answer.
const LEAST_SHARE: f32 = 0.5;
const SHARES: usize = 10;
/// For an owner who is one stronghold from winning.
const RIVALRY: f32 = 1.25;

pub fn cancel(it: &Situation, owner: Faction, response: Response, dice: &mut Dice) -> Option<Move> {
    if it.is_on_my_side(owner) {
        return None;
    }
    let [held, needed] = it.view.player(owner)?.strongholds;
    let harm = gain(it, owner, response) * if held + 1 >= needed { RIVALRY } else { 1.0 };
    let share = LEAST_SHARE + dice.below(SHARES) as f32 / SHARES as f32;
    it.gainful_option(|option| match option {
        Move::Karama { card, spent_on: Use::Cancel } => Some(harm - share * it.karama_cost(card)),
        _ => None,
    })
    .or_else(|| tricks::cancel(it, owner, response))
}

/// Roughly what the owner's side would lose, in spice.
fn gain(it: &Situation, owner: Faction, response: Response) -> f32 {
    use Response::*;
    let worth = |forces: Forces| FORCE * f32::from(forces.count());
    let caught = |faction: Option<Faction>, territory: Territory| {
        faction
            .and_then(|faction| it.view.player(faction))
            .map_or(0.0, |player| worth(within(player, territory.locations())))
    };
    match response {
        AtreidesAuction | AtreidesSpice | StormPeek | IxAuction | BgCharity | Advisor { .. } => 0.3,
        RicheseAuction { .. } | FaceDancerReplacement | ChoamSale { .. } | EmperorIncome { .. } | ChoamCharity => 0.4,
        RevivalIncome { .. } | MoritaniPlacement { .. } | EcazPlacement { .. } | GuildTiming { .. } => 0.5,
        HarkonnenBonus | FremenMovement { .. } | IxTechnology | RicheseBlackMarket | GuildIncome { .. } => 0.9,
        RevivalDiscount { .. } | RevivalLimit { .. } | ChoamRevival { .. } | AdvisorFlip { .. } => 1.3,
        GuildRate { .. } | RicheseNoField { .. } | Prescience(_) | Voice(_) | Capture { .. } => 1.3,
        Kwisatz | EliteStrength { .. } | FremenSupport | StormProtection(_) | WormPlacement { .. } => 1.7,
        ChoamBattleIncome => 1.6,
        GuildTransport { .. } | MobileStronghold | ChoamInflation(_) | EarlyRevival { .. } | WorthlessKarama => 1.8,
        IxMovement { .. } | EmperorRevival { .. } | MoritaniAlliance { .. } => 2.0,
        ForeignGhola { .. } | ChoamAudit { .. } | ChoamBattleAid | MoritaniDuke | ChoamWorthless(_) => 3.0,
        IxAllyCard | RicheseGift | RichesePurchaseIncome | MoritaniRetention { .. } | HarkonnenTraitor { .. } => 3.5,
        EmperorGift { amount } => amount.into(),
        IxSubstitution { count } => 2.0 * f32::from(count),
        WormSurvival { territory } => caught(Some(owner), territory),
        WormAllyProtection { territory } => caught(it.view.player(owner).and_then(|it| it.ally), territory),
    }
}
