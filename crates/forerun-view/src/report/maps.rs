//! A level's scores over each pair of its parameters.

use forerun::{Heatmap, Scored};
use glam::Vec2;

use super::{LevelReport, Parameter};
use crate::chart::Chart;
use crate::colour::Colour;
use crate::error::ViewError;
use crate::limits::MAX_PICTURES;
use crate::picture::Picture;

const HEATMAP_PIXELS: [usize; 2] = [384, 256];
const PAIR_PIXELS: [u32; 2] = [360, 300];
/// On average, in a map of a pair among more parameters.
const SAMPLES_A_CELL: usize = 8;
const MOST_CELLS_A_SIDE: usize = 96;
/// They show on viridis and on white.
const REGION_COLOURS: [Colour; 4] = [
    Colour::BLACK,
    Colour::ORANGE,
    Colour::PURPLE,
    Colour(255, 105, 180),
];

/// The parameters that each map is over. One parameter is paired with itself.
pub(super) fn pairs(parameters: usize) -> impl Iterator<Item = [usize; 2]> {
    let pairs = (0..parameters).flat_map(move |x| (x + 1..parameters).map(move |y| [x, y]));
    pairs.chain((parameters == 1).then_some([0, 0]))
}

pub(super) fn draw(level: &LevelReport, pair: [usize; 2]) -> Result<Picture, ViewError> {
    if level.parameters.len() == 1 {
        return curve(level).draw();
    }
    let [x, y] = pair.map(|axis| level.parameters[axis].label());
    let on_pair = |action: &Scored<Vec<f32>>| pair.map(|axis| action.point[axis]);
    let chart = Chart::new("", [&x, &y]).threshold(level.threshold);
    let chart = match level.map.heatmap() {
        Some((heatmap, strategies)) => {
            let scores = estimates(&heatmap);
            with_scores(chart, level, pair, HEATMAP_PIXELS, &scores).strategies(&strategies)
        }
        None => {
            let cells = Cells::new(level, pair);
            let chart = with_scores(chart, level, pair, [cells.side; 2], &cells.top_scores());
            let outline = |chart: Chart, (strategy, name, colour): (usize, String, Colour)| {
                chart.borders(&name, colour, cells.outline(strategy))
            };
            regions(level)
                .fold(chart.size(PAIR_PIXELS), outline)
                .numbered(
                    level
                        .map
                        .iter()
                        .map(|strategy| on_pair(&strategy.forgiving)),
                )
        }
    };
    chart
        .dots(
            "top score",
            Colour::RED,
            level.map.best().iter().map(on_pair),
        )
        .draw()
}

/// The index, name and colour of each region that is drawn.
fn regions(level: &LevelReport) -> impl Iterator<Item = (usize, String, Colour)> {
    let colours = REGION_COLOURS.into_iter().cycle();
    let strategies = (0..level.map.len().min(MAX_PICTURES)).zip(colours);
    strategies.map(|(index, colour)| (index, format!("region {}", index + 1), colour))
}

fn curve(level: &LevelReport) -> Chart {
    let (parameter, map) = (&level.parameters[0], &level.map);
    let place = |action: Scored<Vec<f32>>| [action.point[0], action.score];
    let mut samples = Vec::from_iter(map.samples().map(place));
    samples.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let threshold = [parameter.range.start, parameter.range.end].map(|end| [end, level.threshold]);
    let chart = Chart::new("", [&parameter.label(), "score"])
        .size([768, 300])
        .line("score", Colour::BLUE, samples)
        .line("threshold", Colour::GREEN, threshold);
    // Each region lies on the threshold's line.
    let mark = |chart: Chart, (strategy, name, colour): (usize, String, Colour)| {
        let wins = map
            .wins_of(strategy)
            .map(|win| [win.point[0], level.threshold]);
        chart.marks(&name, colour, wins)
    };
    regions(level)
        .fold(chart, mark)
        .numbered(map.iter().map(|strategy| place(strategy.forgiving.clone())))
        .dots("top score", Colour::RED, map.best().map(place))
}

/// At the centres of the pixels, row by row from the bottom.
fn estimates(heatmap: &Heatmap) -> Vec<f32> {
    let (ranges, [width, height]) = (heatmap.ranges(), HEATMAP_PIXELS);
    let estimate = |pixel: usize| {
        let place = [pixel % width, pixel / width];
        heatmap.value_at([0, 1].map(|axis| {
            let share = (place[axis] as f32 + 0.5) / HEATMAP_PIXELS[axis] as f32;
            ranges[axis].start + share * (ranges[axis].end - ranges[axis].start)
        }))
    };
    (0..width * height).map(estimate).collect()
}

/// `scores` run row by row from the bottom. Every map of a level has one scale, up to its top score.
fn with_scores(
    chart: Chart,
    level: &LevelReport,
    pair: [usize; 2],
    size: [usize; 2],
    scores: &[f32],
) -> Chart {
    let actions = level.map.samples().chain(level.map.best());
    let finite = Vec::from_iter(
        actions
            .map(|action| action.score)
            .filter(|score| score.is_finite()),
    );
    let scale =
        [f32::min, f32::max].map(|end| finite.iter().copied().reduce(end).unwrap_or_default());
    let [lowest, highest] = scale.map(f64::from);
    let colour = |&score: &f32| {
        if score.is_nan() {
            return Colour::GREY.rgb();
        }
        let brightness = (f64::from(score) - lowest) / (highest - lowest).max(f64::MIN_POSITIVE);
        colorous::VIRIDIS
            .eval_continuous(brightness.clamp(0.0, 1.0))
            .into_array()
    };
    let ranges = pair.map(|axis| level.parameters[axis].range.clone());
    let pixels = scores.rchunks(size[0]).flatten().map(colour).collect();
    chart.pixels(ranges, size, pixels, scale)
}

/// A square grid over a pair among more parameters, row by row from the bottom.
struct Cells<'a> {
    level: &'a LevelReport,
    pair: [usize; 2],
    side: usize,
}

impl<'a> Cells<'a> {
    fn new(level: &'a LevelReport, pair: [usize; 2]) -> Self {
        let side = (level.map.samples().len() / SAMPLES_A_CELL).isqrt();
        let side = side.clamp(1, MOST_CELLS_A_SIDE);
        Self { level, pair, side }
    }

    fn index_of(&self, action: &[f32]) -> usize {
        let [column, row] = self.pair.map(|axis| {
            let range = &self.level.parameters[axis].range;
            let share = (action[axis] - range.start) / (range.end - range.start);
            ((share * self.side as f32) as usize).min(self.side - 1)
        });
        row * self.side + column
    }

    /// Each cell's top score, whatever the other values were.
    fn top_scores(&self) -> Vec<f32> {
        let mut scores = vec![f32::NAN; self.side * self.side];
        for action in self.level.map.samples().chain(self.level.map.best()) {
            let top = &mut scores[self.index_of(&action.point)];
            *top = top.max(action.score);
        }
        scores
    }

    /// Around the cells that have a win of this strategy.
    fn outline(&self, strategy: usize) -> Vec<[Vec2; 2]> {
        let (map, side) = (&self.level.map, self.side);
        let mut cells = vec![false; side * side];
        for win in map
            .wins_of(strategy)
            .chain([map[strategy].forgiving.clone()])
        {
            cells[self.index_of(&win.point)] = true;
        }
        let holds =
            |column: usize, row: usize| column < side && row < side && cells[row * side + column];
        let [x, y] = self.pair.map(|axis| &self.level.parameters[axis].range);
        let (start, end) = (Vec2::new(x.start, y.start), Vec2::new(x.end, y.end));
        let corner = |[column, row]: [usize; 2]| {
            start + (end - start) * (Vec2::new(column as f32, row as f32) / side as f32)
        };
        let mut lines = Vec::new();
        for (column, row) in (0..=side).flat_map(|row| (0..=side).map(move |column| (column, row)))
        {
            let before = [
                holds(column.wrapping_sub(1), row),
                holds(column, row.wrapping_sub(1)),
            ];
            for (is_held, end) in before
                .into_iter()
                .zip([[column, row + 1], [column + 1, row]])
            {
                if is_held != holds(column, row) {
                    lines.push([[column, row], end].map(corner));
                }
            }
        }
        lines
    }
}

impl Parameter {
    fn label(&self) -> String {
        match self.unit.as_str() {
            "" => self.name.clone(),
            unit => format!("{} ({unit})", self.name),
        }
    }
}

#[cfg(test)]
mod tests {
    use forerun::prelude::*;

    use crate::LevelJudge;

    #[derive(Clone)]
    struct Dial(f32);

    impl Simulation for Dial {
        type Input = f32;

        fn advance(&mut self, setting: &f32) {
            self.0 = *setting;
        }
    }

    #[test]
    fn a_map_has_the_top_score_the_threshold_and_the_regions() {
        // The top score is too rare for a heatmap's median to show.
        let score = |dial: &Dial| match dial.0 {
            2.0..2.02 => 23.0,
            1.0..4.0 | 7.0..8.0 => 13.0,
            _ => 0.0,
        };
        for names in [&["a", "b"][..], &["a", "b", "c"]] {
            let judge = LevelJudge::new("", &Dial(0.0), |fork, action| fork.hold(action[0]).run(1));
            let judge = names.iter().fold(judge.samples(1000), |judge, name| {
                judge.parameter(name, "", 0.0..10.0, 0.1)
            });
            let map = judge.judge(score, 12.0).unwrap().pictures.maps[0].to_svg();
            assert!(map.contains(">23<") && map.contains(">threshold 12<"));
            assert_eq!(map.contains(">region 2<"), names.len() == 3);
        }
    }
}
