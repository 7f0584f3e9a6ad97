//! Heatmaps and curves.

use forerun::Heatmap;
use forerun_view::{Chart, Colour, ViewError};

use crate::support::{MAGENTA, extent, pixels_where};

#[test]
fn a_heatmap_lies_under_the_values_that_it_is_about() {
    let mut map = Heatmap::new(10.0..20.0, 0.0..1.0, 0).unwrap();
    map.refine(600, |[x, y]| f32::from(x > 17.5 && y > 0.5));
    let image = map.image([40, 40]).unwrap();
    let chart = Chart::new("Title", ["across", "upward"])
        .size([200, 200])
        .heatmap(&image, map.ranges());
    let picture = chart.dots("corner", MAGENTA, [[17.5, 0.5]]).draw().unwrap();

    let [red, green, blue] = image.colour_of(1.0);
    let mut bright = pixels_where(&picture, |colour| colour == Colour(red, green, blue));
    let [x, y] = pixels_where(&picture, |colour| colour == MAGENTA)[0];
    // The colour scale is farther to the right.
    bright.retain(|pixel| pixel[0] < x + 60);
    assert!(
        bright
            .iter()
            .all(|pixel| pixel[0] + 10 > x && pixel[1] < y + 15)
    );
    assert!(bright.len().abs_diff(50 * 100) < 600, "{}", bright.len());
    let svg = picture.to_svg();
    assert!(
        ["Title", "across", "upward", "corner", "score", "0.5"]
            .iter()
            .all(|text| svg.contains(text))
    );
}

#[test]
fn a_line_breaks_where_it_is_not_finite() {
    let points = [
        [0.0, 0.5],
        [1.0, 0.5],
        [2.0, f32::NAN],
        [3.0, 0.5],
        [4.0, 0.5],
    ];
    let chart = Chart::new("", ["", ""])
        .size([400, 100])
        .ranges([0.0..4.0, 0.0..1.0]);
    let line = pixels_where(&chart.line("", MAGENTA, points).draw().unwrap(), |colour| {
        colour == MAGENTA
    });
    assert_eq!(extent(&line), [400, 2]);
    assert!(line.len().abs_diff(2 * 200) < 8);
}

#[test]
fn charts_with_little_or_huge_data_are_drawn_and_stacked() {
    let draw = |points: &[[f32; 2]]| {
        Chart::new("", ["", ""])
            .size([100, 100])
            .dots("", MAGENTA, points.to_vec())
            .draw()
            .unwrap()
    };
    let picture = draw(&[])
        .above(draw(&[[1e30, -1e-30]]))
        .above(draw(&[[0.0, 0.0]]));
    let dots = pixels_where(&picture, |colour| colour == MAGENTA);
    assert!(extent(&dots)[1] > 100);
}

#[test]
fn an_empty_or_infinite_range_is_refused() {
    for range in [
        1.0..1.0,
        0.0..f32::INFINITY,
        f32::NAN..1.0,
        f32::MIN..f32::MAX,
    ] {
        let chart = Chart::new("", ["", ""]).ranges([0.0..1.0, range]);
        assert!(matches!(chart.draw(), Err(ViewError::InvalidRange)));
    }
}

#[test]
fn the_default_ranges_are_usable_with_the_largest_numbers() {
    for extreme in [f32::MIN, f32::MAX] {
        let chart = Chart::new("", ["", ""]).size([100, 100]);
        let chart = chart.dots("", MAGENTA, [[0.0, extreme], [1.0, 2.0]]);
        let dots = pixels_where(&chart.draw().unwrap(), |colour| colour == MAGENTA);
        assert!(!dots.is_empty());
    }
}
