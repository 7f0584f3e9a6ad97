//! A level's scores over each pair of its parameters.

use forerun::Scored;
use forerun::design::StrategyMap;

use super::Parameter;
use crate::chart::Chart;
use crate::colour::Colour;
use crate::error::ViewError;
use crate::picture::Picture;

const HEATMAP_PIXELS: [usize; 2] = [384, 256];
const PAIR_PIXELS: [u32; 2] = [360, 300];
/// On average, in a map of a pair among more parameters.
const SAMPLES_A_CELL: usize = 8;
const MOST_CELLS_A_SIDE: usize = 96;

pub(super) fn draw(
    parameters: &[Parameter],
    map: &StrategyMap,
    threshold: f32,
) -> Result<Vec<Picture>, ViewError> {
    let samples = Vec::from_iter(map.samples());
    let count = parameters.len();
    if count == 1 {
        return Ok(vec![curve(&parameters[0], map, samples, threshold).draw()?]);
    }
    let pairs = (0..count).flat_map(|x| (x + 1..count).map(move |y| [x, y]));
    let chart_of = |pair: [usize; 2]| {
        let [x, y] = pair.map(|axis| parameters[axis].label());
        let on_pair = |action: &Scored<Vec<f32>>| pair.map(|axis| action.point[axis]);
        let chart = Chart::new("", [&x, &y]);
        let chart = match map.heatmap() {
            Some((heatmap, strategies)) => {
                let image = heatmap
                    .image(HEATMAP_PIXELS)
                    .expect("the size is within the limit");
                chart
                    .heatmap(&image, heatmap.ranges())
                    .strategies(strategies)
            }
            None => with_best_scores(chart, parameters, pair, &samples)
                .numbered(map.iter().map(|strategy| on_pair(&strategy.forgiving))),
        };
        chart.dots("best", Colour::RED, map.best().iter().map(on_pair))
    };
    pairs.map(|pair| chart_of(pair).draw()).collect()
}

fn curve(
    parameter: &Parameter,
    map: &StrategyMap,
    mut samples: Vec<Scored<Vec<f32>>>,
    threshold: f32,
) -> Chart {
    let place = |action: &Scored<Vec<f32>>| [action.point[0], action.score];
    samples.sort_by(|a, b| a.point[0].total_cmp(&b.point[0]));
    Chart::new("", [&parameter.label(), "score"])
        .size([768, 300])
        .line("score", Colour::BLUE, samples.iter().map(place))
        .line(
            "threshold",
            Colour::GREEN,
            [parameter.range.start, parameter.range.end].map(|end| [end, threshold]),
        )
        .numbered(map.iter().map(|strategy| place(&strategy.forgiving)))
}

/// Each cell has the best score of its samples, whatever their other values are.
fn with_best_scores(
    chart: Chart,
    parameters: &[Parameter],
    pair: [usize; 2],
    samples: &[Scored<Vec<f32>>],
) -> Chart {
    let side = (samples.len() / SAMPLES_A_CELL)
        .isqrt()
        .clamp(1, MOST_CELLS_A_SIDE);
    let mut scores = vec![f32::NAN; side * side];
    for sample in samples {
        let [column, row] = pair.map(|axis| {
            let range = &parameters[axis].range;
            let share = (sample.point[axis] - range.start) / (range.end - range.start);
            ((share * side as f32) as usize).min(side - 1)
        });
        let best = &mut scores[(side - 1 - row) * side + column];
        *best = best.max(sample.score);
    }
    // Of all the samples, so that every pair has the same colours.
    let finite = || {
        samples
            .iter()
            .map(|sample| sample.score)
            .filter(|score| score.is_finite())
    };
    let scale =
        [finite().reduce(f32::min), finite().reduce(f32::max)].map(Option::unwrap_or_default);
    let [lowest, highest] = scale.map(f64::from);
    let colour = |score: f32| match (f64::from(score) - lowest)
        / (highest - lowest).max(f64::MIN_POSITIVE)
    {
        brightness if brightness.is_nan() => Colour::GREY.rgb(),
        brightness => colorous::VIRIDIS
            .eval_continuous(brightness.clamp(0.0, 1.0))
            .into_array(),
    };
    let ranges = pair.map(|axis| parameters[axis].range.clone());
    chart.size(PAIR_PIXELS).pixels(
        ranges,
        [side; 2],
        scores.into_iter().map(colour).collect(),
        scale,
    )
}

impl Parameter {
    fn label(&self) -> String {
        match self.unit.as_str() {
            "" => self.name.clone(),
            unit => format!("{} ({unit})", self.name),
        }
    }
}
