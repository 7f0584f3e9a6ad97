//! What a judge does differently for a game with a world and one without.

use forerun::turns::{Rules, Solution};
use forerun::{AnyWorld, Fork, NoWorld, Physical, PredictError, Prediction};

use crate::{Drawable, Scene};

/// The world of a game `S` that a [`LevelJudge`](crate::LevelJudge) can judge: a 2D or 3D one, or
/// `NoWorld`. No other type can implement it.
pub trait Pictured<S>: AnyWorld + Sized {
    /// A fork that records nothing that a score does not need.
    #[doc(hidden)]
    fn lean(fork: Fork<S>) -> Fork<S>;

    #[doc(hidden)]
    fn scene(game: &S, future: &Prediction<S, Self>) -> Option<Scene<Self>>;

    /// One for each turn.
    #[doc(hidden)]
    fn scenes<R: Rules<Game = S>>(
        game: &S,
        solution: &Solution<R>,
    ) -> Result<Vec<Scene<Self>>, PredictError>;
}

impl<S: Physical<World = W>, W: Drawable> Pictured<S> for W {
    fn lean(fork: Fork<S>) -> Fork<S> {
        fork.track([])
    }

    fn scene(game: &S, future: &Prediction<S>) -> Option<Scene<W>> {
        Some(Scene::new(game).prediction(future))
    }

    fn scenes<R: Rules<Game = S>>(
        game: &S,
        solution: &Solution<R>,
    ) -> Result<Vec<Scene<W>>, PredictError> {
        let futures = solution.predictions()?;
        let starts = std::iter::once(game).chain(futures.iter().map(Prediction::end));
        Ok(starts
            .zip(&futures)
            .filter_map(|(start, future)| Self::scene(start, future))
            .collect())
    }
}

impl<S> Pictured<S> for NoWorld {
    fn lean(fork: Fork<S>) -> Fork<S> {
        fork
    }

    fn scene(_: &S, _: &Prediction<S, Self>) -> Option<Scene<Self>> {
        None
    }

    fn scenes<R: Rules<Game = S>>(
        _: &S,
        _: &Solution<R>,
    ) -> Result<Vec<Scene<Self>>, PredictError> {
        Ok(Vec::new())
    }
}
