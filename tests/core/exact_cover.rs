use sudoku_dlx::exact_cover::{Entry, Part, Problem, Solutions};
use sudoku_dlx::random::Random;
use sudoku_dlx::stop::{Stop, Stopped};

fn problem(primary: usize, secondary: usize, options: &[Vec<Entry>]) -> Option<Problem> {
    let ends = (1..=options.len())
        .map(|count| options[..count].iter().map(Vec::len).sum::<usize>() as u32);
    Problem::new(primary, secondary, ends.collect(), options.concat())
}

fn whole(problem: Problem) -> Part {
    Part { problem: problem.into(), regions: vec![Vec::new()] }
}

fn random_problem(random: &mut Random, primary: usize, option_count: usize) -> Problem {
    let option = |_| {
        let held = random.permutation(primary).into_iter().take(1 + random.below(3));
        let mut entries: Vec<_> = held.map(|item| Entry::plain(item as u32)).collect();
        for item in random.permutation(3).into_iter().take(random.below(3)) {
            entries.push(Entry { item: (primary + item) as u32, color: random.below(3) as u32 });
        }
        random.shuffle(&mut entries);
        entries
    };
    problem(primary, 3, &(0..option_count).map(option).collect::<Vec<_>>()).unwrap()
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
            colors.len() == 1
                || item >= primary && colors.iter().all(|&color| color != 0 && color == colors[0])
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

#[test]
fn listing_counting_and_splitting_agree_with_brute_force() {
    let (mut random, mut with_several) = (Random::new(1), 0);
    for case in 0..400 {
        let part = whole(random_problem(&mut random, 1 + case % 6, case % 13));
        let expected = brute_force(&part.problem);
        with_several += usize::from(expected.len() > 1);
        assert_eq!(list(vec![part.clone()]), expected);
        assert_eq!(part.count(u64::MAX, 1, &mut Stop::never()), Ok(expected.len() as u64));
        let parts = part.split(3, &mut Stop::never()).unwrap();
        assert!((1..=3).contains(&parts.len()));
        assert_eq!(list(parts), expected);
    }
    assert!(with_several > 100);
}

#[test]
fn masks_of_every_width_and_threads_agree_with_the_links() {
    let mut random = Random::new(2);
    for option_count in [60, 64, 65, 128, 200, 300, 512, 700] {
        let part = whole(random_problem(
            &mut random,
            if option_count < 300 { 6 } else { 4 },
            option_count,
        ));
        let mut search = part.problem.search(&Vec::new()).0;
        let expected = std::iter::repeat_with(|| search.advance(&mut Stop::never()))
            .take_while(|found| *found == Ok(true))
            .count() as u64;
        for threads in [1, 3] {
            assert_eq!(part.count(u64::MAX, threads, &mut Stop::never()), Ok(expected));
            assert_eq!(part.count(expected / 2, threads, &mut Stop::never()), Ok(expected / 2));
        }
    }
}

#[test]
fn links_are_restored_exactly_after_a_whole_or_a_stopped_search() {
    let (mut random, mut disturbed) = (Random::new(3), 0);
    for case in 0..200 {
        let mut search = random_problem(&mut random, 8, 30).search(&Vec::new()).0;
        let pristine = search.links().clone();
        let mut stop = Stop::after(case % 40);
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
        assert_eq!(part.count(u64::MAX, threads, &mut Stop::after(100_000)), Err(Stopped));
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
