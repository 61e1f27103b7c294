//! The lines between a classifier's regions, by marching squares.

/// Cells along each side.
const CELLS: usize = 48;
/// Each halving places a crossing twice as precisely along its edge.
const HALVINGS: usize = 5;
const SIDE: usize = CELLS + 1;

type Xy = [f64; 2];

/// Paths over the unit square, with a NaN after each. `classes_at` is given many places at once, since one call to a
/// model from Python costs as much as thousands of places.
pub fn trace(classes_at: &dyn Fn(&[Xy]) -> Vec<f64>) -> Vec<Xy> {
    let corner = |at: usize| [at % SIDE, at / SIDE].map(|step| step as f64 / CELLS as f64);
    let classes = classes_at(&Vec::from_iter((0..SIDE * SIDE).map(corner)));

    // For each corner, the crossings on the edges that lead right and up from it.
    let (mut crossings, mut places, mut edges) = (vec![[None; 2]; SIDE * SIDE], Vec::new(), Vec::new());
    let mut reach = 0.5 / CELLS as f64;
    for (at, (axis, step)) in (0..SIDE * SIDE).flat_map(|at| [(at, (0, 1)), (at, (1, SIDE))]) {
        let mut place = corner(at);
        if place[axis] < 1.0 && classes[at] != classes[at + step] {
            place[axis] += reach;
            crossings[at][axis] = Some(places.len());
            places.push(place);
            edges.push((at, axis));
        }
    }
    if places.is_empty() {
        return places;
    }
    for _ in 0..HALVINGS {
        reach /= 2.0;
        for (index, (class, &(at, axis))) in classes_at(&places).into_iter().zip(&edges).enumerate() {
            places[index][axis] += if class == classes[at] { reach } else { -reach };
        }
    }
    // Each point on a boundary, with the points that it is joined to.
    let mut points: Vec<(Xy, Vec<usize>)> = places.into_iter().map(|place| (place, Vec::new())).collect();
    for at in (0..SIDE * CELLS).filter(|at| at % SIDE < CELLS) {
        let [across, up] =
            [[crossings[at][0], crossings[at + SIDE][0]], [crossings[at][1], crossings[at + 1][1]]];
        let mut ends: Vec<usize> = across.into_iter().chain(up).flatten().collect();
        let bend = match (across, up) {
            _ if ends.len() > 2 => Some(corner(at).map(|low| low + 0.5 / CELLS as f64)),
            // A tree's square corner stays square if the class that it cuts off reaches right into it.
            ([Some(a), None] | [None, Some(a)], [Some(b), None] | [None, Some(b)]) => {
                let ([x, edge_y], [edge_x, y]) = (points[a].0, points[b].0);
                let both = classes_at(&[[x + 0.1 * (edge_x - x), y + 0.1 * (edge_y - y)], [edge_x, edge_y]]);
                (both[0] == both[1]).then_some([x, y])
            }
            _ => None,
        };
        let hub = match bend {
            Some(bend) => {
                points.push((bend, Vec::new()));
                Some(points.len() - 1)
            }
            None => ends.pop(),
        };
        for (end, hub) in ends.into_iter().zip(hub.into_iter().cycle()) {
            points[end].1.push(hub);
            points[hub].1.push(end);
        }
    }
    joined(points)
}

/// Walks every link once, from loose ends first so that paths are long.
fn joined(mut points: Vec<(Xy, Vec<usize>)>) -> Vec<Xy> {
    let loose: Vec<usize> = (0..points.len()).filter(|&at| points[at].1.len() % 2 == 1).collect();
    let mut paths = Vec::new();
    for start in loose.into_iter().chain(0..points.len()) {
        while !points[start].1.is_empty() {
            let mut at = start;
            paths.push(points[at].0);
            while let Some(next) = points[at].1.pop() {
                points[next].1.retain(|&back| back != at);
                paths.push(points[next].0);
                at = next;
            }
            paths.push([f64::NAN; 2]);
        }
    }
    paths
}
