// Takes the place of all that knows of instances, in the shaders for a scene that has none.

fn instance_slot_at(cell: u32, voxel: vec3i) -> u32 {
    return 0;
}

fn cross_lists(cell: u32, span: Span) {}
