use std::collections::HashSet;

use tatsu_generator::{Features, Settings, from_bytes, from_seed};

use crate::{assert_defined, support};

#[test]
fn programs_are_defined_and_mostly_run_within_bounded_work() {
    const PROGRAMS: u64 = 150;
    let (mut executed, mut total, mut steps) = (0, 0, 0);
    for seed in 0..PROGRAMS {
        let settings = Settings { features: Features::ALL, ..Settings::default() };
        let (report, _) = assert_defined(&from_seed(seed, &settings), seed);
        executed += report.coverage.executed;
        total += report.coverage.total;
        steps += report.steps;
    }
    assert!(100 * executed >= 80 * total, "{executed} of {total} instructions ran");
    assert!(steps / PROGRAMS < 100_000, "{steps} steps");
}

#[test]
fn programs_are_full_sized() {
    let size = |seed| from_seed(seed, &Settings::default()).lower("test").unwrap().il_bytes;
    let sizes: Vec<usize> = (0..1000).map(size).collect();
    assert!(sizes.iter().sum::<usize>() / sizes.len() >= 4096);
    assert!(sizes.iter().any(|&size| size > 50 * 1024));
}

#[test]
fn a_seed_decides_its_program() {
    let image = |seed| support::image(&from_seed(seed, &Settings::default()));
    assert_eq!(image(u64::MAX), image(u64::MAX));
    assert_ne!(image(1), image(2));
}

#[test]
fn every_round_ends_with_a_new_checksum() {
    for seed in 0..10 {
        let (_, output) = assert_defined(&from_seed(seed, &Settings::default()), seed);
        let rounds: HashSet<&str> =
            output.lines().filter(|it| it.starts_with("statics ")).collect();
        assert_eq!(rounds.len(), 6, "seed {seed}");
    }
}

#[test]
fn any_bytes_give_a_defined_program() {
    let mut random = fastrand::Rng::with_seed(1);
    for length in [0, 1, 80, 200, 500, 1500, 4000] {
        // A fuzzer's inputs are full of runs and short periods.
        for period in [1, 1, 1, 1, 2, 3, 7, 40, 5000] {
            let unit: Vec<u8> = (0..period).map(|_| random.u8(..)).collect();
            let bytes: Vec<u8> = unit.iter().copied().cycle().take(length).collect();
            assert_defined(&from_bytes(&bytes, &Settings::default()), (length, &unit[..1]));
        }
        for byte in [0, 255] {
            assert_defined(&from_bytes(&vec![byte; length], &Settings::default()), (length, byte));
        }
    }
}
