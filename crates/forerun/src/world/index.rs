//! `world[handle]`, which panics where the getters return `None`.

use std::ops::{Index, IndexMut};

use super::rapier::prelude::*;
use super::{State, World};

macro_rules! index_by_handle {
    ($owner:ty: $($handle:ty => $item:ty, $get:ident, $get_mut:ident;)+) => {$(
        impl Index<$handle> for $owner {
            type Output = $item;

            #[track_caller]
            fn index(&self, handle: $handle) -> &$item {
                let Some(item) = self.$get(handle) else { stale(&handle) };
                item
            }
        }

        impl IndexMut<$handle> for $owner {
            #[track_caller]
            fn index_mut(&mut self, handle: $handle) -> &mut $item {
                let Some(item) = self.$get_mut(handle) else { stale(&handle) };
                item
            }
        }
    )+};
    ($owner:ty) => {
        index_by_handle! {
            $owner:
            RigidBodyHandle => RigidBody, body, body_mut;
            ColliderHandle => Collider, collider, collider_mut;
            ImpulseJointHandle => ImpulseJoint, impulse_joint, impulse_joint_mut;
            MultibodyJointHandle => MultibodyJoint, multibody_joint, multibody_joint_mut;
        }
    };
}

index_by_handle!(World);
index_by_handle!(State);

#[cold]
#[track_caller]
fn stale(handle: &dyn std::fmt::Debug) -> ! {
    panic!("{handle:?} is not in this world: it was removed, or belongs to another world or a fork")
}
