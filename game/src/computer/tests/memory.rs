use battleship_protocol::Symmetry;

use super::*;

fn past_game(rules: &Rules, fleet: &Fleet) -> PastGame {
    PastGame::of(Seat::Creator, rules, fleet.ships(), &[]).unwrap()
}

#[test]
fn from_the_third_game_a_repeated_layout_or_its_mirror_image_hardly_ever_wins() {
    let rules = Rules::default();
    let images: Vec<Symmetry> = Symmetry::all().collect();
    for step in [0, 3] {
        let mut won = 0;
        for seed in 0..25 {
            let favourite = Fleet::random(&rules, seed).unwrap();
            let mut duel = Duel::new(Level::Admiral, &rules, seed);
            for game in 0..6 {
                let layout = Layout::Fixed(favourite.mirrored(&rules, images[game * step % 8]));
                won += u32::from(duel.play(&layout, Hunt::EdgesFirst) && game >= 2);
            }
        }
        println!("{won} of 100 games won, with mirror images {step} apart");
        assert!(won <= 10);
    }
}

#[test]
fn games_that_come_with_a_new_room_count_as_its_own_do() {
    let rules = Rules::default();
    let mut misses = 0;
    for seed in 0..40 {
        let favourite = Fleet::random(&rules, seed).unwrap();
        let history = History::from_iter([(); 2].map(|()| past_game(&rules, &favourite)));
        let mut duel = Duel::remembering(history, Level::Admiral, &rules, seed);
        assert!(!duel.play(&Layout::Fixed(favourite), Hunt::ByOdds));
        misses += duel.view().me().unwrap().grid.marked(Mark::Miss).count();
    }
    assert!(misses < 40 * 3, "{misses}");
}

#[test]
fn it_hides_from_where_the_player_fires_first() {
    let rules = Rules::default();
    let left_edge = || Cell::all(10).filter(|cell| cell.col() < 3);
    let form = serde_json::json!({
        "ships": Fleet::random(&rules, 1).unwrap().ships(),
        "shots": left_edge().collect::<Vec<Cell>>(),
    });
    let game: PastGame = serde_json::from_value(form).unwrap();
    let cells_there = |memory: History| -> usize {
        let hidden = |seed| {
            hide(
                Level::Admiral,
                &rules,
                &memory,
                &mut Dice::seed_from_u64(seed),
            )
        };
        let count = |fleet: Fleet| {
            let cells = fleet
                .ships()
                .iter()
                .zip(FLEET)
                .flat_map(|(ship, &it)| ship.cells(it));
            cells.filter(|cell| cell.col() < 3).count()
        };
        (0..100).filter_map(hidden).map(count).sum()
    };
    let knowing = cells_there(vec![game; 3].into_iter().collect());
    let not_knowing = cells_there(History::default());
    assert!(knowing * 5 < not_knowing, "{knowing} against {not_knowing}");
}

#[test]
fn its_moves_are_the_same_under_two_fleets_until_a_shot_tells_them_apart() {
    let rules = Rules::default();
    let mut shots_compared = 0;
    for seed in 0..60 {
        let mut duels = [0, 1].map(|which| {
            let mut duel = Duel::new(Level::Admiral, &rules, seed);
            duel.play(&Layout::Corners, Hunt::ByOdds);
            let hidden = Fleet::random(&rules, 2 * seed + which).unwrap();
            duel.begin(&Layout::Fixed(hidden));
            duel
        });
        let [one, other] = duels.each_ref().map(|it| it.room.view(Seat::Joiner));
        assert_eq!(one, other, "it has hidden its own fleet differently");
        loop {
            let [one, other] = duels.each_mut().map(|it| it.shoot(Hunt::AtRandom));
            assert_eq!((one.by, one.at), (other.by, other.at));
            shots_compared += u32::from(one.by == Seat::Joiner);
            if one != other || one.result == Outcome::Sunk && one.by == Seat::Joiner {
                break;
            }
        }
    }
    assert!(shots_compared > 150, "{shots_compared}");
}

#[test]
fn a_room_remembers_its_last_ten_games_over_a_reload_and_only_for_the_admiral() {
    let rules = Rules::default();
    let fleets: Vec<Fleet> = (0..13)
        .map(|it| Fleet::random(&rules, it).unwrap())
        .collect();
    let brought = History::from_iter([past_game(&rules, &fleets[0])]);
    let mut duel = Duel::remembering(brought, Level::Admiral, &rules, 1);
    for playing in 1..fleets.len() {
        duel.play(&Layout::Fixed(fleets[playing].clone()), Hunt::ByOdds);
        let memory = duel.room.game.computers_memory();
        let remembered: Vec<Fleet> = memory.on_grid(10).map(|it| it.fleet().clone()).collect();
        assert_eq!(remembered, fleets[playing.saturating_sub(10)..playing]);
        assert_eq!(
            duel.room.reloaded().map(|it| it.computers_memory()),
            [memory.clone(), memory]
        );
    }

    let mut duel = Duel::new(Level::Hard, &rules, 1);
    duel.play(&Layout::Random, Hunt::ByOdds);
    duel.play(&Layout::Random, Hunt::ByOdds);
    assert!(duel.room.game.computers_memory().is_empty());
}

#[test]
fn games_on_another_grid_change_nothing_and_those_with_another_fleet_do_no_harm() {
    let usual = Rules::default();
    let play = |remembered: &Rules| {
        let game = |seed| past_game(remembered, &Fleet::random(remembered, seed).unwrap());
        let mut duel = Duel::remembering((0..10).map(game).collect(), Level::Admiral, &usual, 4);
        duel.play(&Layout::Random, Hunt::ByOdds);
        duel.view()
    };
    let mut fresh = Duel::new(Level::Admiral, &usual, 4);
    fresh.play(&Layout::Random, Hunt::ByOdds);
    assert_eq!(
        play(&rules(12, FLEET, false, TurnRule::Salvo)),
        fresh.view()
    );
    assert_eq!(
        play(&rules(10, &[6, 2, 1, 1], true, TurnRule::Salvo)).phase,
        Phase::Over
    );
}

#[test]
fn with_a_full_memory_it_finishes_games_under_the_oddest_rules() {
    for (size, fleet, touching) in [
        (6, &[6; 6][..], true),
        (6, &[1], false),
        (6, &[1; 9], false),
        (7, &[6, 6, 6, 1], false),
        (12, &[1; 12], true),
        (12, &[6, 6, 5, 5, 4, 4, 3, 3, 2, 2, 1, 1], false),
    ] {
        let rules = rules(size, fleet, touching, TurnRule::Salvo);
        let mut duel = Duel::new(Level::Admiral, &rules, 1);
        for _ in 0..12 {
            duel.play(&Layout::Random, Hunt::Tapping);
        }
        assert_eq!(duel.room.game.computers_memory().on_grid(size).count(), 10);
    }
}
