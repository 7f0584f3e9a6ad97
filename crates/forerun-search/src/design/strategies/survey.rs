//! The steps from samples to strategies.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use forerun_core::Rng;
use forerun_core::internal::lock;

use super::choice;
use super::clusters::Clusters;
use super::criteria::Criteria;
use super::map::StrategyMap;
use super::members::Members;
use super::player::Player;
use super::regions::Regions;
use super::sampling::Sampling;
use crate::heatmap::sampler::Sampler;
use crate::trials::desk::Desk;
use crate::trials::scored::{self, owned};

/// The most climbers of each party. A later one goes only where the earlier ones left strays.
const PARTIES: [usize; 3] = [32, 24, 24];

/// Fills `sampler` up to so many samples, and keeps `answer` up to date from the first strategy on.
pub(super) async fn survey(
    criteria: &Criteria,
    sampler: Sampler,
    samples: usize,
    desk: &Desk,
    answer: &Mutex<Option<StrategyMap>>,
) {
    // Not the stream of the sampler, which may have the same seed.
    let rng = &mut Rng::for_sample(criteria.seed, 1);
    let mut sampling = Sampling::new(sampler, criteria, desk);
    sampling.complete(samples, rng).await;
    let has_a_win = sampling.has_a_win();
    let sampler = Arc::new(sampling.sampler);

    let player = &Player::new(criteria, &sampler, desk);
    let (mut clusters, mut members) = (Clusters::default(), Members::of(player, &sampler));
    for size in PARTIES {
        let starts = members.starts(player, &clusters, size).await;
        if starts.is_empty() {
            break;
        }
        clusters.add(player, &starts, rng).await;
        members.place(player, &clusters, rng).await;
    }
    clusters.follow_bends(player, rng).await;

    let of_climbers = clusters.with_fringes(player);
    let of_samples = members
        .clusters_of(sampler.len(), player, &clusters, &of_climbers)
        .await;
    let mut regions = None;
    if sampler.bounds().len() == 2 {
        regions = Some(Regions::scan(&sampler, &of_samples).await);
    }
    let share_of = |cluster| match &regions {
        Some(regions) => regions.share_of(cluster),
        None => share_of_even(&sampling.even, &of_samples, cluster),
    };
    let hopeful = clusters.hopeful(player).into_iter();
    let mut hopeful = Vec::from_iter(hopeful.map(|cluster| (cluster, share_of(cluster))));
    hopeful.sort_by(|a, b| b.1.total_cmp(&a.1));
    if let Some(regions) = &mut regions {
        regions.blur(&criteria.aiming_error).await;
    }

    let mut map = StrategyMap::new(Arc::clone(&sampler), &of_samples, regions, has_a_win);
    for (cluster, share) in hopeful {
        let climbers = clusters.climbers.iter().zip(&of_climbers);
        let climbers = Vec::from_iter(
            climbers
                .filter(|pair| *pair.1 == cluster)
                .map(|pair| pair.0.clone()),
        );
        let best = scored::best(map.samples_of(cluster)).map(owned);
        if let Some(strategy) = choice::strategy(player, &climbers, best, share, rng).await {
            map.add(strategy, cluster);
            *lock(answer) = Some(map.clone());
        }
    }
    *lock(answer) = Some(map);
}

fn share_of_even(even: &[Range<usize>], of_samples: &[Option<usize>], cluster: usize) -> f32 {
    let even = || even.iter().flat_map(|range| &of_samples[range.clone()]);
    even().filter(|&&other| other == Some(cluster)).count() as f32 / even().count() as f32
}
