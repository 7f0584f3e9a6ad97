//! What checksums leave out, and level fingerprints and comparisons include.

use serde::Serialize;

use super::super::fingerprint::Hash;
use super::super::rapier::prelude::*;
use super::{dihedrals_of, has_gyroscopic_forces, shapes};

#[derive(Serialize)]
pub(super) struct BodyExtra {
    gyroscopic_forces: bool,
    allow_fast_rotation: bool,
    additional_mass: Option<RigidBodyAdditionalMassProps>,
    time_since_can_sleep: f32,
    /// Masses are summed in this order.
    colliders: Vec<ColliderHandle>,
}

impl BodyExtra {
    pub(super) fn of(body: &RigidBody) -> Self {
        let additional_mass = &body.mass_properties().additional_local_mprops;
        Self {
            gyroscopic_forces: has_gyroscopic_forces(body),
            allow_fast_rotation: body.is_fast_rotation_allowed(),
            additional_mass: additional_mass.as_deref().copied(),
            time_since_can_sleep: body.activation().time_since_can_sleep,
            colliders: body.colliders().to_vec(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct SolidExtra {
    shape_contents: Hash,
    pose_on_parent: Option<Pose>,
    /// Shows the density or mass that was set, without working out a mesh's volume.
    mass_if_unit_ball: MassProperties,
}

impl SolidExtra {
    pub(super) fn of(collider: &Collider) -> Self {
        let mut ball = collider.clone();
        ball.set_shape(SharedShape::ball(1.0));
        Self {
            shape_contents: shapes::contents(collider.shared_shape()),
            pose_on_parent: collider.position_wrt_parent().copied(),
            mass_if_unit_ball: ball.mass_properties(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct LinkExtra {
    parent: Option<RigidBodyHandle>,
    kinematic: bool,
    /// A stiffness and a rest position for each axis.
    springs: Vec<(f32, f32)>,
    damping: Vec<f32>,
    armature: Vec<f32>,
    friction: Vec<f32>,
    /// Only the first link after the root has it.
    multibody: Option<WholeMultibody>,
}

/// A root has no joint of its own to show its settings.
#[derive(Serialize)]
struct WholeMultibody {
    self_contacts: bool,
    couplings: Vec<MultibodyDofCoupling>,
    root_kinematic: bool,
    root_damping: Vec<f32>,
    root_armature: Vec<f32>,
    root_friction: Vec<f32>,
}

impl LinkExtra {
    pub(super) fn of(multibody: &Multibody, link: &MultibodyLink) -> Self {
        let parent = link.parent_id().and_then(|id| multibody.link(id));
        let root = multibody.root();
        Self {
            parent: parent.map(MultibodyLink::rigid_body_handle),
            kinematic: link.joint.kinematic,
            springs: Vec::from_iter((0..SPATIAL_DIM).map(|axis| link.joint.spring(axis))),
            damping: share_of(link, multibody.damping()),
            armature: share_of(link, multibody.armature()),
            friction: share_of(link, multibody.frictions()),
            multibody: (link.link_id() == 1).then(|| WholeMultibody {
                self_contacts: multibody.self_contacts_enabled(),
                couplings: multibody.couplings().to_vec(),
                root_kinematic: root.joint.kinematic,
                root_damping: share_of(root, multibody.damping()),
                root_armature: share_of(root, multibody.armature()),
                root_friction: share_of(root, multibody.frictions()),
            }),
        }
    }
}

/// One link's part of a list that has a value for each degree of freedom.
pub(super) fn share_of<'a>(
    link: &MultibodyLink,
    all: impl IntoIterator<Item = &'a f32>,
) -> Vec<f32> {
    let own = all.into_iter().skip(link.assembly_id());
    own.take(link.joint.ndofs()).copied().collect()
}

#[derive(Serialize)]
pub(super) struct SoftExtra {
    enabled: bool,
    material: SoftBodyMaterial,
    cell_model: SoftBodyCellModel,
    particle_settings: SoftBodyParticleSettings,
    particle_radius: f32,
    volume_preservation: bool,
    volume_factor: f32,
    particles: Hash,
    edges: Hash,
    dihedrals: Hash,
    cells: Hash,
    user_data: u128,
}

impl SoftExtra {
    pub(super) fn of(soft: &SoftBody) -> Self {
        Self {
            enabled: soft.is_enabled(),
            material: *soft.material(),
            cell_model: soft.cell_model(),
            particle_settings: *soft.particle_settings(),
            particle_radius: soft.particle_radius(),
            volume_preservation: soft.volume_preservation_enabled(),
            volume_factor: soft.volume_factor(),
            particles: Hash::of(soft.particles()),
            edges: Hash::of(soft.edges()),
            dihedrals: Hash::of(dihedrals_of(soft)),
            cells: Hash::of(soft.cells()),
            user_data: soft.user_data,
        }
    }
}
