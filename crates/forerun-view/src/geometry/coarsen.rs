//! Fewer triangles for the same look, by joining the points in each cell of a grid.

use std::collections::HashMap;

use glam::Vec3;

use super::Part;
use crate::limits::MAX_TRIANGLES;

/// What a picture or a page then says.
pub(crate) const COARSENED: &str = "Meshes are drawn coarser than they are.";
/// No mesh is asked to have fewer triangles and lines than this.
const LEAST_DETAIL: usize = 12;

/// Shares [`MAX_TRIANGLES`] among the meshes by their size, and returns whether any lost detail.
pub(crate) fn coarsen_all<'a>(parts: impl Iterator<Item = &'a mut Part>) -> bool {
    let meshes: Vec<&mut Part> = parts.filter(|part| part.radius.is_none()).collect();
    let total: usize = meshes.iter().map(|mesh| detail(mesh)).sum();
    let mut has_lost_detail = false;
    for mesh in meshes {
        let share = detail(mesh) as f64 / total as f64;
        let allowed = ((share * MAX_TRIANGLES as f64).round() as usize).max(LEAST_DETAIL);
        if detail(mesh) > allowed {
            *mesh = coarsened(mesh, allowed);
            has_lost_detail = true;
        }
    }
    has_lost_detail
}

fn detail(mesh: &Part) -> usize {
    mesh.faces.len() + mesh.lines.len()
}

fn coarsened(mesh: &Part, allowed: usize) -> Part {
    let faces = mesh.faces.iter().map(|&[a, b, _]| [a, b]);
    let edges = faces
        .chain(mesh.lines.iter().copied())
        .map(|edge| mesh.at(edge));
    let mut lengths: Vec<f32> = edges.map(|[a, b]| a.distance(b)).collect();
    let middle = lengths.len() / 2;
    let usual_length = *lengths.select_nth_unstable_by(middle, f32::total_cmp).1;
    let mut cell = usual_length.max(1e-6) * (detail(mesh) as f32 / allowed as f32).sqrt();
    loop {
        // An infinite cell holds every point, so this ends.
        let joined = joined(mesh, cell);
        if detail(&joined) <= allowed {
            return joined;
        }
        cell *= (detail(&joined) as f32 / allowed as f32).sqrt().max(1.15);
    }
}

/// Each cell's points become their mean. Points that nothing uses are dropped.
fn joined(mesh: &Part, cell: f32) -> Part {
    let mut indices: HashMap<[i64; 3], u32> = HashMap::new();
    let mut sums: Vec<(Vec3, f32)> = Vec::new();
    let mut known: Vec<Option<u32>> = vec![None; mesh.points.len()];
    let mut join = |old: u32| {
        *known[old as usize].get_or_insert_with(|| {
            let point = mesh.points[old as usize];
            let key = (point / cell).round().to_array().map(|cells| cells as i64);
            let index = *indices.entry(key).or_insert(sums.len() as u32);
            sums.resize(indices.len(), (Vec3::ZERO, 0.0));
            let (sum, count) = &mut sums[index as usize];
            (*sum, *count) = (*sum + point, *count + 1.0);
            index
        })
    };
    let faces = mesh.faces.iter().map(|face| face.map(&mut join));
    let faces = faces
        .filter(|[a, b, c]| a != b && b != c && c != a)
        .collect();
    let lines = mesh.lines.iter().map(|line| line.map(&mut join));
    let lines = lines.filter(|[a, b]| a != b).collect();
    Part::mesh(
        sums.iter().map(|&(sum, count)| sum / count).collect(),
        faces,
        lines,
    )
}
