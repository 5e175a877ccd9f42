//! Moves that look only at the items that have just changed, so that a long problem takes linear time.

use super::matrix::Matrix;
use super::quotas::QuotaLinks;
use crate::stop::{Stop, Stopped};

/// Takes every option that is forced, starting from some items. Returns false at a dead end.
pub fn force(
    links: &mut QuotaLinks,
    mut items: Vec<u32>,
    stop: &mut Stop,
) -> Result<bool, Stopped> {
    while let Some(item) = items.pop() {
        stop.spend(1)?;
        if item as usize >= links.primary_count() || links.need(item) == 0 {
            continue;
        }
        match (links.choices(item), links.links().below(item)) {
            (0, _) | (_, None) => return Ok(false),
            (1, Some(node)) => {
                let before = links.mark();
                links.take(node);
                items.extend(links.touched_since(before));
            }
            _ => {}
        }
    }
    Ok(true)
}

/// Gives each item in turn the options of least `cost`, and never backs up. Returns whether that
/// makes a cover. No move may be forced at the start.
pub fn dive(
    links: &mut QuotaLinks,
    cost: impl Fn(u32) -> f64,
    stop: &mut Stop,
) -> Result<bool, Stopped> {
    for item in 0..links.primary_count() as u32 {
        while links.need(item) > 0 {
            stop.spend(1 + links.choices(item) as usize / 8)?;
            let costs = links.links().ring(item).map(|node| (cost(links.option_of(node)), node));
            let Some((_, node)) = costs.min_by(|a, b| a.0.total_cmp(&b.0)) else {
                return Ok(false);
            };
            let before = links.mark();
            links.take(node);
            let touched = links.touched_since(before).collect();
            if !force(links, touched, stop)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
