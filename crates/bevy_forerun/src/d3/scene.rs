//! Colliders from a whole scene.

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_math::Affine3A;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_transform::components::Transform;
use forerun::d3::prelude::ColliderBuilder;

use super::plugin::bake::collider_of;
use crate::triangles::Triangles;
use crate::{BakeError, Fit};

/// A collider for each mesh of a scene, placed and scaled as the scene has it. For a glTF file,
/// `scene` is the `world` of its loaded `WorldAsset`, which need not be spawned.
///
/// Each comes with its entity in `scene`, which has its `Name`. The order is that of the hierarchy,
/// whichever asset loaded first, as the order of insertion is part of a game's state.
///
/// # Errors
/// [`BakeError::NotLoaded`] until every mesh is there; otherwise as for [`bake_mesh`](super::bake_mesh).
pub fn bake_scene(
    scene: &World,
    meshes: &Assets<Mesh>,
    fit: Fit,
) -> Result<Vec<(Entity, ColliderBuilder)>, BakeError> {
    let roots = scene
        .iter_entities()
        .filter(|entity| !entity.contains::<ChildOf>());
    let mut waiting: Vec<_> = roots.map(|root| (root.id(), Affine3A::IDENTITY)).collect();
    waiting.sort_unstable_by_key(|(root, _)| std::cmp::Reverse(root.index_u32()));

    let mut parts = Vec::new();
    while let Some((entity, parent)) = waiting.pop() {
        let own = scene
            .get::<Transform>(entity)
            .unwrap_or(&Transform::IDENTITY);
        let transform = parent * own.compute_affine();
        if let Some(mesh) = scene.get::<Mesh3d>(entity) {
            parts.push((
                entity,
                meshes.get(mesh).ok_or(BakeError::NotLoaded)?,
                transform,
            ));
        }
        let children = scene.get::<Children>(entity).into_iter().flatten();
        waiting.extend(children.rev().map(|&child| (child, transform)));
    }
    parts
        .into_iter()
        .map(|(entity, mesh, transform)| {
            Ok((entity, collider_of(Triangles::of(mesh, transform)?, fit)?))
        })
        .collect()
}
