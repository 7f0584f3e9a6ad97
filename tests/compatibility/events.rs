//! The variants of `Event`, which saves hold by index.

use forerun::{d2, d3};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Each variant of format 1 in order, with its fields by name. `parts.save` holds these, so the
/// list may not change.
fn variants(dimensions: usize) -> [(&'static str, Value); 12] {
    let handle = |index: u32| json!({ "index": index, "generation": index + 10 });
    let pair = json!({ "colliders": [handle(1), handle(2)], "bodies": [handle(3), null] });
    let point = &[1.5, 2.5, 3.5][..dimensions];
    let normal = &[0.6, -0.8, 0.0][..dimensions];
    let hit = json!({ "pair": pair, "point": point, "normal": normal, "impulse": 4.5 });
    let start = json!({ "pair": pair, "point": point, "normal": normal });
    let force = json!({ "pair": pair, "force": point, "magnitude": 5.5, "started": true });
    [
        ("Hit", hit),
        ("CollisionStarted", start),
        ("CollisionStopped", pair.clone()),
        ("SensorEntered", pair.clone()),
        ("SensorExited", pair),
        ("ContactForce", force),
        ("BodyDisabled", handle(4)),
        ("ColliderDisabled", handle(5)),
        ("ImpulseJointDisabled", handle(6)),
        ("LinkEditUndone", handle(7)),
        ("SoftBodyDisabled", handle(8)),
        ("SoftBodyTorn", handle(9)),
    ]
}

/// By way of JSON, as only the library can construct some of them.
pub fn one_of_each<Event: DeserializeOwned>(dimensions: usize) -> Vec<Event> {
    let event =
        |(name, fields): (&str, Value)| serde_json::from_value(json!({ name: fields })).unwrap();
    variants(dimensions).map(event).into()
}

#[test]
fn event_variants_keep_their_order_and_new_ones_come_last() {
    let errors = [
        serde_json::from_value::<d2::Event>(json!("?")).unwrap_err(),
        serde_json::from_value::<d3::Event>(json!("?")).unwrap_err(),
    ];
    let recorded = variants(2).map(|(name, _)| name);
    for error in errors.map(|error| error.to_string()) {
        // The error quotes the unknown name, and then every variant in order.
        let names: Vec<&str> = error.split('`').skip(3).step_by(2).collect();
        assert!(names.starts_with(&recorded), "{error}");
    }
}
