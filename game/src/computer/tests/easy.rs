use super::*;

fn quick() -> Rules {
    rules(6, &[3, 2, 2], false, TurnRule::AgainAfterHit)
}

#[test]
fn a_child_who_taps_at_random_wins_about_half_the_time() {
    for rules in [Rules::default(), quick()] {
        let [tapping, unshaded, following_up] =
            [Hunt::Tapping, Hunt::TappingUnshaded, Hunt::AtRandom]
                .map(|hunt| wins(Level::Easy, &rules, (&Layout::Random, hunt), 1_000, 1));
        println!("{}: {tapping} {unshaded} {following_up}", rules.size());
        assert!((44.0..=56.0).contains(&tapping));
        assert!((40.0..=70.0).contains(&unshaded));
        assert!(following_up > 85.0);
    }
}

#[test]
fn it_is_seen_to_try() {
    let (mut fresh_hits, mut followed_up) = (0, 0);
    let (mut shots, mut hits, mut losses, mut cells_short) = (0, 0, 0, 0);
    for seed in 0..300 {
        let mut duel = Duel::new(Level::Easy, &Rules::default(), seed);
        duel.begin(&Layout::Random);
        let mut before: Option<Shot> = None;
        while duel.view().phase == Phase::Battle {
            let shot = duel.shoot(Hunt::Tapping);
            if let Some(hit) =
                before.filter(|it| it.by == Seat::Joiner && it.result == Outcome::Hit)
            {
                let steps =
                    hit.at.col().abs_diff(shot.at.col()) + hit.at.row().abs_diff(shot.at.row());
                fresh_hits += 1;
                followed_up += u32::from(steps == 1);
            }
            before = Some(shot);
        }
        let view = duel.view();
        let struck = view.me().unwrap().grid;
        shots += struck.shots();
        hits += struck.hits();
        if view.winner == Some(Seat::Creator) {
            losses += 1;
            cells_short += 17 - struck.hits();
        }
    }
    assert!(
        followed_up * 10 > fresh_hits * 4,
        "{followed_up} of {fresh_hits}"
    );
    assert!(
        hits * 100 > shots * 17,
        "it hits less often than chance would"
    );
    assert!(cells_short < 2 * losses, "its losses are not close ones");
}
