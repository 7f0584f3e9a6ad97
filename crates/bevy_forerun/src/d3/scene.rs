//! Colliders from a whole scene.

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_math::Affine3A;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_transform::components::Transform;
use forerun::d3::prelude::ColliderBuilder;

use super::plugin::bake::collider_of;
use crate::triangles::{BakeError, Fit, Triangles, has_triangles};

/// A collider for each mesh of a scene, placed and scaled as the scene has it. For a glTF file,
/// `scene` is the `world` of its loaded `WorldAsset`, which need not be spawned. Meshes of lines or
/// points are skipped.
///
/// Each comes with its entity in `scene`, which has its `Name`. The order is that of the hierarchy,
/// whichever asset loaded first, as the order of insertion is part of a game's state.
///
/// # Errors
/// [`BakeError::NotLoaded`] until every mesh is there; otherwise [`BakeError::InScene`], with the
/// entity and what [`bake_mesh`](super::bake_mesh) would say.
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
        .filter(|(_, mesh, _)| has_triangles(mesh))
        .map(|(entity, mesh, transform)| {
            let baked =
                Triangles::of(mesh, transform).and_then(|triangles| collider_of(triangles, fit));
            let collider = baked.map_err(|cause| in_scene(scene, entity, cause))?;
            Ok((entity, collider))
        })
        .collect()
}

fn in_scene(scene: &World, entity: Entity, cause: BakeError) -> BakeError {
    let of_parent = || scene.get::<Name>(scene.get::<ChildOf>(entity)?.parent());
    let name = scene.get::<Name>(entity).or_else(of_parent);
    BakeError::InScene {
        entity,
        name: name.map(|name| name.as_str().to_owned()),
        cause: Box::new(cause),
    }
}
