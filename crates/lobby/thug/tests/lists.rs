//! The games' ratings and top-list files, byte for byte.

use lobby_core::ratings::{MonthlyBest, Ratings};
use lobby_core::title::Title;
use lobby_thug::lists::{FILES, checksum, file};

const MARCH_2027: u32 = 2027 * 12 + 2;

fn entry(profile: u32, name: &str, level: &str, games: u32, score: u32, combo: u32) -> MonthlyBest {
    MonthlyBest {
        profile,
        name: name.into(),
        level: level.into(),
        month: MARCH_2027,
        games,
        points: [score, combo],
    }
}

fn rate(entries: impl IntoIterator<Item = MonthlyBest>) -> Ratings {
    let mut ratings = Ratings::new(lobby_thug::title().ranking);
    entries.into_iter().for_each(|entry| ratings.add(entry));
    ratings
}

fn download(name: &str, ratings: &Ratings, month: u32) -> Vec<u8> {
    file(name, &lobby_thug::title(), ratings, "Welcome back.", month).unwrap()
}

#[test]
fn the_levels_have_the_game_s_checksums() {
    let sums: Vec<_> = lobby_thug::title()
        .ranking
        .levels
        .iter()
        .map(|level| checksum(level.id.to_uppercase().as_bytes()))
        .collect();
    assert_eq!(
        sums,
        [
            -154656044,
            1920361226,
            -680391191,
            -300129329,
            966513896,
            219087401,
            161763016,
            -1648921988,
            -1726262439,
            1941864084,
            -1476443829,
            -1935473659
        ]
    );
    assert_eq!(checksum(b"a/b"), checksum(br"a\b"));
}

#[test]
fn ratings_and_ranks_follow_the_formula() {
    for (games, mine, best, rating, rank) in [
        (1, (100, 100), (100, 100), 210, 0),
        (1, (0, 0), (100, 100), 10, 0),
        (1, (0, 0), (0, 0), 10, 0),
        (2, (125_000, 30_000), (250_000, 40_000), 145, 0),
        (1, (1, 2), (3, 3), 109, 0),
        (80, (0, 0), (5, 5), 500, 1),
        (1, (2_000_000_000, 0), (2_000_000_000, 1), 110, 0),
    ] {
        let stats = rate([
            entry(1, "Me", "load_nj", games, mine.0, mine.1),
            entry(2, "Best", "load_nj", 1, best.0, best.1),
        ])
        .stats(Some(1));
        assert_eq!((stats.rating, stats.rank), (rating, rank));
    }
    let all = rate(
        lobby_thug::title().ranking.levels.iter().map(|level| entry(1, "Me", &level.id, 5, 9, 9)),
    )
    .stats(Some(1));
    assert_eq!((all.rating, all.rank), (2900, 10));
}

#[test]
fn the_files_are_what_the_game_parses() {
    let ratings = rate([
        entry(2, "Pix: Zoë œ", "load_nj", 2, 125_000, 30_000),
        entry(1, "Marlo", "load_nj", 2, 250_000, 40_000),
        MonthlyBest { month: MARCH_2027 - 1, ..entry(3, "Quill", "load_ny", 1, 90_000, 5) },
        entry(4, "Idler", "load_ny", 40, 0, 0),
    ]);
    assert_eq!(download("hs_at.txt", &ratings, MARCH_2027), b"Level:-154656044\n250000:220:Marlo\n125000:145:Pix: Zo\xeb \x9c\nLevel:1920361226\n90000:210:Quill\n");
    assert_eq!(
        download("bc_mo.txt", &ratings, MARCH_2027),
        b"3/1/2027\nLevel:-154656044\n40000:220:Marlo\n30000:145:Pix: Zo\xeb \x9c\n"
    );
    assert_eq!(download("hs_mo.txt", &ratings, MARCH_2027 + 10), b"1/1/2028\n");
    assert_eq!(
        download("ratings.txt", &ratings, MARCH_2027),
        b"250000:220:Marlo\n90000:210:Quill\n125000:145:Pix: Zo\xeb \x9c\n"
    );
    assert_eq!(download("motd.txt", &ratings, MARCH_2027), b"-1353536432 0 Welcome back.\n");
}

#[test]
fn a_list_stops_at_fifty_rows() {
    let ratings = rate((1..=80).map(|profile| entry(profile, "P", "load_nj", 1, profile, 0)));
    let list = String::from_utf8(download("hs_at.txt", &ratings, MARCH_2027)).unwrap();
    let scores: Vec<u32> =
        list.lines().skip(1).map(|row| row.split(':').next().unwrap().parse().unwrap()).collect();
    assert_eq!(scores, (31..=80).rev().collect::<Vec<_>>());
}

#[test]
fn a_record_is_suspect_only_when_it_is_both_huge_and_a_leap() {
    let ratings = rate([entry(1, "P", "load_nj", 1, 5_000_000, 1)]);
    let suspect = |score, combo| ratings.is_suspect("load_nj", [score, combo]);
    assert_eq!(
        [suspect(50_000_000, 20_000_000), suspect(50_000_001, 0), suspect(0, 20_000_001)],
        [false, true, true]
    );
}

#[test]
fn a_title_that_sets_no_threshold_still_holds_a_leap() {
    for (cap, record, new, is_held) in [
        (i32::MAX as u32, 100, 2_000_000_000, true),
        (i32::MAX as u32, 0, 2_000_000_000, true),
        (i32::MAX as u32, 100, 1_000_001, true),
        (i32::MAX as u32, 100, 5_000, false),
        (i32::MAX as u32, 900_000, 9_000_000, false),
        (10_000, 100, 10_000, true),
        (10_000, 5, 900, false),
        (10_000, 0, 10_000, false),
    ] {
        let file = format!(
            "id = 't'\nname = 'T'\nlobbies = [{{ id = 1, name = 'L', max_players = 2, max_games = 1 }}]
             [ranking]\nlevels = [{{ id = 'load_nj', name = 'NJ' }}]\nmax_score = {cap}"
        );
        let mut ratings = Ratings::new(Title::parse(&file, &lobby_thug::MEASURES).unwrap().ranking);
        ratings.add(entry(1, "P", "load_nj", 1, record, 0));
        assert_eq!(ratings.is_suspect("load_nj", [new, 0]), is_held, "{record} to {new} of {cap}");
    }
}

proptest::proptest! {
    #[test]
    fn ratings_that_lose_matches_one_by_one_equal_a_recount(
        played in proptest::collection::vec((1..6u32, 0..2usize, 0..6u32, 0..6u32), 0..20),
    ) {
        let mut entries = Vec::from_iter(played.into_iter().map(|(profile, level, score, combo)| {
            entry(profile, &format!("P{profile}"), ["load_nj", "load_ny"][level], 1, score, combo)
        }));
        let title = lobby_thug::title();
        let files = |ratings: &Ratings| FILES.map(|it| file(it, &title, ratings, "", MARCH_2027));
        let recount = |entries: &[MonthlyBest]| {
            let mut ratings = Ratings::new(title.ranking.clone());
            entries.iter().for_each(|entry| ratings.add(entry.clone()));
            ratings
        };
        let mut kept = recount(&entries);
        while let Some(MonthlyBest { profile, .. }) = entries.pop() {
            files(&kept);
            kept.replace(profile, entries.iter().filter(|it| it.profile == profile).cloned());
            proptest::prop_assert_eq!(files(&kept), files(&recount(&entries)));
        }
    }

    #[test]
    fn the_order_of_matches_makes_no_difference(played in proptest::collection::vec((1..4u32, 0..3usize, 0..3u32, 0..1000u32), 0..20)) {
        let entries = played.iter().map(|&(profile, level, age, score)| MonthlyBest {
            month: MARCH_2027 - age,
            ..entry(profile, "P", ["load_nj", "load_ny", "unranked"][level], 1, score, score / 2)
        });
        let (forwards, backwards) = (rate(entries.clone()), rate(entries.rev()));
        for name in FILES {
            assert_eq!(download(name, &forwards, MARCH_2027), download(name, &backwards, MARCH_2027));
        }
    }
}

#[test]
fn a_list_that_has_been_asked_for_follows_later_scores_and_names() {
    let mut ratings = rate([entry(1, "Al", "load_nj", 1, 100, 0)]);
    assert_eq!(download("ratings.txt", &ratings, MARCH_2027), b"100:110:Al\n");
    ratings.rename(1, "Alma");
    assert_eq!(download("ratings.txt", &ratings, MARCH_2027), b"100:110:Alma\n");
    ratings.add(entry(2, "Bo", "load_nj", 1, 200, 0));
    assert_eq!(download("ratings.txt", &ratings, MARCH_2027), b"200:110:Bo\n100:60:Alma\n");
}

proptest::proptest! {
    #![proptest_config(proptest::prelude::ProptestConfig::with_cases(24))]

    #[test]
    fn lists_that_are_kept_up_to_date_equal_those_made_afresh(
        games in proptest::collection::vec((1..90u32, 0..2usize, 0..2u32, 0..40u32, 0..3u32), 0..300),
    ) {
        let entries = games.into_iter().map(|(profile, level, later, score, combo)| MonthlyBest {
            month: MARCH_2027 + later,
            ..entry(profile, &format!("P{profile}"), ["load_nj", "load_ny"][level], 1, score, combo)
        });
        let entries: Vec<_> = entries.collect();
        let files = |ratings: &Ratings| ["hs_at.txt", "bc_mo.txt", "ratings.txt"].map(|it| download(it, ratings, MARCH_2027));
        let mut kept = rate([]);
        for (count, added) in entries.iter().enumerate() {
            if count % 10 == 0 {
                files(&kept);
            }
            let career = entries[..=count].iter().filter(|it| it.profile == added.profile);
            kept.replace(added.profile, career.cloned());
        }
        proptest::prop_assert_eq!(files(&kept), files(&rate(entries)));
    }
}
