//! What a judge does differently for a game with a world and one without.

use forerun::turns::{Rules, Solution};
use forerun::{AnyWorld, Fork, NoWorld, Physical, PredictError, Prediction};

use crate::scene::Scene;
use crate::world::Drawable;

/// The world of a game `S` that a [`LevelJudge`](crate::LevelJudge) can judge: a 2D or 3D one, or
/// `NoWorld`. No other type can implement it.
pub trait Judgeable<S>: AnyWorld + Sized + sealed::Sealed<S> {
    /// A fork that records nothing that a score does not need.
    #[doc(hidden)]
    fn lean(fork: Fork<S>) -> Fork<S>;

    #[doc(hidden)]
    fn scene(game: &S, prediction: &Prediction<S, Self>) -> Option<Scene<Self>>;

    /// One for each turn.
    #[doc(hidden)]
    fn scenes<R: Rules<Game = S>>(
        game: &S,
        solution: &Solution<R>,
    ) -> Result<Vec<Scene<Self>>, PredictError>;
}

impl<S: Physical<World = W>, W: Drawable> Judgeable<S> for W {
    fn lean(fork: Fork<S>) -> Fork<S> {
        fork.track([])
    }

    fn scene(game: &S, prediction: &Prediction<S>) -> Option<Scene<W>> {
        Some(Scene::new(game).prediction(prediction))
    }

    fn scenes<R: Rules<Game = S>>(
        game: &S,
        solution: &Solution<R>,
    ) -> Result<Vec<Scene<W>>, PredictError> {
        let predictions = solution.predictions()?;
        let starts = std::iter::once(game).chain(predictions.iter().map(Prediction::end));
        Ok(starts
            .zip(&predictions)
            .filter_map(|(start, prediction)| Self::scene(start, prediction))
            .collect())
    }
}

impl<S> Judgeable<S> for NoWorld {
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

mod sealed {
    use super::{Drawable, NoWorld, Physical};

    /// It names the game, or a game's crate could implement `Judgeable` for its own type.
    pub trait Sealed<S> {}

    impl<S: Physical<World = W>, W: Drawable> Sealed<S> for W {}
    impl<S> Sealed<S> for NoWorld {}
}
