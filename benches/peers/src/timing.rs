//! Times in the calling thread's CPU seconds, which other programs' load disturbs least.

use cpu_time::ThreadTime;

/// Some work and its name.
pub type Case<'a> = (&'a str, &'a mut dyn FnMut());

/// What `work` returns, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ThreadTime::now();
    (work(), start.elapsed().as_secs_f64())
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Runs the cases in turns, so that a drift in the machine's speed reaches them all. Prints each one's
/// median time over `items`, and its median ratio to the first case.
pub fn compare(title: &str, rounds: usize, items: usize, cases: &mut [Case]) {
    let rounds: Vec<Vec<f64>> = (0..rounds)
        .map(|_| cases.iter_mut().map(|(_, work)| timed(work).1).collect())
        .collect();
    println!("{title}");
    for (index, (name, _)) in cases.iter().enumerate() {
        let seconds = median(rounds.iter().map(|round| round[index]));
        let ratio = median(rounds.iter().map(|round| round[index] / round[0]));
        let milliseconds = 1000.0 * seconds / items as f64;
        println!("  {name:<44} {milliseconds:>8.3} ms {ratio:>8.3} times the first");
    }
}
