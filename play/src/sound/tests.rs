use super::*;

#[test]
fn every_sound_starts_at_once_from_rest_and_ends_at_rest_without_clipping() {
    for (sound, incoming) in EVERY_SOUND {
        let samples = render(sound, incoming);
        let loudest = |samples: &[f32]| {
            samples
                .iter()
                .fold(0.0f32, |loudest, sample| loudest.max(sample.abs()))
        };
        assert!(
            samples.iter().all(|sample| sample.is_finite()) && loudest(&samples) < 0.95,
            "{sound:?}"
        );
        assert!(
            loudest(&samples[..2]) < 0.02 && loudest(&samples[samples.len() - 8..]) < 0.002,
            "{sound:?} clicks"
        );
        assert!(
            loudest(&samples[..RATE as usize / 50]) > 0.05,
            "{sound:?} is not heard within 20 ms"
        );
        assert!(
            (samples.iter().sum::<f32>() / samples.len() as f32).abs() < 0.01,
            "{sound:?} is off centre"
        );
    }
}

#[test]
fn incoming_fire_sounds_unlike_ones_own() {
    for sound in [Sound::Miss, Sound::Hit, Sound::Sunk] {
        let [ours, theirs] = [false, true].map(|incoming| render(sound, incoming));
        let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        let likeness = dot(&ours, &theirs) / (dot(&ours, &ours) * dot(&theirs, &theirs)).sqrt();
        assert!(likeness < 0.9, "{sound:?}: {likeness}");
    }
}

#[test]
fn pan_and_volume_set_each_ear() {
    let ears = |pan, volume| place(&[0.5], pan, volume);
    assert!(
        ears(-1.0, 100)[0] > 5 * ears(-1.0, 100)[1] && ears(1.0, 100)[1] > 5 * ears(1.0, 100)[0]
    );
    assert!(ears(0.0, 50)[0] < ears(0.0, 100)[0] / 3);
    assert_eq!(ears(0.3, 0), [0, 0]);
}
