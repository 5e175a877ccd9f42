//! Every search against trying all the sets of options.

mod seeding;

use dlx::exact_cover::{Entry, LearningSearch, Links, Part, Problem, Quota, Solutions};
use dlx::stop::{Stop, Stopped};
use proptest::prelude::*;

use crate::seeding::{samples, seeded, some_of};

fn problem(primary: usize, secondary: usize, options: &[Vec<Entry>]) -> Option<Problem> {
    let ends = (1..=options.len())
        .map(|count| options[..count].iter().map(Vec::len).sum::<usize>() as u32);
    Problem::new(primary, secondary, ends.collect(), options.concat())
}

fn whole(problem: Problem) -> Part {
    Part { problem: problem.into(), sectors: vec![Vec::new()] }
}

/// Options of up to three primary items, and up to two of three secondary ones.
fn any_problem(primary: usize, option_count: usize) -> impl Strategy<Value = Problem> {
    let parts = (some_of(primary, 1..primary.min(3) + 1), some_of(3, 0..3), [0..3_u32, 0..3]);
    let option = parts.prop_map(move |(held, shared, colors)| {
        let colored = |(item, color)| Entry { item: (primary + item) as u32, color };
        let plain = held.into_iter().map(|item| Entry::plain(item as u32));
        plain.chain(shared.into_iter().zip(colors).map(colored)).collect::<Vec<_>>()
    });
    prop::collection::vec(option.prop_shuffle(), option_count)
        .prop_map(move |options| problem(primary, 3, &options).unwrap())
}

fn small_problem() -> impl Strategy<Value = Problem> {
    (1..7_usize, 0..13_usize).prop_flat_map(|(primary, options)| any_problem(primary, options))
}

/// Tries every subset of the options against the definition.
fn brute_force(problem: &Problem) -> Vec<Vec<u32>> {
    let ((primary, secondary), options) =
        (problem.item_counts(), problem.options().collect::<Vec<_>>());
    let is_cover = |chosen: &Vec<u32>| {
        (0..primary + secondary).all(|item| {
            let entries = chosen.iter().flat_map(|&option| options[option as usize]);
            let colors: Vec<_> = entries
                .filter(|entry| entry.item as usize == item)
                .map(|entry| entry.color)
                .collect();
            if item < primary {
                let Quota { low, high } = problem.quotas().map_or(Quota::ONCE, |all| all[item]);
                return (low..=high).contains(&(colors.len() as u32));
            }
            colors.len() == 1 || colors.iter().all(|&color| color != 0 && color == colors[0])
        })
    };
    let subset =
        |bits: u32| (0..options.len() as u32).filter(|option| bits >> option & 1 == 1).collect();
    let mut covers: Vec<_> = (0..1 << options.len()).map(subset).filter(is_cover).collect();
    covers.sort();
    covers
}

fn list(parts: Vec<Part>) -> Vec<Vec<u32>> {
    let walk = |mut solutions: Solutions| {
        std::iter::from_fn(move || solutions.next(&mut Stop::never()).unwrap())
    };
    let mut covers: Vec<_> = parts.into_iter().map(Solutions::new).flat_map(walk).collect();
    covers.sort();
    covers
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn listing_counting_and_splitting_agree_with_brute_force(problem in small_problem()) {
        let (expected, part) = (brute_force(&problem), whole(problem));
        prop_assert_eq!(&list(vec![part.clone()]), &expected);
        // With no room at all, memory is forgotten as fast as it is made.
        for bytes in [0, 600, Part::MEMORY_BYTES] {
            prop_assert_eq!(part.count_by_remembering(bytes, &mut Stop::never()), Ok(expected.len().into()));
        }
        prop_assert_eq!(part.count_by_visiting(u64::MAX, 1, &mut Stop::never()), Ok(expected.len() as u64));
        let parts = part.split(3, &mut Stop::never()).unwrap();
        prop_assert!((1..=3).contains(&parts.len()));
        prop_assert_eq!(list(parts), expected);
    }

    #[test]
    fn with_quotas_every_way_to_count_agrees_with_brute_force(
        problem in small_problem(), bounds in prop::collection::vec((0..3_u32, 0..3_u32), 6),
    ) {
        let quotas = bounds.iter().map(|&(low, slack)| Quota { low, high: low + slack });
        let quotas = quotas.take(problem.item_counts().0).collect();
        let problem = problem.with_quotas(quotas).unwrap();
        let (expected, part, stop) = (brute_force(&problem), whole(problem), &mut Stop::never());
        prop_assert_eq!(&list(vec![part.clone()]), &expected);
        prop_assert_eq!(part.count_by_visiting(u64::MAX, 1, stop), Ok(expected.len() as u64));
        for bytes in [600, Part::MEMORY_BYTES] {
            prop_assert_eq!(part.count_by_remembering(bytes, stop), Ok(expected.len().into()));
        }
        for part in part.split(2, stop).unwrap() {
            let count = list(vec![part.clone()]).len();
            prop_assert_eq!(part.count_by_remembering(Part::MEMORY_BYTES, stop), Ok(count.into()));
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Large enough to meet dead ends, so the links stand in for brute force.
    #[test]
    fn learning_finds_each_solution_once_however_often_it_pauses(
        options in prop::collection::vec(some_of(16, 3..5), 30..110), pause in 1..500_usize,
    ) {
        let entries = |items: &Vec<usize>| items.iter().map(|&item| Entry::plain(item as u32)).collect();
        let options: Vec<Vec<_>> = options.iter().map(entries).collect();
        let mut links = Links::new(14, 2, options.len());
        options.iter().for_each(|option| links.add_option(option));
        let (mut search, mut found) = (LearningSearch::new(&links, None), Vec::new());
        loop {
            match search.advance_until(search.work() + 300, &mut Stop::after(pause)) {
                Ok(Some(true)) => found.push(search.solution().map(|option| option as u32).collect::<Vec<_>>()),
                Ok(Some(false)) => break,
                Ok(None) | Err(Stopped) => {}
            }
        }
        found.iter_mut().for_each(|solution| solution.sort_unstable());
        found.sort();
        prop_assert_eq!(found, list(vec![whole(problem(14, 2, &options).unwrap())]));
    }
}

#[test]
fn small_problems_often_have_several_solutions() {
    let problems = samples(small_problem(), 100);
    assert!(problems.iter().filter(|problem| brute_force(problem).len() > 1).count() > 25);
}

#[test]
fn masks_of_every_width_and_threads_agree_with_the_links() {
    for option_count in [60, 64, 65, 128, 200, 300, 512, 700] {
        let primary = if option_count < 300 { 6 } else { 4 };
        let part = whole(samples(any_problem(primary, option_count), 1).remove(0));
        let mut search = part.problem.search(&Vec::new()).0;
        let expected = std::iter::repeat_with(|| search.advance(&mut Stop::never()))
            .take_while(|found| *found == Ok(true))
            .count() as u64;
        for threads in [1, 3] {
            assert_eq!(part.count_by_visiting(u64::MAX, threads, &mut Stop::never()), Ok(expected));
            assert_eq!(
                part.count_by_visiting(expected / 2, threads, &mut Stop::never()),
                Ok(expected / 2)
            );
        }
    }
}

#[test]
fn links_are_restored_exactly_after_a_whole_or_a_stopped_search() {
    let mut disturbed = 0;
    for (problem, work) in samples((any_problem(8, 30), 0..40_usize), 200) {
        let mut search = problem.search(&Vec::new()).0;
        let pristine = search.links().clone();
        let mut stop = Stop::after(work);
        while search.advance(&mut stop) == Ok(true) {}
        disturbed += usize::from(!search.links().same_as(&pristine));
        search.reset();
        assert!(search.links().same_as(&pristine));
        while search.advance(&mut Stop::never()) != Ok(false) {}
        assert!(search.links().same_as(&pristine));
    }
    assert!(disturbed > 50);
}

#[test]
fn a_count_can_be_stopped() {
    let options: Vec<_> = (0..200).map(|option| vec![Entry::plain(option / 2)]).collect();
    let part = whole(problem(100, 0, &options).unwrap());
    for threads in [1, 3] {
        assert_eq!(
            part.count_by_visiting(u64::MAX, threads, &mut Stop::after(100_000)),
            Err(Stopped)
        );
    }
}

#[test]
fn unsound_options_are_refused() {
    let (plain, colored) = (Entry::plain, |item| Entry { item, color: 1 });
    assert!(problem(1, 1, &[vec![plain(0), colored(1)]]).is_some());
    for option in [
        vec![],
        vec![plain(1)],
        vec![plain(0), plain(0)],
        vec![colored(0)],
        vec![plain(0), plain(2)],
    ] {
        assert!(problem(1, 1, &[option]).is_none());
    }
}
