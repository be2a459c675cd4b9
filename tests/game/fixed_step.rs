//! Whole steps from uneven frames.

use std::time::Duration;

use marbles::FixedStep;

use crate::random::Random;

#[test]
fn steps_and_alpha_account_for_all_the_time() {
    let mut clock = FixedStep::new(1.0 / 60.0).unwrap();
    let (mut random, mut elapsed, mut steps) = (Random::new(0), Duration::ZERO, 0);
    for _ in 0..100_000 {
        let frame = Duration::from_micros(random.below(50_000) as u64);
        elapsed += frame;
        steps += clock.advance(frame);
        assert!((0.0..1.0).contains(&clock.alpha()));
        let played = (f64::from(steps) + f64::from(clock.alpha())) * f64::from(clock.dt());
        assert!((played - elapsed.as_secs_f64()).abs() < 1e-6);
    }
    assert_eq!(clock.dropped(), Duration::ZERO);
}

#[test]
fn a_stall_is_dropped_and_leaves_no_debt() {
    let mut clock = FixedStep::new(0.25).unwrap().with_max_steps(3);
    assert_eq!(clock.advance(Duration::from_millis(10_125)), 3);
    assert_eq!(
        (clock.alpha(), clock.dropped()),
        (0.5, Duration::from_millis(9250))
    );
    assert_eq!(clock.advance(Duration::from_millis(250)), 1);
    assert_eq!(clock.advance(Duration::MAX), 3);
    assert_eq!(clock.advance(Duration::ZERO), 0);
}

#[test]
fn a_machine_too_slow_for_the_steps_does_not_spiral() {
    let mut clock = FixedStep::new(0.01).unwrap();
    let step_cost = Duration::from_millis(30);
    let last_frame = (0..100).fold(step_cost, |frame, _| step_cost * clock.advance(frame));
    assert_eq!(last_frame, step_cost * 4);
}

#[test]
fn a_step_must_have_a_length() {
    for dt in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(FixedStep::new(dt).unwrap_err().to_string().contains("dt"));
    }
}
