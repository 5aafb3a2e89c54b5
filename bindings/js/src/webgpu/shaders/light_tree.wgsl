// Finds the point lights that reach a point, or whose halos a ray passes, in a few hundred tests at most.

// After this many lights, a search's runs double in length with every few more.
const EXACT_LIGHTS = 128u;
const LIGHTS_TO_DOUBLE = 32u;

struct LightSearch {
    tree: LightTree,
    origin: vec3f,
    direction: vec3f,
    reach: f32,      // of the ray, or 0 for the lights that reach its origin
    key: u32,        // for draws
    node: u32,       // the walk's next
    node_place: u32, // how many lights come before that in the walk
    found: u32,      // how many it has given
    run_end: u32,    // the place in the walk at which the run in hand ends
    wanted: u32,     // the place of the light drawn from that run
}

// A light, and how many it stands for: 0 when the search is over.
struct FoundLight {
    item: u32,
    times: f32,
}

fn light_search(tree: LightTree, origin: vec3f, direction: vec3f, reach: f32) -> LightSearch {
    let key = scramble(scramble(frame.first_sample + eye.sample, eye.pixel.y), eye.pixel.x);
    return LightSearch(tree, origin, direction, reach, key, 0, 0, 0, 0, 0);
}

fn search_meets(search: LightSearch, node: LightNode) -> bool {
    if search.reach == 0 {
        return all(search.origin >= node.least) && all(search.origin <= node.most);
    }
    let passage = pass_through(node.least, node.most, search.origin, search.direction);
    return max(passage.enter, 0) <= min(passage.leave, search.reach);
}

// The next light that may matter. At first it gives every one. Where there are many, it goes on to give one at random
// from each of ever longer runs.
fn next_light(search: ptr<function, LightSearch>) -> FoundLight {
    let tree = (*search).tree;
    let found = (*search).found;
    let run = select(2u << ((found - EXACT_LIGHTS) / LIGHTS_TO_DOUBLE), 1u, found < EXACT_LIGHTS);
    while (*search).node < tree.node_count {
        let node = light_node_at(tree.first_item + (*search).node);
        let place = max((*search).wanted, (*search).node_place);
        if node.end <= place || !search_meets(*search, node) {
            (*search).node = node.after;
            (*search).node_place = node.end;
        } else if node.after > (*search).node + 1 {
            (*search).node++;
        } else if place >= (*search).run_end {
            (*search).run_end = place + run;
            (*search).wanted = place + (scramble((*search).key, place) & (run - 1));
        } else {
            let is_drawn = place == (*search).wanted;
            (*search).wanted = (*search).run_end;
            if is_drawn {
                (*search).found++;
                return FoundLight(tree.first_item + tree.node_count + place, f32(run));
            }
        }
    }
    return FoundLight(0, 0);
}
