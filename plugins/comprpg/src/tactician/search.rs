//! Alpha-beta search over the most promising lists of each side.

use agon_sdk::comprpg::{BACKFIRE_DAMAGE, Draft, Order, Side, play_turn};

use super::worth;

/// How many lists are followed up, for the turn in hand and for later ones.
const ROOT_WIDTH: usize = 14;
const WIDTH: usize = 4;
const WIN: f32 = 1000.0;

/// The best list for `mine`, and the lead that it expects after `depth` lists.
pub fn best(mine: &Side, theirs: &Side, depth: u32) -> (f32, Vec<Order>) {
    search(mine, theirs, depth, ROOT_WIDTH, (f32::MIN, f32::MAX))
}

struct Line {
    orders: Vec<Order>,
    mine: Side,
    theirs: Side,
    lead: f32,
}

fn search(
    mine: &Side,
    theirs: &Side,
    depth: u32,
    width: usize,
    (floor, ceiling): (f32, f32),
) -> (f32, Vec<Order>) {
    let mut lines: Vec<_> =
        lists(mine, theirs).into_iter().map(|it| follow(mine, theirs, it)).collect();
    lines.sort_by(|a, b| b.lead.total_cmp(&a.lead));
    let mut best = (floor, Vec::new());
    for line in lines.into_iter().take(width) {
        let lead = if line.theirs.active.is_empty() || line.mine.active.is_empty() {
            // A win is better soon, and a loss late.
            line.lead * depth as f32
        } else if depth == 1 {
            line.lead
        } else {
            -search(&line.theirs, &line.mine, depth - 1, WIDTH, (-ceiling, -best.0)).0
        };
        if lead > best.0 {
            best = (lead, line.orders);
        }
        if best.0 >= ceiling {
            break;
        }
    }
    best
}

/// The lists in which everyone acts, in one order each: order matters only for recharging, and
/// the electricity is as good next turn.
fn lists(mine: &Side, theirs: &Side) -> Vec<Vec<Order>> {
    let mut drafts = vec![Draft::new(mine, &theirs.active)];
    for &actor in &mine.active {
        let mut longer = Vec::new();
        for draft in drafts {
            let orders = draft.legal_orders(actor);
            longer.extend(orders.iter().filter(|it| !spares_a_target(it, theirs)).map(|order| {
                let mut draft = draft.clone();
                draft.push(order.clone());
                draft
            }));
            if orders.is_empty() {
                longer.push(draft);
            }
        }
        drafts = longer;
    }
    drafts.into_iter().map(Draft::into_orders).collect()
}

fn spares_a_target(order: &Order, theirs: &Side) -> bool {
    let reach = |most: u32| theirs.active.len().min(most as usize);
    order.attack().is_some_and(|attack| order.targets().len() < reach(attack.most_targets))
}

fn follow(mine: &Side, theirs: &Side, orders: Vec<Order>) -> Line {
    let risks = orders.iter().filter(|order| order.attack().is_some_and(|it| it.can_backfire));
    let healths = risks.filter_map(|order| mine.fighter(order.actor())).map(|it| it.health);
    let gamble: f32 = healths.map(|health| worth::of_backfire(health <= BACKFIRE_DAMAGE)).sum();
    let (mut mine, mut theirs) = (mine.clone(), theirs.clone());
    play_turn(&mut mine, &mut theirs, &orders, || false);
    let lead = if theirs.active.is_empty() {
        WIN - gamble
    } else {
        worth::of_side(&mine) + worth::of_cover(&mine, &theirs) - worth::of_side(&theirs) - gamble
    };
    Line { orders, mine, theirs, lead }
}
