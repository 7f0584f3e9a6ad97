use forerun_feel::Keys;
use forerun_feel::MotionState::{Crouch, Idle, Jump, Run, Walk};

#[test]
fn every_combination_of_keys_has_its_motion() {
    // Left, right and run, with the state and speed that they give on their own.
    let steering = [
        ([false, false, false], Idle, 0.0),
        ([false, false, true], Idle, 0.0),
        ([false, true, false], Walk, 1.0),
        ([false, true, true], Run, 2.5),
        ([true, false, false], Walk, -1.0),
        ([true, false, true], Run, -2.5),
        ([true, true, false], Idle, 0.0),
        ([true, true, true], Idle, 0.0),
    ];
    for ([left, right, run], gait, speed) in steering {
        // Jump and crouch, with what they make of that on the ground.
        let postures = [
            ([false, false], (gait, speed)),
            ([true, false], (Jump, speed)),
            ([false, true], (Crouch, 0.0)),
            ([true, true], (Crouch, 0.0)),
        ];
        for ([jump, crouch], on_ground) in postures {
            for shoot in [false, true] {
                let keys = Keys {
                    left,
                    right,
                    run,
                    jump,
                    crouch,
                    shoot,
                };
                for (grounded, expected) in [(true, on_ground), (false, (Jump, speed))] {
                    let motion = keys.motion(grounded);
                    assert_eq!(
                        (motion.state, motion.speed),
                        expected,
                        "{keys:?} {grounded}"
                    );
                    assert_eq!(motion.shooting, shoot);
                }
            }
        }
    }
}
